"""Small labelled point clouds, in which no two distances from a row are tied."""

from collections.abc import Callable, Iterator
from itertools import cycle, islice
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from exercises.common.rows import Floats, Ints, distances

Cloud: TypeAlias = tuple[Floats, Ints]
# Draws the minority's rows, then the majority's.
Layout: TypeAlias = Callable[[Generator], tuple[Floats, Floats]]

# Relative to the largest coordinate: about twenty times the rounding of float32.
_TIE = 2e-6
_PRINTED_WHOLE = 64
# One small case shows a given fault only now and then, so there are several.
_SMALL_CASES = 12


def has_tie(X: Floats, *_: object) -> bool:
    ranked = np.sort(distances(X), axis=1)[:, :-1]
    return bool(np.diff(ranked, axis=1, prepend=0).min() < _TIE * np.abs(X).max())


def cloud(rng: Generator, layout: Layout) -> Cloud:
    """The layout's rows, shuffled, but with its first two majority rows at the two ends.

    Layouts put telling rows there, so that a loop which misses an end is seen.
    """
    while True:
        minority, majority = layout(rng)
        X = np.vstack([majority, minority])
        y = np.repeat([0, 1], [len(majority), len(minority)])
        order = np.r_[0, rng.permutation(np.arange(2, len(X))), 1]
        X = X[order].round(2 if X.size <= _PRINTED_WHOLE else 6) + 0.0  # No -0.0.
        if not has_tie(X):
            return X, y[order]


def small_clouds(rng: Generator) -> Iterator[Cloud]:
    """Ten rows in the plane, four of them of the minority."""
    layouts = cycle([overlapping(4, 6, 2, gap=0.4), infiltrated(4, 6, 2)])
    return (cloud(rng, layout) for layout in islice(layouts, _SMALL_CASES))


def small_seeded_clouds(rng: Generator) -> Iterator[tuple[Floats, Ints, int]]:
    return ((X, y, new_seed(rng)) for X, y in small_clouds(rng))


def new_seed(rng: Generator) -> int:
    return int(rng.integers(2**31))


def direction(rng: Generator, columns: int) -> Floats:
    vector = rng.normal(size=columns)
    return vector / np.linalg.norm(vector)


def overlapping(
    minority: int, majority: int, columns: int, flanked: int = 2, gap: float = 0.15
) -> Layout:
    """Two classes that mix, on columns of unequal scales.

    `flanked` minority rows have a majority row `gap` away, and a farther one on the other side.
    """

    def layout(rng: Generator) -> tuple[Floats, Floats]:
        scales = rng.permutation(np.geomspace(1.5, 3 * columns - 3, columns))
        few = rng.normal(0.3, 0.7, (minority, columns)) * scales
        sides = gap * np.array([direction(rng, columns) for _ in range(flanked)])
        near, far = few[:flanked] + sides, few[:flanked] - rng.normal(1.7, 0.1, sides.shape) * sides
        others = rng.normal(size=(majority - 2 * flanked, columns)) * scales
        return few, np.vstack([near, far, others])

    return layout


def separated(minority: int, majority: int) -> Layout:
    """Two tight groups, far apart."""

    def layout(rng: Generator) -> tuple[Floats, Floats]:
        far = 10 * direction(rng, 2)
        return rng.uniform(-1, 1, (minority, 2)), far + rng.uniform(-1, 1, (majority, 2))

    return layout


def infiltrated(minority: int, majority: int, columns: int) -> Layout:
    """A compact minority inside a wide majority, with two majority rows at its heart."""

    def layout(rng: Generator) -> tuple[Floats, Floats]:
        scales = rng.permutation(np.geomspace(1.5, 3 * columns - 3, columns))
        spreads = np.r_[0.15, 0.15, np.linspace(0.5, 1.4, majority - 2)]
        many = rng.normal(size=(majority, columns)) * spreads[:, None]
        return rng.normal(0, 0.45, (minority, columns)) * scales, many * scales

    return layout


def diagonal(height: float) -> Layout:
    """Two majority groups at the ends of a cube's diagonal, with the minority above its middle.

    The groups are nearer each other than the minority from a `height` of 4.6. By the Manhattan
    distance that takes 7, and by Chebyshev's 2.
    """

    def layout(rng: Generator) -> tuple[Floats, Floats]:
        ends = np.tile([[1] * 7 + [0], [-1] * 7 + [0]], (3, 1))
        apex = np.r_[np.zeros(7), height]
        return apex + rng.uniform(-0.1, 0.1, (4, 8)), ends + rng.uniform(-0.1, 0.1, (6, 8))

    return layout
