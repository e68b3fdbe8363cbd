import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from grader.classroom.export.scale import make_scale
from grader.classroom.marks import FILE, WHOLE, Mark, Marks
from grader.classroom.marks.mark import files_of
from grader.errors import UserError
from tests.classroom.stored_class import record, stored, table

FORMULAS = ("=1+1", "+1", "-1", "@SUM(A1)", " \t=1+1", "a;=1+1")


@pytest.fixture(scope="module")
def exported(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    stored(
        folder,
        record("zoe", 5.3, written="Marked."),
        record("noe", 4, written="Not marked."),
        record("lea", 4, written="Rewritten.", withdrawn=True),
        record("fault", 0, status="internal"),
        record("fault-mended", 0, status="internal"),
        record("pdf", 0, status="missing", problem="A PDF."),
        record("pdf-seen", 0, status="missing", problem="A PDF."),
        record("td-ines-modele", 1),
        *(record(name, student=f"s{i}") for i, name in enumerate(FORMULAS)),
        finished=False,
    )
    marks = Marks(folder)
    marks.save("zoe", "beta_role_text", Mark(0.5, "", "Marked.", "review"))
    marks.save("lea", "beta_role_text", Mark(1, "", "First version.", "review"))
    marks.save("fault-mended", "f_measure", Mark(1, "", "", "internal"))
    marks.save("pdf-seen", WHOLE, Mark(files=files_of(record("pdf-seen")), settles=True))
    (folder / "list.csv").write_text("Name\nZoe\nInes Modele\n=Away()\n")
    options = ("--scale", 20, "--step", "0,5", "--roster", folder / "list.csv")
    process = grader("export", folder, *options)
    assert process.returncode == 0
    return folder / "export", process.stderr


def test_what_was_not_graded_is_never_a_zero(exported):
    rows = {
        row["student"]: (row["state"], row["grade"]) for row in table(exported[0] / "grades.csv")
    }
    assert rows["zoe"] == ("complete", "12.5")
    assert rows["noe"] == ("pending", "8")
    assert rows["lea"] == ("complete", "12")
    assert (rows["fault"], rows["fault-mended"]) == (("internal", ""), ("complete", "16"))
    assert (rows["pdf"], rows["pdf-seen"]) == (("ungradable", ""), ("complete", "0"))
    assert rows[""] == ("absent", "")


@pytest.mark.parametrize(
    ("warning", "ending"),
    [
        ("Unmarked written answers", "[1]: noe"),
        ("Internal error", "[1]: fault"),
        ("could not be graded", "[1]: pdf"),
        ("changed since it was marked", "[1]: lea (beta_role_text)"),
        ("gone from the latest source", "[1]: lea"),
        ("no matching row in list.csv", "s4; s5"),
        ("No submission found", "[1]: =Away()"),
        ("part of the file's name", "[1]: td-ines-modele → Ines Modele"),
        ("was interrupted", "may be missing."),
    ],
)
def test_warnings(exported, warning, ending):
    for text in (exported[1], (exported[0] / "warnings.txt").read_text(encoding="utf-8")):
        (line,) = (line for line in text.splitlines() if warning in line)
        assert line.endswith(ending)


def test_no_text_is_a_formula(exported):
    names = [row["name"] for row in table(exported[0] / "grades.csv")]
    assert {"'=1+1", "'+1", "'-1", "'@SUM(A1)", "'  =1+1", "a;'=1+1", "'=Away()"} <= set(names)
    header, *rows = load_workbook(exported[0] / "grades.xlsx").active.iter_rows()
    cells = {row[1].value: row for row in rows}
    assert cells["=1+1"][1].data_type == "s"
    assert all(cell.data_type != "f" for row in rows for cell in row)
    assert cells["Zoe"][[title.value for title in header].index("grade")].value == 12.5


@pytest.mark.parametrize(
    ("score", "maximum", "step", "penalty", "days", "grade"),
    [
        (6.25, 20, "1", None, 0, "13"),
        (1.15, 10, "0.1", None, 0, "1.2"),
        (10, 20, "3", None, 0, "20"),
        (10, 20, "0.6", None, 0, "20"),
        (9.9, 20, "3", None, 0, "20"),
        (8, 20, "0.25", "1,5", 2, "13"),
        (8, 20, "0.25", "10 %", 2, "12"),
        (11.5, 20, "0.25", "2", 1, "18"),
        (1, 20, "0.25", "50%", 30, "0"),
    ],
)
def test_scale_penalty_then_rounding(score, maximum, step, penalty, days, grade):
    scale = make_scale(Decimal(maximum), step, penalty)
    assert scale.grade(record("zoe", score).result, days) == Decimal(grade)


@pytest.mark.parametrize("step", ["0", "-1", "nan", "1e3", "", "21"])
def test_a_senseless_step_is_refused(step):
    with pytest.raises(UserError, match="step"):
        make_scale(Decimal(20), step, None)


def test_newer_or_damaged_marks_are_refused_and_left_alone(grader, tmp_path):
    stored(tmp_path, record("zoe"))
    with closing(sqlite3.connect(tmp_path / FILE)) as database:
        database.execute("PRAGMA user_version = 3")
    process = grader("export", tmp_path)
    assert (process.returncode, "newer version" in process.stderr) == (2, True)
    assert not (tmp_path / "export").exists()
    (tmp_path / FILE).write_text("damaged" * 100)
    with pytest.raises(UserError, match="is unusable"):
        Marks(tmp_path).save("zoe", "f_measure", Mark(1, "", "", ""))
    assert (tmp_path / FILE).read_text() == "damaged" * 100
