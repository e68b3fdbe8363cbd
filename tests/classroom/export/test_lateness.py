import pytest

from tests.classroom.stored_class import record, stored, table

HANDED_IN = {
    1: ("Zoé Fictif", "vendredi 13 mars 2026, 23:59"),
    2: ("Zoé Fictif", "samedi 14 mars 2026, 00:00"),
    3: ("Noé Modèle", "lundi 16 mars 2026, 10:30"),
    4: ("Léa Témoin", "lundi 16 mars 2026, 10:30"),
    5: ("Inès Exemple", "vendredi 3 avril 2026, 22:00"),
    6: ("Loïc Factice", "lundi 16 mars 2026, 10:30"),
    7: ("Théo Esquisse", "-"),
}


@pytest.fixture
def export(grader, tmp_path):
    stored(tmp_path, *(record(name, number=number) for number, (name, _) in HANDED_IN.items()))
    rows = [f'Participant{n},{name},,20,"{date}"' for n, (name, date) in HANDED_IN.items()]
    header = "Identifiant,Nom complet,Note,Note maximale,Dernière modification (travail remis)"
    worksheet = "\n".join([header, *rows, "Participant8,Anaïs Maquette,,20,-"])
    (tmp_path / "w.csv").write_text(worksheet, encoding="utf-8")

    def run(extensions, *more):
        (tmp_path / "e.csv").write_text(extensions, encoding="utf-8")
        options = ("--moodle", "w.csv", "--due", "13 mars 2026", "--extensions", "e.csv")
        return grader("export", ".", *options, "--penalty", 2, *more, cwd=tmp_path)

    return run


def test_each_day_begun_after_ones_own_due_date_costs_the_penalty(export, tmp_path):
    extensions = "Nom;Identifiant;Prolongation\nTEMOIN Lea;;2 jours\n;Participant5;03/04/2026\n"
    process = export(
        extensions + "Loïc Factice;;16 mars 2026 à 10h\nAnaïs Maquette;;3\n", "--date-order", "dmy"
    )
    rows = table(tmp_path / "export" / "moodle-worksheet.csv")
    assert [row["Note"] for row in rows] == ["16", "14", "10", "14", "16", "14", "16", ""]
    assert "no lateness counted [1]: Théo Esquisse_7" in process.stderr
    assert "Noé Modèle_3 (-6)" in process.stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Inès Exemple,03/04/2026", 'e.csv, line 2: in "03/04/2026", the day may come'),
        ("Inès Exemple,2025-04-03", "is before the due date"),
        ("Inès Example,2", 'line 2: "Inès Example" is not in the class'),
        ("Zoé Fictif,2", "may be several people"),
    ],
)
def test_a_doubtful_extension_stops_the_export(export, line, cause):
    process = export(f"Name,Extension\n{line}\n")
    assert process.returncode == 2
    assert cause in process.stderr
