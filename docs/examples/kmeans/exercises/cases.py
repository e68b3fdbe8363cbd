"""Small random data sets, from the smallest up: feedback shows the first one that fails."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
Labels = NDArray[np.int64]

# Rows, columns and clusters. They differ, so that a wrong axis cannot go unseen.
SHAPES = ((5, 2, 2), (9, 2, 3), (40, 2, 4), (12, 1, 3), (60, 5, 6))


def with_centres(rng: np.random.Generator) -> Iterator[tuple[Points, Points]]:
    for n, d, k in SHAPES:
        yield rng.uniform(0, 10, (n, d)).round(1), rng.uniform(0, 10, (k, d)).round(1)


def with_labels(rng: np.random.Generator) -> Iterator[tuple[Points, Labels]]:
    """Shuffled clusters of uneven sizes, each of two points or more."""
    for n, d, k in SHAPES:
        labels = rng.permutation([*range(k), *range(k), *rng.integers(k, size=n - 2 * k)])
        yield rng.normal(rng.uniform(0, 10, (k, d))[labels]).round(1), labels
