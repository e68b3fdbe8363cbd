"""The neighbour search that the under-samplers share."""

import numpy as np

from reference.common.arrays import Floats, Ints, Mask, Sample


def distances_to_others(X: Floats, norm: int = 2) -> Floats:
    distances: Floats = np.linalg.norm(X[:, None] - X, ord=norm, axis=2)
    np.fill_diagonal(distances, np.inf)  # A point is never its own neighbour.
    return distances


def without(X: Floats, y: Ints, dropped: Mask) -> Sample:
    return X[~dropped], y[~dropped]
