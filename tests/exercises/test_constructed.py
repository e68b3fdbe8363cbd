"""The two data sets that students build, judged beside scikit-learn and imbalanced-learn."""

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE
from sklearn.datasets import make_blobs
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from exercises.common.constructed import DataSet
from exercises.over_sampling.counterexample import invading_share
from grader.assignment import load_assignment
from grader.key import Key
from grader.paths import bundled_folder
from grader.values import wire
from tests.exercises.assessing import assessed

ASSIGNMENT = load_assignment(bundled_folder())
KEY = Key(ASSIGNMENT)


def grade(name, value):
    exercise = ASSIGNMENT.exercises[name]
    entry = KEY.entry(exercise)
    return assessed(exercise, entry, (lambda: value) if hasattr(exercise, "cases") else value)


def blobs(gap, sizes=(180, 20)):
    return make_blobs(list(sizes), centers=[[0, 0], [gap, gap]], random_state=1)


def islands(size, count=4, majority=300):
    """Tight groups of the minority, in clearings of the majority."""
    rng = np.random.default_rng(size)
    centres = np.column_stack([np.linspace(-9, 9, count), np.zeros(count)])
    crowd = rng.uniform([-10, -3], [10, 3], (majority, 2))
    crowd = crowd[np.linalg.norm(crowd[:, None] - centres, axis=2).min(axis=1) > 1]
    minority = centres.repeat(size, axis=0) + rng.normal(0, 0.05, (size * count, 2))
    return np.vstack([crowd, minority]), np.repeat([0, 1], [len(crowd), len(minority)])


@pytest.mark.parametrize("gap", [0.5, 2, 2.5, 3, 3.5, 5])
def test_harmless_agrees_with_cross_validation_in_scikit_learn(gap):
    X, y = blobs(gap)
    recalls = [
        cross_val_score(make_pipeline(StandardScaler(), model), X, y, scoring="recall").mean()
        for model in (SVC(kernel="linear"), KNeighborsClassifier(1))
    ]
    assert (grade("harmless_imbalance", (X, y)).status == "passed") == (min(recalls) > 0.899)


@pytest.mark.parametrize("size", [2, 3, 5, 6])
def test_the_invading_share_is_that_of_the_library_smote(size):
    X, y = islands(size)
    created = SMOTE(sampling_strategy={1: 40_000}, random_state=0).fit_resample(X, y)[0][len(X) :]
    share = np.mean(KNeighborsClassifier(1).fit(X, y).predict(created) == 0)
    assert invading_share(DataSet(X, y)) == pytest.approx(share, abs=0.01)
    assert (grade("smote_counterexample", (X, y)).status == "passed") == (share >= 0.2)


@pytest.mark.parametrize(
    ("name", "data"), [("harmless_imbalance", blobs(6)), ("smote_counterexample", islands(2))]
)
def test_types_order_and_units_do_not_count(name, data):
    X, y = data
    order = np.random.default_rng(0).permutation(len(y))
    for value in [
        (pd.DataFrame(X), pd.Series(y == 1)),
        [X.tolist(), y.tolist()],
        (X.astype("f4"), y[:, None] * 1.0),
        (X[order] * 1e-6 + 5, y[order]),
    ]:
        result = grade(name, value)
        assert result.status == "passed"
        assert result.plots


@pytest.mark.parametrize(
    ("sizes", "slug"),
    [
        ((190, 10), None),
        ((4500, 500), None),
        ((180, 19), "wrong-size"),
        ((4501, 500), "wrong-size"),
        ((191, 9), "minority-too-small"),
        ((180, 21), "minority-too-large"),
        ((20, 180), "labels-swapped"),
    ],
)
def test_the_bounds_on_sizes_are_inclusive(sizes, slug):
    result = grade("harmless_imbalance", blobs(9, sizes))
    assert (result.status, result.mistake) == ("failed" if slug else "passed", slug)


@pytest.mark.parametrize("name", ["harmless_imbalance", "smote_counterexample"])
def test_any_other_value_fails(name):
    X, y = blobs(0)
    nearly_constant = np.column_stack([X[:, 0], np.append(X[:-1, 1] * 1e-160, 9e99)])
    for value in [
        3,
        "ab",
        (X,),
        (y, X),
        (X, y[:-1]),
        (X * np.nan, y),
        (X * 1e300, y),
        (X * 1e-300, y),
        (X * [1, 0], y),
        (nearly_constant, y),
        (X, y * 0),
        (X, y * 2),
        (X[:0], y[:0]),
        (np.zeros((100_000, 2)), np.zeros(100_000)),
        ([[1, 2], [3]], [0, 1]),
        (wire.Opaque("<X>"), y),
        (X, wire.Opaque("<y>")),
    ]:
        assert grade(name, value).status == "failed"
