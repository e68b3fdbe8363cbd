"""Small cases, signs, mended formats, and the advice on a mistake that no rule names."""

import shutil
from pathlib import Path

import pytest

from grader.assignment import load_assignment
from grader.key import Key
from tests.exercises.assessing import assessed

DRAWS = Path(__file__).parent / "data" / "draws"


def grade(name, answer, strict=False):
    assignment = load_assignment(DRAWS)
    exercise = assignment.exercises[name]
    return assessed(exercise, Key(assignment, 0, strict).entry(exercise), answer)


def test_signs_name_a_mistake_and_a_small_case_shows_it():
    result = grade("half", lambda items: items[: len(items) // 3])
    assert (result.mistake, result.inferred) == ("third", True)
    assert result.example.call == "half(items=[4, 7, 2, 8, 6, 1])"
    assert result.message.render("en") == "You take 2."


def test_a_small_case_decides_nothing():
    assert grade("half", lambda items: items[:45]).status == "passed"


def test_a_small_case_that_fails_in_another_way_is_passed_over():
    result = grade("evens", lambda items: [items[1], *items])
    assert (result.failure, result.example.call) == (None, "evens(items=[4, 7, 2, 8, 6, 1])")


def test_a_loop_on_a_small_case_leaves_the_verdict(check):
    source = """
        def half(items):
            while len(items) < 9: pass
            return items
        def evens(items): return [item for item in items if not item % 2]
    """
    assert check(source, "--assignment", DRAWS).statuses == {"half": "failed", "evens": "passed"}


def test_a_mistake_may_be_declared_as_inferred():
    result = grade("evens", lambda items: items)
    assert (result.mistake, result.inferred) == ("unchanged", True)


@pytest.mark.parametrize("name", ["half", "evens"])
def test_a_slip_of_format_earns_its_credit_only_on_right_values(name):
    def as_text(items):
        return " ".join(str(item) for item in items if item % 2 == 0)

    assert grade(name, as_text).score == 1
    assert grade(name, as_text, strict=True).score == 0
    assert grade(name, lambda items: "1 2").score == 0
    assert grade(name, lambda items: "one").score == 0


def test_validate_does_not_ask_rules_for_another_case(grader, tmp_path):
    folder = shutil.copytree(DRAWS, tmp_path / "draws")
    answers = folder / "reference" / "answers.py"
    answers.write_text(answers.read_text().replace(", signs=lambda items: len(items) // 3", ""))
    said = " ".join(grader("validate", "--assignment", folder, "--seeds", 1).stdout.split())
    assert "`third` fails, but no rule names it" in said
    assert 'Give `mistake="third"` to the `Fault`' in said
    assert "Add a case" not in said
