"""An export is one set of files, with a page for each student."""

import resource
import subprocess
import sys

import pytest

from tests.classroom.stored_class import record, stored, table

WORKSHEET = "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Ada,,20\n"
# Windows refuses to move a file that Excel has open, or to move another onto it.
AS_ON_WINDOWS = """
import os
def refusing(move):
    def checked(source, target):
        if os.environ["HELD"] in (os.path.basename(source), os.path.basename(target)):
            raise PermissionError(13, "Access is denied", str(source))
        move(source, target)
    return checked
os.replace = refusing(os.replace)
"""


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture
def out(grader, tmp_path):
    stored(tmp_path / "out", record("Ada", 6, number=1), record("Bob", 3, number=2))
    (tmp_path / "w.csv").write_text(WORKSHEET)
    assert grader("export", tmp_path / "out", "--moodle", tmp_path / "w.csv").returncode == 0
    return tmp_path / "out"


@pytest.fixture
def holding(tmp_path):
    (tmp_path / "windows").mkdir()
    (tmp_path / "windows" / "sitecustomize.py").write_text(AS_ON_WINDOWS)
    return lambda name: {"PYTHONPATH": str(tmp_path / "windows"), "HELD": name}


def test_nothing_stays_of_an_earlier_export_and_nothing_else_goes(grader, out):
    for name in ("notes.txt", "feedback/model-answers.html"):
        (out / "export" / name).write_text("Mine.")
    stored(out).forget("Bob_2")
    grader("export", out)
    files = (path for path in (out / "export").rglob("*") if path.is_file())
    assert {path.relative_to(out / "export").as_posix() for path in files} == {
        *("grades.csv", "grades.xlsx", "warnings.txt", "moodle-feedback.zip"),
        *("feedback/Ada_1.html", "notes.txt", "feedback/model-answers.html"),
    }


def test_a_write_that_fails_changes_nothing(out):
    before = contents(out / "export")
    process = subprocess.run(
        [sys.executable, "-B", "-m", "grader", "export", out, "--scale", "100", "--lang", "en"],
        # Room for the tables, and not for the pages.
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
        capture_output=True,
        text=True,
    )
    assert (process.returncode, contents(out / "export")) == (2, before)
    assert "Nothing there has changed" in process.stderr


def test_a_failure_half_way_is_undone(grader, out):
    (out / "export" / "warnings.txt").unlink()
    (out / "export" / "warnings.txt").mkdir()
    before = contents(out / "export")
    assert "warnings.txt is in the way" in grader("export", out, "--scale", 100).stderr
    assert contents(out / "export") == before


def test_a_workbook_open_in_excel_changes_nothing(grader, out, holding):
    before = contents(out / "export")
    process = grader("export", out, "--scale", 100, env=holding("grades.xlsx"))
    assert (process.returncode, contents(out / "export")) == (2, before)
    assert "grades.xlsx is open in another program" in process.stderr


def test_a_table_open_in_excel_stops_a_batch_before_it_starts(grader, out, holding, tmp_path):
    (out / "grades.csv").write_text("student\n")
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "ada.py").write_text("ba_all_negative = 0.5")
    (out / "private" / "batch.lock").touch()
    before = contents(out)
    process = grader("batch", tmp_path / "in", "--out", out, env=holding("grades.csv"))
    assert (process.returncode, contents(out)) == (2, before)
    assert "grades.csv is open in another program" in process.stderr


def test_each_student_gets_a_page_headed_by_their_final_grade(grader, tmp_path, browser):
    pdf = record("pdf", 0, status="missing", problem="A PDF.")
    stored(tmp_path, record("zoe.fictif", 6.25), record("Team A", 8, group=True), pdf)
    (tmp_path / "list.csv").write_text(
        "Name,Group,Submitted\nZoé Fictif,,2026-03-15 10:00\nNoé/Modèle,Team A,\nCON,Team A,\n",
        encoding="utf-8",
    )
    late = ("--due", "2026-03-13", "--penalty", "1.5")
    grader("export", tmp_path, "--roster", tmp_path / "list.csv", "--scale", 20, *late)
    page, headlines = browser.new_page(), {}
    for file in (tmp_path / "export" / "feedback").iterdir():
        page.goto(file.as_uri())
        headlines[file.name] = page.locator(".score, .score + .notice").all_inner_texts()
    assert headlines == {
        "Zoé Fictif.html": [
            "9.5 / 20",
            "2 day(s) late: the grade includes a penalty of 3 point(s).",
        ],
        "Noé_Modèle.html": ["16 / 20"],
        "_CON.html": ["16 / 20"],
        "pdf.html": ["No grade yet"],
    }


def test_a_score_is_scaled_before_it_is_rounded(grader, tmp_path):
    stored(tmp_path, record("third", 1 / 3), record("bonus", 11.5))
    grader("export", tmp_path, "--scale", 50)
    assert [row["grade"] for row in table(tmp_path / "export" / "grades.csv")] == ["50", "1.67"]
