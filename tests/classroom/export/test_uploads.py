"""What Moodle and Canvas do to the files that they are given, and to those that they give."""

import re
import zipfile

import pytest

from tests.classroom.made_up_class import zipped
from tests.classroom.stored_class import record, stored, table

HEADER = (
    "Identifiant,Nom complet,Statut,Note,Note maximale,Dernière modification (note),"
    "Feedback par commentaires\n"
)
DOWNLOADED = {
    # With a remark since withdrawn, and a word that the instructor added after it.
    "Ada": "Vu.   Grading summaryGrade: 4 / 20 (2 points out of 10).F-measure: k < 3End of the "
    "summary.   Merci.",
    # As release 0.1.0 wrote them.
    "Bob": "Bilan de la correctionNote : 4,5 / 20 (2 points sur 10).Retard de 1 jour(s) : la note "
    "tient compte d'une pénalité de 2 point(s).   Merci.",
    "Cy": "<p>Grading summary<br>Grade: 4 / 20 (2 points out of 10).<br>F-measure: No.</p>",
    "Dee": "Grading summary: see me.",
}


@pytest.fixture(scope="module")
def second_round(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("moodle")
    stored(
        folder,
        record("Ada", 6, number=1),
        record("Bob", 0, number=2),
        record("Cy", 0, number=3, problem="A PDF."),
        record("Dee", 6, number=4),
    )
    date = '"vendredi 13 mars 2026, 18:30"'
    (folder / "w.csv").write_text(
        HEADER + f'Participant1,Ada,Remis pour évaluation,,20,{date},"{DOWNLOADED["Ada"]}"\n'
        f'Participant2,Bob,Remis pour évaluation,,20,-,"{DOWNLOADED["Bob"]}"\n'
        f'Participant3,Cy,Remis pour évaluation,"4,00",20,{date},"{DOWNLOADED["Cy"]}"\n'
        f'Participant4,Dee,Brouillon (non remis) - 2 jours,,20,-,"{DOWNLOADED["Dee"]}"\n'
        f'Participant5,Eve,Pas de travail remis,"11,00",20,{date},\n',
        encoding="utf-8",
    )
    process = grader("export", folder, "--moodle", folder / "w.csv")
    return table(folder / "export" / "moodle-worksheet.csv"), process.stderr.splitlines()


def test_a_summary_that_lost_its_tags_is_still_replaced(second_round):
    def summary(grade, score):
        sentence = f"Grade: {grade} / 20 ({score} points out of 10)."
        return f"<p>Grading summary<br>{sentence}<br>End of the summary.</p>"

    assert [" ".join(row["Feedback par commentaires"].split()) for row in second_round[0]] == [
        "Vu. Merci." + summary(12, 6),
        "Merci." + summary(0, 0),
        "",
        "Grading summary: see me." + summary(12, 6),
        "",
    ]


def test_a_grade_said_to_be_left_empty_is_empty(second_round):
    rows, warnings = second_round
    assert [row["Note"] for row in rows] == ["12", "0", "", "12", "11,00"]
    assert [line.rpartition(": ")[2] for line in warnings if "left empty" in line] == ["Cy_3"]


@pytest.mark.parametrize(
    ("warning", "ending"),
    [
        ('tick the box "Autorise la modification', "[1]: Ada"),
        ("Grade of 0", "[1]: Bob"),
        ("Moodle skips an empty cell", "[1]: Cy (4,00)"),
        ("Draft according to Moodle", "[1]: Dee"),
        ("already in w.csv is kept", "[1]: Eve (11,00)"),
    ],
)
def test_what_moodle_would_do_silently_is_said(second_round, warning, ending):
    (line,) = (line for line in second_round[1] if warning in line)
    assert line.endswith(ending)


def test_an_ungraded_submission_keeps_no_earlier_grade_in_a_gradebook(grader, tmp_path):
    stored(tmp_path, record("ada", 0, number=1, platform="canvas", problem="A PDF."))
    (tmp_path / "g.csv").write_text(
        "Student,ID,Section,TD (3)\nPoints Possible,,,20\nAda,1,M2,12\n"
    )
    process = grader("export", tmp_path, "--canvas", tmp_path / "g.csv", "--column", "TD")
    assert table(tmp_path / "export" / "canvas-gradebook.csv")[1]["TD (3)"] == ""
    assert "[1]: Ada (12)" in process.stderr


def test_a_batch_points_out_drafts(grader, tmp_path):
    (tmp_path / "in.zip").write_bytes(zipped({"Ada_1_assignsubmission_file/a.pdf": "%PDF-"}))
    (tmp_path / "w.csv").write_text("Identifier,Status\nParticipant 1,Draft (not submitted)\n")
    grader("batch", "in.zip", "--out", "out", "--roster", "w.csv", cwd=tmp_path)
    assert "this work is a draft" in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")


def test_canvas_from_its_download_to_its_zip_of_comments(grader, tmp_path):
    right = "ba_all_negative = 0.5\nratio_balanced = 1\n"
    files = {
        "ada_x_41_900_answers.py": right,
        "ada_x_41_901_draft.py": "ratio_balanced = 1\n",
        "bob_LATE_42_902_td.py": right,
        "anon_aB3xZ_903_td.py": right,
        "cy_43_text.html": "<p>",
    }
    (tmp_path / "submissions.zip").write_bytes(zipped(files))
    only = ("--only", "ba_all_negative,ratio_balanced", "--jobs", 1)
    grader("batch", "submissions.zip", "--out", "out", *only, cwd=tmp_path)
    process = grader("export", tmp_path / "out", "--scale", 20)
    grades = {row["student"]: row["grade"] for row in table(tmp_path / "out/export/grades.csv")}
    assert grades == {"ada_x_41": "20", "anon aB3xZ": "20", "bob_42": "20", "cy_43": ""}

    with zipfile.ZipFile(tmp_path / "out/export/canvas-feedback.zip") as archive:
        numbers = [re.findall(r"(?<=_)\d+(?=_)", name) for name in archive.namelist()]
        assert numbers == [["41", "901"], ["903"], ["42", "902"]]
        assert b"<strong>20</strong> / 20" in archive.read("anon_aB3xZ_903_feedback.html")
    assert re.search(r"no page in the zip.*\[1\]: cy_43", process.stderr)
