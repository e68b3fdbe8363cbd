"""What release 93c924d stored opens with the same results. `make_data.py` made `data/`."""

import json
import shutil
from pathlib import Path

import pytest

from tests.classroom.stored_class import table
from tests.compatibility.make_data import ONLY

DATA = Path(__file__).parent / "data"


def unpacked(name, folder):
    shutil.unpack_archive(DATA / f"{name}.zip", folder)
    return folder


def verdicts(result):
    fields = ("id", "status", "score", "max_score", "mistake")
    return [[exercise[field] for field in fields] for exercise in result["exercises"]]


def fields(value, path=""):
    """Every place at which a script may read a value."""
    if isinstance(value, dict):
        return {place for key, item in value.items() for place in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {path}.union(*(fields(item, path) for item in value))
    return {path}


def results(out):
    files = out.glob("students/*/result.json")
    return {file.parent.name: verdicts(json.loads(file.read_bytes())) for file in files}


def test_a_marked_folder_exports_and_regrades_alike(grader, tmp_path):
    out = unpacked("class", tmp_path) / "out"
    grades, warnings = table(out / "export/grades.csv"), (out / "export/warnings.txt").read_text()
    before = results(out)
    # The release stored a confirmed zero as a mark on the first exercise. It is now the hand-in's.
    before["pdf"][0][1] = "missing"
    assert "noe (beta_role_text)" in warnings

    def assert_same_export():
        assert grader("export", out, "--scale", 20).returncode == 0
        assert table(out / "export/grades.csv") == grades
        assert (out / "export/warnings.txt").read_text() == warnings
        assert "The square is missing." in (out / "export/feedback/noe.html").read_text("utf-8")

    assert_same_export()
    batch = ("batch", "in", "--out", "out", "--only", ONLY, "--jobs", 1, "--no-repairs")
    assert "Strict grading" in grader(*batch, cwd=tmp_path).stdout
    assert results(out) == before
    assert_same_export()

    grader(*batch, "--no-strict", cwd=tmp_path)
    assert [name for name, now in results(out).items() if now != before[name]] == ["Zoé"]


@pytest.mark.parametrize(
    ("name", "course"),
    [
        ("starter.py", "assignment"),
        ("starter.ipynb", "assignment"),
        ("filled.py", "assignment"),
        ("filled.py", "kit"),
        ("tutorial.ipynb", None),
    ],
)
def test_an_assignment_its_key_and_its_starters_give_the_same_json(check, tmp_path, name, course):
    unpacked("course", tmp_path)
    options = ("--assignment", tmp_path / course) if course else ()
    result = check(tmp_path / name, *options).result
    stored = json.loads((tmp_path / f"{name}.json").read_bytes())
    assert fields(stored) <= fields(result) and stored["format"] == result["format"]
    now, before = verdicts(result), verdicts(stored)
    assert [verdict for verdict in before if verdict not in now] == []
    assert all(verdict[1] == "missing" for verdict in now if verdict not in before)


def test_an_assignment_still_validates(grader, tmp_path):
    process = grader("validate", "--assignment", unpacked("course", tmp_path) / "assignment")
    assert process.returncode == 0, process.stdout
