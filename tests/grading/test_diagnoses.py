"""The mistakes that any assignment's students make."""

import pytest

from tests.answers import F_MEASURE

SLIPS = """
def confusion_counts(y_true, y_pred):
    print(sum(y_true), sum(y_pred))
def balanced_accuracy(tp, fn, fp, tn):
    return 50 * (tp / (tp + fn) + tn / (tn + fp))
def f_mesure(tp, fn, fp, beta):
    return 1
def precision_at_k(y_true, scores, k):
    share = y_true[scores.argsort()[-k:]].mean()
def recall_at_k(y_true, scores):
    return 0
def Roc_AUC(y_true, scores):
    return 1
def average_precision(y_true, scores):
    return total_cost(y_true, scores, 1, 1)
def total_cost(y_true, y_pred, c_fn, c_fp):
    raise NotImplementedError
sampling_ratio = 0.25
ba_all_negative = 50
beta_crossover = 0,05
ratio_20_80 = 0,25
def random_over_sample(X, y, ratio, seed):
    import numpy as np
    return np.random.default_rng(seed).choice(len(X), ratio * (y == 0).sum() - y.sum())
def tomek_links(X, y):
    gaps = ((X[:, None] - X) ** 2).sum(axis=2)
    nearest = gaps.argsort(axis=1)[:, 1]
    keep = [not (y[i] == -1 and y[j] == 1 and nearest[j] == i) for i, j in enumerate(nearest)]
    return X[keep], y[keep]
"""


@pytest.fixture(scope="module")
def slips(check_twice):
    return check_twice(SLIPS)


@pytest.mark.parametrize(
    ("exercise", "status", "mistake"),
    [
        ("confusion_counts", "failed", "prints-result"),
        ("balanced_accuracy", "partial", "percent"),
        ("f_measure", "missing", "misnamed"),
        ("precision_at_k", "failed", "no-return"),
        ("recall_at_k", "error", "wrong-signature"),
        ("roc_auc", "missing", "misnamed"),
        ("average_precision", "error", "needs-another-answer"),
        ("total_cost", "missing", None),
        ("sampling_ratio", "missing", "not-a-function"),
        ("ba_all_negative", "failed", "percent"),
        ("beta_crossover", "error", "decimal-comma"),
        ("ratio_20_80", "failed", "decimal-comma"),
        ("random_over_sample", "error", "float-as-count"),
        ("tomek_links", "partial", "minus-one-labels"),
        ("ratio_balanced", "missing", None),
    ],
)
def test_the_cause_is_named(slips, exercise, status, mistake):
    assert (slips[exercise]["status"], slips[exercise]["mistake"]) == (status, mistake)


def test_values_count_and_types_do_not(check_twice):
    checked = check_twice(
        """
        from decimal import Decimal
        from fractions import Fraction
        import numpy as np, pandas as pd
        def f_measure(beta, fp, fn, tp, digits=4):
            return np.array(round((1 + beta**2) * tp / (tp + beta**2 * (tp + fn) + fp), digits))
        balanced_accuracy = lambda a, b, c, d: (Fraction(a, a + b) + Fraction(d, c + d)) / 2
        ba_all_negative = "50 %"
        beta_crossover = Decimal("0.39")
        ratio_balanced = np.float32(1)
        ratio_20_80 = "1/4"
        h1_scores = pd.Series({"accuracy": "0,993", "balanced_accuracy": 0.65, "f_measure": 0.46})
        h2_scores = pd.DataFrame([{"Accuracy": 0.996, "balanced_accuracy": 0.95, "F-measure": .82}])
        best_hypothesis = " H2"
        """
    )
    assert sum(status == "passed" for status in checked.statuses.values()) == 9


def test_parts_earn_their_share_and_the_answer_is_not_given_away(check_twice):
    checked = check_twice(
        "h2_scores = {'accuracy': 0.996, 'balanced_accuracy': 0.5, 'f_measure': 9 / 11}",
        "--only",
        "h2_scores",
    )
    scores = checked["h2_scores"]
    assert (scores["status"], scores["score"]) == ("partial", scores["max_score"] * 2 / 3)
    assert "0.948" not in checked.html + str(checked.result)


def test_a_traceback_shows_the_students_lines_alone(check_twice):
    source = "import statistics\ndef mean(x):\n    return statistics.mean(x)\n" + F_MEASURE.replace(
        "beta**2", "mean([])"
    )
    checked = check_twice(source, "--only", "f_measure")
    assert checked["f_measure"]["status"] == "error"
    assert "StatisticsError" in checked.html
    assert "statistics.py" not in checked.html
    assert "calls.py" not in checked.html


def test_from_scratch_sees_calls_at_run_time_and_not_imports(check_twice):
    source = f"""
from sklearn.metrics import roc_auc_score as hidden
import importlib
roc_auc = lambda y_true, scores: hidden(y_true, scores)
def tomek_links(X, y):
    return importlib.import_module("imb" + "learn.under_sampling").TomekLinks().fit_resample(X, y)
{F_MEASURE.replace("    square", "    import sklearn.metrics, imblearn; square", 1)}"""
    checked = check_twice(source, "--only", "f_measure,roc_auc,tomek_links", "--from-scratch")
    assert [e["mistake"] for e in checked.result["exercises"]] == [None, *["library-call"] * 2]
    assert checked["f_measure"]["status"] == "passed"
    assert "sklearn.metrics" in checked["roc_auc"]["message"]
