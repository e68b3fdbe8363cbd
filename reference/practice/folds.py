"""Standardising, SMOTE and a 3-NN under cross-validation, in numpy, right or with one slip."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from reference.common.arrays import Floats, Ints, Sample
from reference.practice.baselines import scaled_like


def confusion(
    rng: Generator,
    X: Floats,
    y: Ints,
    *,
    scale: bool = True,
    resample: bool = True,
    resample_test: bool = False,
    score_training: bool = False,
    refit: bool = False,
    voters: int = 3,
) -> Floats:
    """TP, FN, FP and TN, each with one entry for each fold."""
    counts = []
    for train, y_train, test, y_test in folds(rng, X, y):
        if score_training:
            test, y_test = train[::2], y_train[::2]
        if scale:
            train, test = scaled_like(train, train), scaled_like(test if refit else train, test)
        if resample:
            train, y_train = smote(rng, train, y_train)
        if resample_test:
            test, y_test = smote(rng, test, y_test)
        predicted = y_train[_nearest(test, train, voters)].sum(axis=1) > voters / 2
        counts.append(np.bincount(3 - 2 * y_test - predicted, minlength=4))
    return np.array(counts, dtype=float).T


def f1(counts: Floats) -> float:
    tp, fn, fp, _ = counts
    return float(np.mean(2 * tp / (2 * tp + fn + fp)))


def smote(rng: Generator, X: Floats, y: Ints) -> Sample:
    minority = X[y == 1]
    count = len(y) - 2 * len(minority)
    starts = rng.integers(len(minority), size=count)
    partners = _nearest(minority, minority, 6)[starts, rng.integers(1, 6, count)]
    new = minority[starts] + rng.random((count, 1)) * (minority[partners] - minority[starts])
    return np.vstack([X, new]), np.r_[y, np.ones(count, dtype=np.int64)]


def folds(rng: Generator, X: Floats, y: Ints) -> Iterator[tuple[Floats, Ints, Floats, Ints]]:
    by_class = np.lexsort([rng.random(len(y)), y])
    for fold in range(5):
        test, train = by_class[fold::5], np.delete(by_class, np.s_[fold::5])
        yield X[train], y[train], X[test], y[test]


def _nearest(queries: Floats, X: Floats, k: int) -> Ints:
    """For so few neighbours, taking the minimum k times is far quicker than sorting."""
    gaps = queries @ (-2 * X.T)
    gaps += (X**2).sum(axis=1)
    found = []
    for _ in range(k):
        found.append(gaps.argmin(axis=1))
        gaps[np.arange(len(queries)), found[-1]] = np.inf
    return np.column_stack(found)
