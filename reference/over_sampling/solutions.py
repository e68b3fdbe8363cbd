"""The five over-samplers, as the statements define them."""

import numpy as np

from grader.author import solution
from reference.common.arrays import Floats, Ints


def rows_to_add(y: Ints, ratio: float) -> int:
    return round(ratio * int((y == 0).sum())) - int((y == 1).sum())


def with_new_rows(X: Floats, y: Ints, new: Floats) -> tuple[Floats, Ints]:
    return np.vstack([X, new]), np.concatenate([y, np.ones(len(new), dtype=int)])


def neighbours_of(X: Floats, rows: Ints, k: int) -> Ints:
    """The k nearest other rows of X, for each of these rows."""
    gaps = np.linalg.norm(X[rows, None] - X, axis=2)
    gaps[np.arange(len(rows)), rows] = np.inf
    return np.argsort(gaps, axis=1)[:, :k]


def majority_around_minority(X: Floats, y: Ints, k: int) -> Ints:
    """For each minority point, how many of its k nearest neighbours are majority points."""
    return np.asarray((y[neighbours_of(X, np.flatnonzero(y == 1), k)] == 0).sum(axis=1))


def interpolate(minority: Floats, starts: Ints, k: int, rng: np.random.Generator) -> Floats:
    """One new point for each start, between it and one of its k nearest minority neighbours."""
    neighbours = neighbours_of(minority, np.arange(len(minority)), k)
    partners = neighbours[starts, rng.integers(k, size=len(starts))]
    alpha = rng.random((len(starts), minority.shape[1]))
    return alpha * minority[starts] + (1 - alpha) * minority[partners]


@solution("random_over_sample")
def random_over_sample(X: Floats, y: Ints, ratio: float, seed: int) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(seed)
    copied = rng.choice(np.flatnonzero(y == 1), size=rows_to_add(y, ratio))
    return with_new_rows(X, y, X[copied])


@solution("smote")
def smote(X: Floats, y: Ints, ratio: float, k: int, seed: int) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(seed)
    minority = X[y == 1]
    starts = rng.integers(len(minority), size=rows_to_add(y, ratio))
    return with_new_rows(X, y, interpolate(minority, starts, k, rng))


@solution("borderline_smote")
def borderline_smote(
    X: Floats, y: Ints, ratio: float, k: int, m: int, seed: int
) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(seed)
    retained = np.flatnonzero(majority_around_minority(X, y, m) > m / 2)
    starts = rng.choice(retained, size=rows_to_add(y, ratio))
    return with_new_rows(X, y, interpolate(X[y == 1], starts, k, rng))


@solution("safe_level_smote")
def safe_level_smote(X: Floats, y: Ints, k: int, seed: int) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(seed)
    # Of k neighbours, s are minority points, so k - s are majority points.
    counts = majority_around_minority(X, y, k)
    starts = np.repeat(np.arange(len(counts)), counts)
    return with_new_rows(X, y, interpolate(X[y == 1], starts, k, rng))


@solution("adasyn")
def adasyn(X: Floats, y: Ints, ratio: float, k: int, seed: int) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(seed)
    difficulty = majority_around_minority(X, y, k)
    counts = np.rint(rows_to_add(y, ratio) * difficulty / difficulty.sum()).astype(int)
    starts = np.repeat(np.arange(len(counts)), counts)
    return with_new_rows(X, y, interpolate(X[y == 1], starts, k, rng))
