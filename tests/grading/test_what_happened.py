"""Answers that are there, but not where or as the student thinks."""

import pytest

from grader.assignment import load_assignment
from grader.grading import Grader
from grader.report.plain import diagnosis
from grader.submission import from_files
from tests.answers import ALL_PASSED, CLEAN, F_MEASURE, H1_SCORES, ONLY, RATIO, markdown, notebook

SCORES = H1_SCORES.replace("f_measure(3, 7, 0, 1)", "6 / 13")


@pytest.fixture(scope="module")
def grade():
    with Grader(load_assignment(None), only=ALL_PASSED) as grader:

        def grade(files):
            files = {"td.ipynb": files} if isinstance(files, str) else files
            encoded = {name: text.encode() for name, text in files.items()}
            return grader.grade_submission(from_files(encoded, grader.assignment))

        yield grade


def statuses(result):
    return {exercise.id: exercise.status for exercise in result.exercises}


@pytest.mark.parametrize(
    "cell",
    [
        markdown(F_MEASURE),
        markdown(f"Mine:\n\n```python\n{F_MEASURE}```"),
        {"cell_type": "raw", "source": F_MEASURE},
    ],
)
def test_a_function_in_a_text_cell_is_found_and_not_run(grade, cell):
    stub = "def f_measure(tp, fn, fp, beta):\n    raise NotImplementedError"
    result = grade(notebook(stub, cell, H1_SCORES, markdown(RATIO)))
    assert list(statuses(result).values()) == ["missing", "error", "missing"]
    assert {exercise.mistake for exercise in result.exercises} == {"not-in-code-cell"}
    assert "cell 2, which is a Markdown or raw cell" in diagnosis(result["f_measure"], "en")


def test_a_stub_or_a_mention_in_a_text_cell_is_no_attempt(grade):
    result = grade(notebook(markdown("ratio_20_80 = ...\n\nSee `def f_measure(...)`."), SCORES))
    assert [exercise.mistake for exercise in result.exercises] == [None] * 3


@pytest.mark.parametrize(
    ("later", "line", "is_unmeant"),
    [
        ("other = h1_scores\nother['accuracy'] = 0.996", 2, True),
        ("def reset(scores):\n    scores.clear()\nreset(h1_scores)", 3, True),
        ("h1_scores['accuracy'] = 0.996", 1, False),
        ("for h1_scores in [{}]: pass", 1, False),
    ],
)
def test_a_later_cell_that_changes_an_answer_is_cited(grade, later, line, is_unmeant):
    answer = grade(notebook(SCORES, later, "print(h1_scores)"))["h1_scores"]
    assert "was changed afterwards" in diagnosis(answer, "en")
    assert f"(cell 2, line {line})" in diagnosis(answer, "en")
    assert (answer.mistake == "changed-later") == is_unmeant


def test_building_an_answer_in_steps_is_no_later_change(grade):
    steps = "h1_scores = {'accuracy': None}", "h1_scores['accuracy'] = 3", "h1_scores['x'] = 1"
    result = grade(notebook(*steps, "ratio_20_80 = 7\nratio_20_80 /= 2"))
    assert not any("afterwards" in diagnosis(exercise, "en") for exercise in result.exercises)


@pytest.mark.parametrize(("checked", "other"), [("py", "ipynb"), ("ipynb", "py")])
def test_the_untouched_starter_points_to_the_other_one(check, tmp_path, checked, other):
    for suffix, source in ((checked, "ratio_20_80 = ..."), (other, CLEAN)):
        (tmp_path / f"td.{suffix}").write_text(source if suffix == "py" else notebook(source))
    assert f"answers are in `td.{other}`" in check(tmp_path / f"td.{checked}", *ONLY).process.stdout


def test_skipped_statements_are_all_counted(check):
    checked = check(CLEAN + "1 / 0\n" * 73, *ONLY)
    assert (len(checked.result["skipped"]), checked.result["skipped_count"]) == (50, 73)
    assert "73 statements" in checked.process.stdout
    assert "(73)" in checked.html


SPREAD = {
    "modules that do not know each other": {"a.py": F_MEASURE, "b.py": SCORES, "c.py": RATIO},
    "a module that is imported whole": {
        "measures.py": F_MEASURE,
        "main.py": "import measures\n" + H1_SCORES.replace("f_measure(", "measures.f_measure("),
        "more/ratios.py": RATIO,
    },
    "a package": {
        "main.py": SCORES + RATIO,
        "td/__init__.py": "",
        "td/tools.py": "POWER = 2",
        "td/measures.py": "from .tools import POWER\n" + F_MEASURE.replace("**2", "**POWER"),
    },
    "two notebooks": {"1.ipynb": notebook(F_MEASURE, H1_SCORES), "2.ipynb": notebook(RATIO)},
    "the same global in each": {
        "a.py": "N = 2\n" + F_MEASURE.replace("**2", "**N") + SCORES,
        "b.py": "N = 80\nratio_20_80 = 20 / N",
    },
    "a variable named like a function": {
        "a.py": F_MEASURE,
        "b.py": f"{SCORES}{RATIO}f_measure = 1",
    },
}


@pytest.mark.parametrize("layout", SPREAD)
def test_answers_spread_over_files_are_all_graded(grade, layout):
    result = grade(SPREAD[layout])
    assert (statuses(result), result.problem) == (ALL_PASSED, None)
    assert all("These answers are read from" in note.render("en") for note in result.notes)


def test_a_line_keeps_its_file(grade):
    broken = notebook("1 / 0", F_MEASURE.replace("beta**2", "beta.square"))
    result = grade({"main.ipynb": notebook(SCORES, RATIO), "measures.ipynb": broken})
    (frame,) = result["f_measure"].failure.frames
    assert (frame.file, frame.cell, frame.line) == ("measures.ipynb", 2, 2)
    assert [skipped.excerpt.file for skipped in result.skipped] == ["measures.ipynb"]


def test_a_spare_copy_adds_no_answer_and_that_is_said(grade):
    result = grade({"td.py": F_MEASURE + H1_SCORES, "td_old.py": F_MEASURE + RATIO})
    assert result["ratio_20_80"].status == "missing"
    assert "It alone answers: ratio_20_80" in result.notes[-1].render("en")
