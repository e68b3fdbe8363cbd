"""Data drawn from the seed, whose labels no file holds."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from exercises.common.rows import Floats, Ints

_COLUMNS = 5
# An answer may count on as many columns as the real sets have, 8 to 11, as `PCA(7)` does.
_SPLIT_COLUMNS = 2 * _COLUMNS
_SPLITS = 4
_TRAINING_ROWS, _TEST_ROWS = 900, 499
_POSITIVE_SHARE = 0.09
# Between the classes' centres, in standard deviations. The task is then as hard as the real ones.
_DISTANCE = 1.7


def is_generated(X: Floats) -> bool:
    """No other case has as many columns as these."""
    return X.shape[1] in (_COLUMNS, _SPLIT_COLUMNS)


def generated_splits(rng: Generator) -> Iterator[tuple[Floats, Ints, Floats]]:
    """`(X_train, y_train, X_test)`: two normal classes, apart in a direction that is drawn."""
    for _ in range(_SPLITS):
        y = (rng.random(_TRAINING_ROWS + _TEST_ROWS) < _POSITIVE_SHARE).astype(np.int64)
        direction = rng.normal(size=_COLUMNS)
        shift = _DISTANCE * direction / np.linalg.norm(direction)
        X = rng.normal(size=(len(y), _COLUMNS)) + y[:, None] * shift
        # Near copies, since more directions would set back the models that rest on distances.
        X = _in_units(rng, np.hstack([X, rng.normal(X, 0.1)]))
        yield X[:_TRAINING_ROWS], y[:_TRAINING_ROWS], X[_TRAINING_ROWS:]


def partly_hidden(rng: Generator) -> tuple[Floats, Ints]:
    """A drawn share of the positives lies among the negatives, so F1 is anywhere in 0.3 to 1."""
    negatives, positives = 450, 150
    y = np.repeat([0, 1], [negatives, positives])
    X = rng.normal(size=(len(y), _COLUMNS))
    X[negatives + rng.integers(positives) :] += 5
    order = rng.permutation(len(y))
    return _in_units(rng, X)[order], y[order]


def _in_units(rng: Generator, X: Floats) -> Floats:
    """Above zero: a logarithm works, as on real rows, and standardised rows do not look raw."""
    columns = X.shape[1]
    return (X + rng.uniform(8, 10, columns)) * rng.uniform(0.7, 1.4, columns)
