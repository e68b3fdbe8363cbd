"""On the tutorial, a repair and a cause never contradict each other."""

import pytest

ANSWERS = """\
import numpy as np
from scipy.spatial.distance import cdist

def f_measure(tp, fn, fp, beta):
    if not tp:
        return 0
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**2) * recall / (beta**2 * precision + recall)

def condensed_nn(X, y, seed):
    first, *others = np.flatnonzero(y == 0)
    store = [first, *np.flatnonzero(y == 1)]
    for row in others:
        gaps = np.linalg.norm(X[store] - X[row])
        if y[store[np.argmin(gaps)]] == 1:
            store.append(row)
    return X[store], y[store]

def safe_level_smote(X, y, k, seed):
    rng, few, added = np.random.default_rng(seed), X[y == 1], []
    for point in few:
        level = y[cdist([point], X)[0].argsort()[1 : k + 1]].sum()
        partners = few[cdist([point], few)[0].argsort()[1 : k + 1]]
        for _ in range(1, k - level):
            added.append(point + rng.random() * (rng.choice(partners) - point))
    return np.vstack([X, *added]), np.r_[y, [1] * len(added)]

def precision_at_k(y_true, scores, k):
    return y_true[np.argsort(scores)[:k]].mean()

def average_precision(y_true, scores):
    ranks = np.flatnonzero(y_true[np.argsort(-scores)]) + 1
    return np.mean([precision_at_k(y_true, scores, rank) for rank in ranks])
"""


@pytest.fixture(scope="module")
def searched(search):
    return search(ANSWERS)


@pytest.mark.parametrize(
    ("name", "line"), [("f_measure", 8), ("condensed_nn", 14), ("safe_level_smote", 24)]
)
def test_the_line_is_found(searched, name, line):
    assert [place["line"] for place in searched[name]["repair"]["lines"]] == [line]


def test_an_inferred_cause_yields_its_text_and_keeps_its_credit(searched, check):
    unsearched = check(ANSWERS, "--only", "safe_level_smote")["safe_level_smote"]
    repaired = searched["safe_level_smote"]
    assert "It may be" in unsearched["message"] and "It may be" not in repaired["message"]
    assert (repaired["mistake"], repaired["score"]) == (unsearched["mistake"], 1.5)


@pytest.mark.parametrize(
    ("pairs", "other", "verdict"),
    [("zip(t, p)", 0, ("failed", None)), ("[*zip(t, p)]", -1, ("partial", "minus-one-labels"))],
)
def test_other_labels_are_blamed_only_if_the_answer_passes_with_them(check, pairs, other, verdict):
    # Both count the true positives, and nothing else.
    answer = f"def confusion_counts(t, p):\n    pairs, labels = {pairs}, (1, {other})\n"
    answer += "    return [sum(x == (a, b) for x in pairs) for a in labels for b in labels]\n"
    result = check(answer, "--only", "confusion_counts")["confusion_counts"]
    assert (result["status"], result["mistake"]) == verdict


def test_a_named_mistake_is_not_searched_and_its_caller_is_sent_to_it(searched):
    helper, caller = searched["precision_at_k"], searched["average_precision"]
    assert helper["mistake"] and helper["repair"] is None
    assert caller["mistake"] == "wrong-helper"
    assert [place["line"] for place in caller["repair"]["lines"]] == [29]
