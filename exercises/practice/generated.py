"""Data drawn from the seed, whose labels no file holds."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from exercises.common.rows import Floats, Ints

# No other case has this many columns, which is how the rules and the observer know these ones.
COLUMNS = 5
_SPLITS = 4
_TRAINING_ROWS, _TEST_ROWS = 900, 499
_POSITIVE_SHARE = 0.09
# Between the classes' centres, in standard deviations. The task is then as hard as the real ones.
_DISTANCE = 1.7


def is_generated(X: Floats) -> bool:
    return bool(X.shape[1] == COLUMNS)


def generated_splits(rng: Generator) -> Iterator[tuple[Floats, Ints, Floats]]:
    """`(X_train, y_train, X_test)`: two normal classes, apart in a direction that is drawn."""
    for _ in range(_SPLITS):
        y = (rng.random(_TRAINING_ROWS + _TEST_ROWS) < _POSITIVE_SHARE).astype(np.int64)
        direction = rng.normal(size=COLUMNS)
        shift = _DISTANCE * direction / np.linalg.norm(direction)
        X = _in_units(rng, rng.normal(size=(len(y), COLUMNS)) + y[:, None] * shift)
        yield X[:_TRAINING_ROWS], y[:_TRAINING_ROWS], X[_TRAINING_ROWS:]


def partly_hidden(rng: Generator) -> tuple[Floats, Ints]:
    """A drawn share of the positives lies among the negatives, so F1 is anywhere in 0.3 to 1."""
    negatives, positives = 450, 150
    y = np.repeat([0, 1], [negatives, positives])
    X = rng.normal(size=(len(y), COLUMNS))
    X[negatives + rng.integers(positives) :] += 5
    order = rng.permutation(len(y))
    return _in_units(rng, X)[order], y[order]


def _in_units(rng: Generator, X: Floats) -> Floats:
    """Away from zero, so that rows which were standardised cannot be taken for raw ones."""
    return (X + rng.uniform(4, 6, COLUMNS)) * rng.uniform(0.7, 1.4, COLUMNS)
