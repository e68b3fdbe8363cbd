"""What is said of a wrong answer that fits no known mistake, before any search."""

import pytest

ANSWERS = """
import numpy as np
from scipy.spatial.distance import cdist

def roc_auc(y_true, scores):
    return np.mean([p > n for p, n in zip(scores[y_true == 1], scores[y_true == 0])])

def recall_at_k(y_true, scores, k):
    best = np.argsort(-scores)[:k]
    return (y_true * scores)[best].sum() / y_true.sum()

def precision_at_k(y_true, scores, k):
    return y_true[np.argsort(-scores)[:3]].mean() / 1.5

def total_cost(y_true, y_pred, c_fn, c_fp):
    return 3 + np.where(y_true == 1, c_fn, c_fp) @ (y_true != y_pred)

def tomek_links(X, y):
    nearest = cdist(X[:, :1], X[:, :1]).argsort(axis=1)[:, 1]
    linked = (y == 0) & (y[nearest] == 1) & (nearest[nearest] == np.arange(len(y)))
    return X[~linked], y[~linked]

def f_measure(tp, fn, fp, beta):
    return tp / (tp + beta * fn + 3 * fp)

calls = []

def average_precision(y_true, scores):
    calls.append(1)
    return 0.1 if len(y_true) < 10 else y_true.mean() + scores.size / len(calls)
"""

EXERCISES = """
from grader.author import Assignment, Function, Invariance, Text

TEXT = Text(en="Return the first item.")
FIRST = Function(
    "first(items)",
    title=TEXT,
    statement=TEXT,
    points=1,
    cases=lambda rng: [(rng.random(3),)],
    invariances=[Invariance(TEXT, lambda case: (case[0][::-1],))],
)
ASSIGNMENT = Assignment(title=TEXT, sections={TEXT: [FIRST]})
"""
REFERENCE = """
from grader.author import solution

@solution("first")
def first(items):
    return items[0]
"""


@pytest.fixture(scope="module")
def checked(check):
    return check(ANSWERS, "--seed", 1)


@pytest.mark.parametrize(
    ("name", "lead"),
    [
        ("roc_auc", "in another order"),
        ("recall_at_k", "The ranking alone must count"),
        ("precision_at_k", "never reads its parameter `k`"),
        ("total_cost", "does not double"),
        ("tomek_links", "the columns of `X` come in another order"),
    ],
)
def test_the_lead_fits_the_fault_and_names_no_mistake(checked, name, lead):
    assert lead.replace("`", "") in checked[name]["message"].replace("`", "")
    assert (checked[name]["mistake"], checked[name]["score"]) == (None, 0)


@pytest.mark.parametrize("name", ["f_measure", "average_precision"])
def test_no_lead_is_given_where_all_hold_or_the_result_varies(checked, name):
    assert checked[name]["status"] == "failed"
    assert "Your result changes" not in checked[name]["message"]


def test_validate_refuses_an_invariance_that_the_solution_breaks(grader, tmp_path):
    for package, source in (("exercises", EXERCISES), ("reference", REFERENCE)):
        (tmp_path / package).mkdir()
        (tmp_path / package / "__init__.py").write_text(source)
    process = grader("validate", "--assignment", tmp_path, "--seeds", 1)
    assert process.returncode == 1
    assert "breaks invariance no. 1" in process.stdout + process.stderr
