"""The measures, weights and costs, on answers written unlike those of `reference/`."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics

from grader.assignment import load_assignment
from grader.key import Key
from grader.paths import bundled_folder
from grader.values import wire
from tests.exercises.assessing import assessed

ASSIGNMENT = load_assignment(bundled_folder())
SEEDS = range(3)
pytestmark = pytest.mark.filterwarnings("ignore")


@cache
def key(seed):
    return Key(ASSIGNMENT, seed)


def grade(name, answer, seed=0):
    exercise = ASSIGNMENT.exercises[name]
    entry = key(seed).entry(exercise)
    return assessed(exercise, entry, answer, seed)


def labels(tp, fn, fp, tn):
    return np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], [tp, fn, fp, tn], axis=1)


def through_rates(tp, fn, fp, beta, eps=0.0, power=2):
    p, r = tp / (tp + fp + eps), tp / (tp + fn + eps)
    return (1 + beta**power) * p * r / (beta**power * p + r + eps)


def ranked(y, scores):
    return [label for _, label in sorted(zip(scores, y, strict=True), reverse=True)]


def swept_auc(y, scores, thresholds):
    rates = [[np.mean(scores[y == c] >= t) for t in thresholds] for c in (1, 0)]
    return np.trapezoid(*rates)


def trapezoid_ap(y, scores):
    precision, recall, _ = metrics.precision_recall_curve(y, scores)
    return metrics.auc(recall, precision)


def scores_of(accuracy, balanced_accuracy, f_measure):
    return locals()


RIGHT = [
    ("confusion_counts", lambda t, p: metrics.confusion_matrix(t, p).ravel()[::-1]),
    ("confusion_counts", lambda t, p: np.bincount(2 * t + p, minlength=4)[::-1].astype("f4")),
    (
        "confusion_counts",
        lambda t, p: pd.Series([t @ p, t @ (1 - p), (1 - t) @ p, sum(t + p == 0)]),
    ),
    ("balanced_accuracy", lambda *cells: metrics.balanced_accuracy_score(*labels(*cells))),
    ("balanced_accuracy", lambda a, b, c, d: (Fraction(a, a + b) + Fraction(d, c + d)) / 2),
    ("balanced_accuracy", lambda a, b, c, d: round(a / (a + b + 1e-7) / 2 + d / (c + d) / 2, 4)),
    ("f_measure", lambda *case: through_rates(*case, eps=1e-7)),
    ("f_measure", lambda *case: case[0] and Decimal(f"{through_rates(*case):.4f}")),
    ("f_measure", lambda tp, fn, fp, b: np.float32(tp / (tp + (b * b * fn + fp) / (1 + b * b)))),
    ("precision_at_k", lambda y, s, k: metrics.precision_score(y, s >= np.sort(s)[-k])),
    ("precision_at_k", lambda y, s, k: y[np.argpartition(s, -k)[-k:]].mean()),
    ("precision_at_k", lambda y, s, k: y[pd.Series(s).nlargest(k).index].mean()),
    ("recall_at_k", lambda y, s, k: metrics.recall_score(y, stats.rankdata(-s) <= k)),
    ("recall_at_k", lambda y, s, k: round(sum(ranked(y, s)[:k]) / (sum(y) + 1e-9), 4)),
    ("roc_auc", metrics.roc_auc_score),
    ("roc_auc", lambda y, s: swept_auc(y, s, [np.inf, *np.unique(s)[::-1]])),
    ("roc_auc", lambda y, s: (stats.rankdata(s)[y == 1].mean() - (sum(y) + 1) / 2) / sum(1 - y)),
    ("average_precision", metrics.average_precision_score),
    ("average_precision", lambda y, s: np.mean([y[s >= t].mean() for t in s[y == 1]])),
    ("total_cost", lambda t, p, a, b: np.sum(metrics.confusion_matrix(t, p) * [[0, b], [a, 0]])),
    ("total_cost", lambda t, p, a, b: np.float32(np.where(t, a, b) @ (t != p))),
    ("balanced_class_weights", lambda y: 1 / pd.Series(y).value_counts()),
    ("balanced_class_weights", lambda y: {True: round(1 - y.mean(), 4), False: y.mean()}),
    ("balanced_class_weights", lambda y: {c: round(1 / sum(y == c), 4) for c in np.unique(y)}),
    ("cost_sensitive_decision", lambda p, a, b: p >= b / (a + b)),
    ("cost_sensitive_decision", lambda p, a, b: np.argmin([p * a, (1 - p) * b], 0)[:, None]),
    ("cost_sensitive_decision", lambda p, a, b: pd.Series(p / (1 - p + 1e-9) > b / a) * 1.0),
    ("cost_sensitive_decision", lambda p, a, b: (p > np.round(b / (a + b), 4)).tolist()),
    ("sampling_ratio", lambda share: round(1 / (1 / share - 1), 4)),
    ("ba_all_negative", "50 %"),
    ("beta_crossover", math.sqrt(3 / 20)),
    ("beta_crossover", "0,39"),
    ("h1_scores", scores_of(993 / 1000, 13 / 20, 6 / 13)),
    ("h1_scores", pd.Series(scores_of(0.993, 0.65, 0.46))),
    ("h2_scores", scores_of(Fraction(249, 250), "313/330", 9 / 11)),
    ("h2_scores", pd.DataFrame([scores_of(0.996, 0.95, 0.82)])),
    ("best_hypothesis", " H_2 "),
    ("ratio_balanced", 1),
    ("ratio_20_80", "1/4"),
    ("weights_10_90", {0: 0.56, 1: 5}),
    ("weights_10_90", {"1": "90 %", "0": "0,1"}),
    ("weights_10_90", {1: 9e-9, 0: 1e-9}),
    ("weights_10_90", pd.Series([1, 9])),
    ("weights_10_90", pd.DataFrame([{1: 9.17, 0: 1}])),
]

WRONG = [
    ("confusion_counts", lambda t, p: metrics.confusion_matrix(t, p).ravel(), "scikit-learn-order"),
    ("confusion_counts", metrics.confusion_matrix, "returns-matrix"),
    ("confusion_counts", lambda t, p: pd.crosstab(t, p).to_numpy().ravel()[::-1], "edge-case"),
    ("balanced_accuracy", lambda a, b, c, d: a and (a / (a + b) + d / (c + d)) / 2, "edge-case"),
    ("balanced_accuracy", lambda a, b, c, d: 50 * (a / (a + b) + d / (c + d)), "percent"),
    ("f_measure", through_rates, "divides-by-zero"),
    ("f_measure", lambda *case: through_rates(*np.array(case)), "divides-by-zero"),
    ("f_measure", partial(through_rates, power=1), "beta-not-squared"),
    ("f_measure", partial(through_rates, power=1, eps=1e-9), "beta-not-squared"),
    ("f_measure", lambda tp, fn, fp, b: through_rates(tp, fp, fn, b), "beta-on-fp"),
    (
        "f_measure",
        lambda tp, fn, fp, b: fn * fp and through_rates(tp, fn, fp, b, 1e-9),
        "edge-case",
    ),
    ("f_measure", partial(through_rates, eps=1e-3), None),
    ("precision_at_k", lambda y, s, k: y[np.argsort(s)[:k]].mean(), "lowest-scores-first"),
    ("precision_at_k", lambda y, s, k: y[s > np.sort(s)[-k]].sum() / k, "one-too-few"),
    ("precision_at_k", lambda y, s, k: y[np.argsort(-abs(s))[:k]].mean(), None),
    ("recall_at_k", lambda y, s, k: np.mean(ranked(y, s)[:k]), "precision-for-recall"),
    ("recall_at_k", lambda y, s, k: sum(ranked(y, s)[: min(k, sum(y))]) / sum(y), None),
    ("roc_auc", lambda y, s: metrics.roc_auc_score(y, s >= 0.5), "fixed-threshold"),
    ("roc_auc", lambda y, s: swept_auc(y, s, np.unique(s)[::-1]), "origin-missing"),
    ("roc_auc", lambda y, s: swept_auc(y, s, np.linspace(1, 0, 1001)), "grid-of-thresholds"),
    ("roc_auc", lambda y, s: metrics.roc_auc_score(y, s.round(2)), None),
    ("roc_auc", lambda y, s: max(metrics.roc_auc_score(y, d * s) for d in (1, -1)), None),
    ("roc_auc", lambda y, s: metrics.roc_auc_score(y, s.argsort().argsort()), "ties-by-position"),
    (
        "roc_auc",
        lambda y, s: np.mean(np.sign(s[y > 0, None] - s[y < 0]) + 1) / 2,
        "minus-one-labels",
    ),
    ("average_precision", trapezoid_ap, "trapezoids"),
    ("total_cost", lambda t, p, a, b: int(a) * sum(t > p) + int(b) * sum(t < p), None),
    ("total_cost", lambda t, p, *c: max(c) * sum(t > p) + min(c) * sum(t < p), None),
    ("balanced_class_weights", lambda y: pd.Series(y).value_counts(), "proportional-to-frequency"),
    ("balanced_class_weights", lambda y: {c: 1 / sum(y == c) for c in (1, -1)}, "minus-one-labels"),
    ("balanced_class_weights", lambda y: {c: 1 / (sum(y == c) + 1) for c in (1, 0)}, None),
    ("balanced_class_weights", lambda y: {1: min(sum(y == 0) / sum(y), 20), 0: 1}, None),
    ("cost_sensitive_decision", lambda p, a, b: p > a / (a + b), "costs-swapped"),
    ("cost_sensitive_decision", lambda p, a, b: p > np.round(b / (a + b), 2), None),
    ("cost_sensitive_decision", lambda p, a, b: p > np.minimum(b / (a + b), 0.5), None),
    ("sampling_ratio", lambda share: max(share / (1 - share), 1 / 9), None),
    ("ba_all_negative", 0.65, "plain-accuracy"),
    ("beta_crossover", 0.15, "root-forgotten"),
    ("h1_scores", scores_of(0.993, 0.993, 0.46), "missed-positives-ignored"),
    ("h1_scores", scores_of(0.99, 0.65, 0.46), "rounded-too-far"),
    ("h2_scores", scores_of(0.996, 0.996, 0.82), "missed-positives-ignored"),
    ("h2_scores", scores_of(0.996, 0.95, 0.825), "arithmetic-mean"),
    ("best_hypothesis", "h1 or h2", None),
    ("ratio_balanced", 8, "figure-3-rate"),
    ("ratio_balanced", 0.11, "current-ratio"),
    ("ratio_20_80", 0.2, "share-of-total"),
    ("ratio_20_80", (0, 25), "decimal-comma"),
    ("weights_10_90", {1: 10, 0: 1}, "one-class-reweighted"),
    ("weights_10_90", {1: 900, 0: 1}, None),
    ("weights_10_90", {1: 9.2, 0: 1}, None),
    ("weights_10_90", {1: -9, 0: -1}, None),
    ("weights_10_90", {1: 0, 0: 0}, None),
]

HOSTILE = [
    math.nan,
    math.inf,
    "text",
    [],
    [[1], [1, 2]],
    [math.inf, math.nan, 1e308, -1],
    np.zeros((100_000, 2)),
    {1: math.inf, 0: math.inf},
    {1: 1e308, 0: 5e-324},
    {1: [1, 2], 0: None},
    {(1,): 1, None: 2},
    wire.Opaque("<model>"),
    pd.Series([1.0, 1.0], [(0, 1), 1]),
    pd.DataFrame(np.ones((0, 2))),
]


@pytest.mark.parametrize(("name", "answer"), RIGHT)
def test_a_right_answer_passes(name, answer):
    assert {grade(name, answer, seed).status for seed in SEEDS} == {"passed"}


@pytest.mark.parametrize(("name", "answer", "slug"), WRONG)
def test_a_wrong_answer_fails_and_is_named_only_when_known(name, answer, slug):
    for seed in SEEDS:
        result = grade(name, answer, seed)
        assert result.status != "passed"
        assert result.mistake == slug


@pytest.mark.parametrize(
    ("name", "answer", "share"),
    [
        ("confusion_counts", metrics.confusion_matrix, 0.5),
        ("confusion_counts", lambda t, p: metrics.confusion_matrix(t, p, labels=[1, 0]), 0.5),
        ("confusion_counts", lambda t, p: metrics.confusion_matrix(p, t), 0),
        ("roc_auc", lambda y, s: round(100 * metrics.roc_auc_score(y, s), 2), 0.5),
        ("total_cost", lambda t, p, a, b: a * sum(t - p == 2) + b * sum(p - t == 2), 0.5),
        ("balanced_class_weights", lambda y: 1 / np.bincount(y), 0.5),
        ("balanced_class_weights", np.bincount, 0),
        ("cost_sensitive_decision", lambda p, a, b: np.sign(p * a - (1 - p) * b), 0.5),
        ("cost_sensitive_decision", lambda p, a, b: np.sign(p - 0.5 + 1e-9), 0),
    ],
)
def test_a_slip_of_format_earns_half_if_the_rest_is_right(name, answer, share):
    result = grade(name, answer)
    assert result.mistake
    assert result.score == share * result.max_score


@pytest.mark.parametrize("name", sorted({name for name, _ in RIGHT}))
def test_any_other_value_earns_nothing(name):
    for value in HOSTILE:
        assert grade(name, lambda *case, value=value: value).score == 0


@pytest.mark.parametrize(
    ("name", "measure"),
    [("roc_auc", metrics.roc_auc_score), ("average_precision", metrics.average_precision_score)],
)
def test_the_area_under_the_pictured_curve_is_the_expected_value(name, measure):
    (plot,) = grade(name, measure).plots
    (curve,) = (series for series in plot.series if series.style == "line")
    first_case = key(0).entry(ASSIGNMENT.exercises[name]).cases[0]
    assert np.trapezoid(curve.y, curve.x) == pytest.approx(measure(*first_case))
