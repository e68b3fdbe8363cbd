"""Classes, callables, exceptions, prints and figures; forbidden calls; near misses."""

from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import grader as api
from tests.grading.pasting import run_after

COURSE = Path(__file__).parent / "data" / "course"
RIGHT = """
import matplotlib.pyplot as plt
import numpy as np
plt.plot([9, 9, 9])

class Mean:
    def fit(self, values):
        self.values = values
        return self
    def predict(self, count):
        return np.full(count, np.mean(self.values))

def twice(g, y): return g(g(y))
def largest(values):
    return sorted(values)[-1]
def largest(values):
    "No max, no sorted()."
    if len(values) == 0:
        raise ValueError("values.sort() is not needed")
    max = values[0]  # not max(values)
    for v in values:
        max = v if v > max else max
    return max
def unused(values): return sorted(values)
def show(values):
    for v in values: print(v)
def draw(values):
    plt.plot(np.array(values))
    plt.show()
model = np.poly1d([2, 1])
def mean(values): return np.mean(values) if values else 0
def centred(values): return np.array(values) - mean(values)
def first_large(values):
    for v in values:
        if v > 40: return v
def pick(values): return values[-2:]
def is_list(values): return True
"""
WRONG = """
import matplotlib.pyplot as plt
class Mean:
    def fit(self, values):
        self.total = sum(values)
        return self
    def predict(self, count):
        return [self.total] * count
def twice(f, x): return f(x)
def top(values): return sorted(values)[-1]
def largest(values):
    if not values: raise ValueError
    return top(values)
def show(values): return values
def draw(values): plt.plot(values[::-1])
model = lambda x: 2 * x
def mean(numbers): return sum(numbers) / len(numbers)
def centred(values): return [v + mean(values) for v in values]
def first_large(values): return values[0]
def pick(values): return values[:3]
"""


def verdicts(checked):
    return {e["id"]: (e["status"], e["score"], e["mistake"]) for e in checked.result["exercises"]}


@pytest.fixture(scope="module")
def wrong(check):
    return check(WRONG, "--assignment", COURSE, "--lang", "en")


def test_right_answers_pass_in_every_form(check_twice):
    assert set(check_twice(RIGHT, "--assignment", COURSE).statuses.values()) == {"passed"}


def test_wrong_answers_fail_with_their_causes(wrong):
    assert verdicts(wrong) == {
        "Mean": ("failed", 0, "not-divided"),
        "twice": ("failed", 0, None),
        "largest": ("failed", 0, "forbidden-call"),
        "show": ("failed", 0, None),
        "draw": ("failed", 0, None),
        "model": ("failed", 0, None),
        "mean": ("partial", 1, "edge-case"),
        "centred": ("failed", 0, "wrong-helper"),
        "first_large": ("failed", 0, None),
        "pick": ("partial", 1, "three-items"),
        "is_list": ("missing", 0, None),
    }
    assert "only when the list is empty" in wrong["mean"]["message"]
    assert "def top(values)" in wrong["largest"]["message"]


def test_a_failing_answer_has_its_figure_on_the_page(wrong, browser):
    page = browser.new_page()
    page.set_content(wrong.html)
    (figure,) = page.locator("img").all()
    assert page.locator("#draw img").count() == 1
    assert 100 < figure.evaluate("picture => picture.naturalWidth") < 2000


def test_a_call_through_a_drive_can_be_pasted(wrong, tmp_path):
    def pasted(exercise):
        return run_after(WRONG, wrong[exercise]["example"]["code"], tmp_path).stdout.strip()

    for exercise in ("Mean", "twice", "show", "draw"):
        given = wrong[exercise]["example"]["given"]
        printed = eval(pasted(exercise) or "''", {"np": np, "array": np.array})
        np.testing.assert_equal(printed, eval(given, {"np": np}), exercise)


def test_strict_keeps_the_causes_and_gives_no_credit(tmp_path):
    (tmp_path / "answers.py").write_text(WRONG)
    only = ["mean", "pick", "centred"]
    result = api.grade(tmp_path / "answers.py", assignment=COURSE, only=only, strict=True)
    assert [(e.status, e.score, e.mistake) for e in result.exercises] == [
        ("error", 0, "edge-case"),
        ("failed", 0, "wrong-helper"),
        ("failed", 0, "three-items"),
    ]


def test_credit_needs_all_else_to_be_right(check):
    code = """
    def pick(values): return [-1, -2, -3]
    def mean(values): return sum(values) // len(values)
    def largest(values):
        if not values: raise ValueError
        return eval("m" + "ax")(values)
    """
    found = verdicts(check(code, "--assignment", COURSE))
    assert found["pick"] == ("failed", 0, "three-items")
    assert found["mean"] == ("failed", 0, None)
    assert found["largest"] == ("failed", 0, "forbidden-call")


def test_causes_that_look_alike_are_offered_as_possibilities(check):
    code = """
    from numpy import sort as tidy
    def pick(values): return [-5, -6]
    def mean(values): return sum(values) // len(values) if values else 0
    def largest(values): return list(map(tidy, [values]))[0][-1]
    """
    checked = check(code, "--assignment", COURSE, "--lang", "en")
    assert checked["pick"]["mistake"] is None
    assert "Possibility 1: Items, not positions. Possibility 2: Keep" in checked["pick"]["message"]
    assert verdicts(checked)["mean"] == ("partial", 0.5, "floored")
    assert checked["largest"]["mistake"] == "forbidden-call"


DISPUTED = [
    "def twice(f, x):\n    pass",
    "def first_larg(values):\n    return 1",
    "def show(values):\n    print(*values)\n    raise NotImplementedError",
    "def mean(values):\n    return sum(values) / len(values) if values else 0",
    "mean = mean([1, 2])\nsum = 0",
    "def centred(values):\n    return [v - sum(values) / len(values) for v in values]",
    "def pick(values):\n    return values[:2]",
    "def pick(values):\n    raise NotImplementedError",
    "def largest(values):\n    return sorted(values)[-1]",
    "import matplotlib.pyplot as plt\ndef draw(values):\n    plt.plot(values)\n    plt.show()",
    "model = lambda x: 2 * x + 1",
    "Mean = 3",
]


def test_the_notebook_and_the_command_agree(check, tmp_path):
    notebook = new_notebook(cells=[new_code_cell(source) for source in DISPUTED])
    nbformat.write(notebook, tmp_path / "td.ipynb")
    checked = check(tmp_path / "td.ipynb", "--assignment", COURSE, "--lang", "en")
    assert {n: status for n, status in checked.statuses.items() if status != "missing"} == {
        "largest": "failed",
        "show": "error",
        **dict.fromkeys(["draw", "model", "mean", "centred", "pick"], "passed"),
    }

    calls = (
        f"grader.check({n!r}, lang='en', assignment={str(COURSE)!r})" for n in checked.statuses
    )
    notebook.cells.append(new_code_cell("\n".join(["import grader", *calls, "assert sum == 0"])))
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    for exercise, shown in zip(
        checked.result["exercises"], notebook.cells[-1].outputs, strict=True
    ):
        for sentence in [exercise["message"], *exercise["notes"]]:
            assert sentence in shown.data["text/plain"], exercise["id"]


def test_the_course_validates_with_a_warning_where_values_can_be_replayed(grader):
    process = grader("validate", "--assignment", COURSE, "--seeds", 1)
    assert process.returncode == 0, process.stdout
    warned = [line.partition(":")[0] for line in process.stdout.splitlines() if "warning" in line]
    assert warned == ["is_list"]
