import zipfile

import pytest

from grader.classroom.marks import Mark, Marks
from tests.classroom.stored_class import record, stored, table

FRENCH = """\
Identifiant,Nom complet,Note,Note maximale,La note peut être modifiée,Texte,\
Feedback par commentaires
Participant1,Noé L'Ébauche,,"20,00",Oui,"Deux lignes,
et des ""guillemets"" ",<p>Déjà vu.</p>
Participant2,Zoé Fictif,"3,00","20,00",Oui,,
Participant3,Zoé Fictif,"11,00","20,00",Oui,,Rendu par courriel
Participant4,Léa Témoin,"9,00","20,00",Non,,
Participant5,Inès Modèle,,"20,00",Oui,,PDF ?
"""
GRADEBOOK = """\
Student,ID,SIS User ID,SIS Login ID,Section,TD 1 (11),TD 3 (12),Final Score
,,,,,,Manual Posting,
    Points\u00a0Possible,,,,,10.00,50.00,(read only)
"Fictif, Zoé",1.0,220,zf,M2,7.5,,75
"Modèle, Noé",2,221,nm,M2,7.5,EX,75
"Témoin, Léa",3,222,lt,M2,7.5,12.00,75
"Exemple, Inès",4,223,ie,M2,7.5,,75
"""


def write(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


@pytest.fixture
def folder(tmp_path):
    stored(
        tmp_path / "out",
        record("Noé LÉbauche", 6.25, number=1),
        record("Zoé Fictif", 8, number=2),
        record("Léa Témoin", 1, number=4),
        record("Inès Modèle", 0, number=5, problem="A PDF."),
        lang="fr",
    )
    mark = Mark(None, "k < 3 & <b>\nà revoir", "", "")
    Marks(tmp_path / "out").save("Noé LÉbauche_1", "f_measure", mark)
    return tmp_path / "out"


def test_a_french_worksheet_changes_only_in_its_grades_and_comments(grader, folder, tmp_path):
    given = write(tmp_path / "given.csv", FRENCH, "utf-8-sig")
    warnings = grader("export", folder, "--moodle", given).stderr
    filled = folder / "export" / "moodle-worksheet.csv"
    before, after = table(given), table(filled)
    assert filled.read_bytes().startswith(given.read_bytes().partition(b"\n")[0] + b"\n")
    assert [row["Note"] for row in after] == ["12.5", "16", "11,00", "9,00", ""]
    blanked = {"Note": "", "Feedback par commentaires": ""}
    assert [row | blanked for row in after] == [row | blanked for row in before]
    assert after[2:] == before[2:]
    assert after[0]["Feedback par commentaires"] == (
        "<p>Déjà vu.</p><p>Bilan de la correction<br>Note : 12,5 / 20 (6,25 points sur 10).<br>"
        "F-mesure : k &lt; 3 &amp; &lt;b&gt;<br>à revoir<br>Fin du bilan.</p>"
    )
    assert "left as it was [1]: Léa Témoin" in warnings
    assert "more recent records [1]: Zoé Fictif" in warnings

    with zipfile.ZipFile(folder / "export" / "moodle-feedback.zip") as archive:
        assert len(archive.namelist()) == 4
        page = archive.read("Noé LÉbauche_1_assignsubmission_file_/feedback.html").decode()
    assert "12,5 / 20" in page and "k &lt; 3" in page

    first = filled.read_bytes()
    grader("export", folder, "--moodle", filled)
    assert filled.read_bytes() == first


def test_a_worksheet_saved_by_a_french_excel_keeps_its_separator(grader, folder, tmp_path):
    text = "Identifiant;Nom complet;Note;Note maximale\r\nParticipant2;Zoé Fictif;;20\r\n;;;\r\n"
    process = grader("export", folder, "--moodle", write(tmp_path / "w.csv", text, "cp1252"))
    expected = text.replace(";;20", ";16;20").removesuffix(";;;\r\n").encode("utf-8-sig")
    assert (folder / "export" / "moodle-worksheet.csv").read_bytes() == expected
    assert "separator, ';'" in process.stderr


def test_every_member_of_a_group_gets_its_grade(grader, tmp_path):
    default = record("Default group", 2, platform="moodle", group=True)
    stored(tmp_path, record("Team A", 7, number=3), default)
    text = "Identifier,Group,Grade,Maximum Grade\n" + "".join(
        f"Participant {number},{group},,100.00\n"
        for number, group in enumerate(["Team A", "Team A", "Team B", "Default group"], 1)
    )
    process = grader("export", tmp_path, "--moodle", write(tmp_path / "w.csv", text))
    rows = table(tmp_path / "export" / "moodle-worksheet.csv")
    assert [row["Grade"] for row in rows] == ["70", "70", "", "20"]
    assert [row["grade"] for row in table(tmp_path / "export" / "grades.csv")].count("70") == 2
    assert "no page in the zip [1]: Default group" in process.stderr


def test_anonymous_marking_and_files_named_after_students(grader, tmp_path):
    stored(tmp_path, record("Participant 7", 7, number=7), record("zoe.fictif", 3))
    text = "Identifier,Email address,Grade,Maximum grade\n"
    text += "Participant 7,,,10\nParticipant 8,zoe.fictif@example.org,,10\n"
    grader("export", tmp_path, "--moodle", write(tmp_path / "w.csv", text))
    assert [row["Grade"] for row in table(tmp_path / "export" / "moodle-worksheet.csv")] == [
        "7",
        "3",
    ]
    with zipfile.ZipFile(tmp_path / "export" / "moodle-feedback.zip") as archive:
        assert [name.split("_")[1] for name in archive.namelist()] == ["7", "8"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (FRENCH, ["--scale", 100], "expects grades out of 20, not 100"),
        (FRENCH.replace("Participant", "Participant9"), [], "No row of"),
        (FRENCH.replace("Note maximale", "Barème"), [], "named scale"),
        (FRENCH.replace('"20,00"', ""), [], "does not give the maximum"),
        (GRADEBOOK, [], "not a Moodle grading worksheet"),
    ],
    ids=["other scale", "other assignment", "named scale", "no maximum", "gradebook"],
)
def test_a_worksheet_that_would_get_wrong_grades_is_refused(grader, folder, text, options, cause):
    process = grader("export", folder, "--moodle", write(folder / "w.csv", text), *options)
    assert (process.returncode, len(process.stderr.splitlines())) == (2, 1)
    assert cause in process.stderr
    assert not (folder / "export").exists()


