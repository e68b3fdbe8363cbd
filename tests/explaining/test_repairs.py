"""The faulty line is found, in an assignment that names no mistake."""

import json
import os
from pathlib import Path

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from tests.answers import markdown, notebook
from tests.kit.environments import new_environment

DATA = Path(__file__).parent / "data"
COURSE = ("--assignment", DATA / "course")
SLIPS = (DATA / "slips.py").read_text(encoding="utf-8")
# In that file, a faulty line ends with the name of its exercise.
FAULTY = [(number, line.partition("  # ")[2]) for number, line in enumerate(SLIPS.split("\n"), 1)]
WRONG = sorted({name for _, name in FAULTY if name})
ONE_SLIP = "def lowest_a(grid):\n    return grid.argmin(axis=0)\n"
ONE = (*COURSE, "--only", "lowest_a")


def lines_of(exercise):
    return [line["line"] for line in exercise["repair"]["lines"]]


@pytest.fixture(scope="module")
def repaired(search):
    return search(SLIPS, *COURSE, "--show-repairs", "--timeout", 1)


@pytest.mark.parametrize("name", WRONG)
def test_the_faulty_lines_and_no_others_are_pointed_at(repaired, name):
    assert lines_of(repaired[name]) == [number for number, owner in FAULTY if owner == name]


def test_the_file_with_the_code_appended_passes_on_another_seed(repaired, check):
    code = "\n".join(repaired[name]["repair"]["code"] for name in WRONG)
    statuses = check(f"{SLIPS}\n{code}", *COURSE, "--seed", 99).statuses
    assert sorted(name for name in statuses if statuses[name] == "passed") == WRONG


def test_no_mark_changes_and_a_typed_value_is_not_searched(repaired, search):
    plain = search(SLIPS, *COURSE, "--no-repairs", "--timeout", 1)
    assert (plain.statuses, plain.result["score"]) == (repaired.statuses, 0)
    assert repaired.result["score"] == 0
    assert not any(exercise["repair"] for exercise in plain.result["exercises"])
    assert (repaired["dozen"]["status"], repaired["dozen"]["repair"]) == ("failed", None)


def test_a_student_gets_the_cell_and_the_line_but_not_the_edit(search):
    checked = search(notebook(markdown("Mon TD"), ONE_SLIP), *ONE, "--lang", "fr", name="td.ipynb")
    lines = [{"file": "td.ipynb", "cell": 2, "line": 2}]
    assert checked["lowest_a"]["repair"] == {"lines": lines, "code": None}
    assert "à la ligne 2 de la cellule 2" in checked["lowest_a"]["message"]
    assert "<ins>" not in checked.html


def test_a_helper_in_another_module_is_repaired(search, check, tmp_path):
    answer = "from tools import best\ndef lowest_a(grid):\n    return [best(row) for row in grid]\n"
    (tmp_path / "answers.py").write_text(answer)
    (tmp_path / "tools.py").write_text("def best(row):\n    return row.argmax()\n")
    repair = search(tmp_path, *ONE, "--show-repairs")["lowest_a"]["repair"]
    assert repair["lines"] == [{"file": "tools.py", "cell": None, "line": 2}]
    (tmp_path / "answers.py").write_text(answer + repair["code"])
    assert check(tmp_path, *ONE)["lowest_a"]["status"] == "passed"


def test_an_answer_that_is_far_from_right_gets_no_repair(search):
    assert search("def lowest_a(grid):\n    return 'later'\n", *ONE)["lowest_a"]["repair"] is None


def test_without_a_sandbox_only_harmless_code_is_edited(search):
    uses_a_file = "import os\ndef lowest_b(grid):\n    os.getcwd()\n    return grid.argmin(0)\n"
    checked = search(ONE_SLIP + uses_a_file, *COURSE, env={"GRADER_BACKEND": "spawn"})
    assert (lines_of(checked["lowest_a"]), checked["lowest_b"]["repair"]) == ([2], None)
    contained = search(uses_a_file, *COURSE)
    assert bool(contained["lowest_b"]["repair"]) == contained.result["sandboxed"]


def test_a_batch_shows_the_edit(grader, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "ada.py").write_text(ONE_SLIP)
    grader("batch", "in", "--out", "out", *ONE, cwd=tmp_path, env={"GRADER_NO_REPAIRS": ""})
    folder = tmp_path / "out" / "students" / "ada"
    (exercise,) = json.loads((folder / "result.json").read_bytes())["exercises"]
    assert "axis=1" in exercise["repair"]["code"]
    assert "<ins>" in (folder / "feedback.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("is_exam", [False, True])
def test_a_kit_searches_unless_it_is_an_exams_and_never_shows_the_edit(grader, tmp_path, is_exam):
    kit = tmp_path / "kit"
    assert grader("release", kit, *ONE, *(["--exam"] if is_exam else [])).returncode == 0
    (kit / "answers.py").write_text(ONE_SLIP)
    python = new_environment(tmp_path / "venv")
    python.run("pip install -q *.whl && grader check answers.py --json result.json", kit)
    (exercise,) = json.loads((kit / "result.json").read_bytes())["exercises"]
    found = {"lines": [{"file": "answers.py", "cell": None, "line": 2}], "code": None}
    assert exercise["repair"] == (None if is_exam else found)
    refused = python.run("grader check answers.py --show-repairs", kit)
    assert refused.returncode == 2 and "--show-repairs" in refused.stderr


def test_a_notebook_is_told_the_line_and_its_kernel_runs_no_edit(tmp_path):
    answer = "axes = []\ndef lowest_a(grid):\n    axis = 0\n    axes.append(axis)\n"
    answer += "    return grid.argmin(axis=axis)"
    ask = f"import grader\ngrader.check('lowest_a', lang='en', assignment={str(COURSE[1])!r})"
    cells = [*map(new_code_cell, [answer, ask, "set(axes)"])]
    client = NotebookClient(new_notebook(cells=cells), resources={"metadata": {"path": tmp_path}})
    client.execute(env=os.environ | {"GRADER_NO_REPAIRS": ""})
    feedback, axes = (cell.outputs[0].data["text/plain"] for cell in cells[1:])
    assert "a constant on line 3" in feedback
    assert axes == "{0}"


def test_a_result_that_rests_on_earlier_calls_is_named(repaired):
    assert [name for name in WRONG if repaired[name]["mistake"] == "result-varies"] == ["gains_n"]


def test_one_slip_made_in_several_places_counts_as_one(search):
    four = "".join(f"    {name} = grid.argmin(axis=0)\n" for name in "abcd")
    answer = f"def lowest_a(grid):\n{four}    return (a + b + c + d) // 4\n"
    assert lines_of(search(answer, *ONE)["lowest_a"]) == [2, 3, 4, 5]
