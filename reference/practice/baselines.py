"""The test labels and the baselines' predictions, in numpy, so that a key needs no scikit-learn."""

from functools import cache

import numpy as np

from exercises.practice.datasets import NAMES, load
from exercises.practice.generated import is_generated
from reference.common.arrays import Floats, Ints


def scaled_like(train: Floats, X: Floats) -> Floats:
    spread = train.std(axis=0)
    return np.asarray((X - train.mean(axis=0)) / np.where(spread > 1e-12, spread, 1))


def logistic_labels(X: Floats, y: Ints, X_test: Floats, weighted: bool = False) -> Ints:
    return np.asarray(_log_odds(X, y, X_test, weighted) > 0, dtype=np.int64)


def _log_odds(X: Floats, y: Ints, X_test: Floats, weighted: bool = False) -> Floats:
    """The `decision_function` of `LogisticRegression` (C = 1), found by Newton's method."""
    weights = len(y) / (2 * np.bincount(y))[y] if weighted else np.ones(len(y))
    design = np.column_stack([X, np.ones(len(y))])
    penalty = np.r_[np.ones(X.shape[1]), 0]
    coefficients = np.zeros(len(penalty))
    for _ in range(50):
        proba = (1 + np.tanh(design @ coefficients / 2)) / 2
        gradient = design.T @ (weights * (proba - y)) + penalty * coefficients
        hessian = (design.T * (weights * proba * (1 - proba))) @ design + np.diag(penalty)
        step = np.linalg.solve(hessian, gradient)
        coefficients -= step
        if np.abs(step).max() < 1e-4:
            break
    return np.asarray(X_test @ coefficients[:-1] + coefficients[-1])


def true_labels(X_train: Floats, X_test: Floats) -> Ints:
    """The labels of `X_test`, which is found again in its data set through the disguise."""
    X = np.vstack([X_train, X_test])
    prints, y = next(data for data in map(_indexed, NAMES) if len(data[1]) == len(X))
    return y[np.searchsorted(prints, _fingerprints(X)[len(X_train) :] - 1e-10)]


def _drawn_labels(train: Floats, y_train: Ints, test: Floats) -> Ints:
    """Labels for a generated test set, which has none until now, so that none can be looked up.

    Between two normal classes the log-odds are linear, and the training rows give them closely.
    """
    chances = (1 + np.tanh(_log_odds(train, y_train, test) / 2)) / 2
    draws = np.random.default_rng(np.flatnonzero(y_train)).random(len(test))
    return np.asarray(draws < chances, dtype=np.int64)


def split_facts(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    train, test = scaled_like(X_train, X_train), scaled_like(X_train, X_test)
    is_new = is_generated(X_train)
    return {
        "y_test": _drawn_labels(train, y_train, test) if is_new else true_labels(X_train, X_test),
        "unweighted": logistic_labels(train, y_train, test),
        "weighted": logistic_labels(train, y_train, test, weighted=True),
    }


def _fingerprints(X: Floats) -> Floats:
    """A number for each row, which neither the columns' order nor their units change."""
    return np.asarray(np.sin(7 * scaled_like(X, X)).sum(axis=1))


@cache
def _indexed(name: str) -> tuple[Floats, Ints]:
    X, y = load(name)
    prints = _fingerprints(X)
    order = prints.argsort()
    return prints[order], y[order]