RETYPED = GRADEBOOK.replace("Student,ID", "STUDENT,id").replace(",220,", ",220.0,")


@pytest.mark.parametrize("gradebook", [GRADEBOOK, RETYPED], ids=["downloaded", "retyped"])
def test_a_canvas_gradebook_holds_one_assignment(grader, tmp_path, gradebook):
    stored(
        tmp_path,
        record("fictifzoe", 8, number=1, platform="canvas"),
        record("modelenoe", 8, number=2, platform="canvas"),
        record("exempleines", 8, number=4, platform="canvas", late=True),
    )
    options = (tmp_path, "--canvas", write(tmp_path / "g.csv", gradebook))
    assert "among: TD 1 (11) ; TD 3 (12)" in grader("export", *options).stderr
    late = ("--due", "2026-03-13", "--penalty", "10%")
    process = grader("export", *options, "--column", "td 3", *late)
    assert (tmp_path / "export" / "canvas-gradebook.csv").read_text(encoding="utf-8") == (
        "Student,ID,SIS User ID,SIS Login ID,Section,TD 3 (12)\n"
        "Points Possible,,,,,50\n"
        '"Fictif, Zoé",1,220,zf,M2,40\n'
        '"Modèle, Noé",2,221,nm,M2,EX\n'
        '"Témoin, Léa",3,222,lt,M2,12.00\n'
        '"Exemple, Inès",4,223,ie,M2,35\n'
    )
    assert "Late according to Canvas" in process.stderr
