"""The data on which over-samplers are called. The large cases, for statistics, come last.

They stop near 1,400 rows and 30 columns: a right answer may hold the differences of all pairs.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.random import Generator

from exercises.common.rows import Floats, Ints, distances

Case: TypeAlias = tuple[Any, ...]
# The numbers of minority and of majority rows in a group that lies apart from all others.
Island: TypeAlias = tuple[int, int]
# Minority rows, majority rows and ratio. Three new points show a given fault only now and then, so
# there are several. The lower ratio sets the formulas for the count apart.
_SMALL = [*[(3, 7, 0.9)] * 3, *[(4, 8, 0.9)] * 6, *[(5, 9, 0.9)] * 5, *[(4, 10, 0.55)] * 3]
_MOST_SMALL_ROWS = max(minority + majority for minority, majority, _ in _SMALL)


def random_over_sample_cases(rng: Generator) -> Iterator[Case]:
    yield *_tiny(rng), 0.8, _seed(rng)
    yield *_mostly_safe(rng), 0.5, _seed(rng)
    # So few minority rows have enough copies each to show that two of them get half their share.
    yield *_overlapping(rng, 11, 2460, columns=3), 0.9, _seed(rng)


def smote_cases(rng: Generator) -> Iterator[Case]:
    yield *_tiny(rng), 0.8, 2, _seed(rng)
    yield *_mostly_safe(rng), 0.5, 7, _seed(rng)
    yield *_overlapping(rng, 24, 130), 0.75, 2, _seed(rng)
    # k divides the 15 minority rows: where one counter picks both, a start keeps to one partner.
    islands = [(1, 0), (2, 0), (2, 2), (1, 1), (1, 2), (1, 3), (1, 0), (1, 0), (1, 0)]
    yield *_tagged(rng, 4, islands, 1129), 0.9, 3, _seed(rng)


def borderline_smote_cases(rng: Generator) -> Iterator[Case]:
    yield *_with_a_close_vote(_tiny, rng), 0.8, 2, 3, _seed(rng)
    yield *_with_a_close_vote(_mostly_safe, rng), 0.5, 7, 3, _seed(rng)
    yield *_overlapping(rng, 24, 130), 0.75, 2, 5, _seed(rng)
    # Every count of majority votes around the threshold, and around unanimity.
    islands = [(1, 8), (8, 9), (1, 2), (1, 7), (1, 16)]
    # Retained points have the fewest votes or nearly the most, which shows a weighted draw.
    islands += [(3, 13), (2, 14), (1, 14), (1, 14)]
    # The count leaves a long remainder over 16 starts and over 17, so a hoarded one shows.
    yield *_tagged(rng, 8, islands, 1427), 0.98, 4, 15, _seed(rng)


def safe_level_smote_cases(rng: Generator) -> Iterator[Case]:
    yield *_tiny(rng), 2, _seed(rng)
    yield *_mostly_safe(rng), 4, _seed(rng)
    yield *_overlapping(rng, 40, 100), 5, _seed(rng)
    # A start yields k points at most. A small k shows a neighbour that is never used, and a large
    # one gives enough points to show a bias.
    yield *_tagged(rng, 5, [(1, 2), (3, 3), (1, 1), *[(1, 4)] * 34], 145), 4, _seed(rng)
    # Starts that yield few points show partners that are taken in order rather than drawn.
    yield *_tagged(rng, 9, [(6, 3)] * 5, 45), 8, _seed(rng)
    yield *_tagged(rng, 16, [(1, 9), *[(2, 14)] * 15, (1, 15)], 240), 15, _seed(rng)


def adasyn_cases(rng: Generator) -> Iterator[Case]:
    yield *_tiny(rng), 0.8, 2, _seed(rng)
    yield *_mostly_safe(rng), 0.5, 7, _seed(rng)
    # One set in several orders shows whether the number of new points is itself drawn.
    X, y = _overlapping(rng, 24, 130)
    for _ in range(4):
        order = rng.permutation(len(y))
        yield X[order], y[order], 0.75, 2, _seed(rng)
    # With this k, one neighbour too many is not the usual five. The island of 5 tells them apart.
    islands = [(1, 2), (3, 3), (2, 4), (1, 1), (1, 1), (4, 1), (5, 1), (1, 4), (1, 6)]
    X, y = _tagged(rng, 4, islands, 1130)
    # Some minority rows lead, so votes wrongly counted around the first rows are not all equal.
    order = np.argsort((y == 0) | (y.cumsum() > 7), kind="stable")
    yield X[order], y[order], 0.9, 3, _seed(rng)


def small_cases(*, has_ratio: bool = True, **sizes: int) -> Callable[[Generator], Iterator[Case]]:
    """A dozen rows in the plane, with these numbers of neighbours before `seed`."""

    def cases(rng: Generator) -> Iterator[Case]:
        for minority, majority, ratio in _SMALL:
            rare, common = rng.normal(4, 1.3, (minority, 2)), rng.normal(5.5, 1.8, (majority, 2))
            settings = [ratio, *sizes.values()] if has_ratio else sizes.values()
            yield *_shuffled(rng, rare.round(1), common.round(1)), *settings, _seed(rng)

    return cases


def is_small(X: Floats) -> bool:
    return len(X) <= _MOST_SMALL_ROWS


def is_tagged(X: Floats, y: Ints) -> bool:
    """Whether each minority row has a column of its own."""
    return bool(X.shape[1] > y.sum())


def has_equal_rows(X: Floats, *_: Any) -> bool:
    return len({row.tobytes() for row in X + 0.0}) < len(X)


def _tiny(rng: Generator) -> tuple[Floats, Ints]:
    return _flat(rng, [(3, 0), (2, 2), (2, 3), (1, 3)], 22)


def _mostly_safe(rng: Generator) -> tuple[Floats, Ints]:
    """Many minority rows for few new ones, which sets the formulas for the count far apart."""
    return _flat(rng, [(2, 2), (1, 3), (8, 0), (8, 0), (8, 0)], 80)


def _with_a_close_vote(
    layout: Callable[[Generator], tuple[Floats, Ints]], rng: Generator
) -> tuple[Floats, Ints]:
    """Some minority row's two nearest neighbours disagree.

    Without one, a vote that is one neighbour short may retain no row, and crash unexplained.
    """
    while True:
        X, y = layout(rng)
        two_nearest = distances(X)[y == 1].argsort(axis=1)[:, :2]
        if (y[two_nearest].sum(axis=1) == 1).any():
            return X, y


def _flat(rng: Generator, islands: Sequence[Island], majority: int) -> tuple[Floats, Ints]:
    """Islands on a grid in the plane, whose other cells hold the rest of the majority.

    An island is a rough ring, so that its points stay apart in a picture.
    """
    heights = (2.0, 5.0) if len(islands) < 5 else (2.0, 5.0, 8.0)
    cells = rng.permutation([(x, y) for x in (2.0, 5.0, 8.0) for y in heights])
    rare, common = [], []
    for cell, (members, guards) in zip(cells, islands, strict=False):
        size = members + guards
        angles = 2 * np.pi * (rng.random() + (rng.permutation(size) + rng.random(size) / 2) / size)
        ring = np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.5, 0.72, (size, 1))
        rare.append(cell + ring[:members])
        common.append(cell + ring[members:])
    homes = rng.choice(cells[len(islands) :], majority - sum(map(len, common)))
    common.append(homes + rng.uniform(-0.8, 0.8, homes.shape))
    return _shuffled(rng, np.vstack(rare).round(2), np.vstack(common).round(2))


def _overlapping(
    rng: Generator, minority: int, majority: int, columns: int = 8
) -> tuple[Floats, Ints]:
    """Two clouds on columns of unequal scales, where another distance finds other neighbours."""
    scales = rng.permutation(np.geomspace(3, 9, columns))
    rows = rng.normal(size=(minority + majority, columns))
    rows[:minority] += 0.3
    rows = (rows * scales + rng.uniform(-5, 5, columns)).round(3)
    return _shuffled(rng, rows[:minority], rows[minority:])


def _tagged(
    rng: Generator, core: int, islands: Sequence[Island], majority: int
) -> tuple[Floats, Ints]:
    """A core of minority rows, and islands around it, each along an axis of its own.

    After the first two columns, each minority row has a column in which the others are zero, so a
    new point shows which two rows it came from. An island looks to the core for its neighbours,
    and the core does not look back: that tells a start from its partner.
    """
    minority = core + sum(members for members, _ in islands)
    width = 2 + minority + sum(members > 1 for members, _ in islands)
    axes = iter(np.eye(width)[2:])
    plane = np.eye(2, width)

    def group(centre: Floats, members: int, spread: float) -> Floats:
        tags = [next(axes) * rng.uniform(spread, 2 * spread) for _ in range(members)]
        return np.asarray(centre + tags + rng.uniform(-spread, spread, (members, 2)) @ plane)

    rare, common = [], []
    for number, (members, guards) in enumerate(islands):
        axis = next(axes)
        centre = axis * rng.uniform(6, 9) + rng.uniform(-2, 2, 2) @ plane
        rare.append(group(centre, members, 0.2) if members > 1 else centre[None])
        outwards = rng.uniform(1.5, 2.5, (guards, 1)) * axis
        # Scattered over all the columns, a guard is still near, but not by the Manhattan distance.
        scatter = 3.3 / width**0.5 if number % 2 else 0.1
        common.append(centre + outwards + rng.normal(0, scatter, (guards, width)))
    rare.insert(1, group(np.zeros(width), core, 0.7))
    far = rng.normal(size=(majority - sum(map(len, common)), width))
    far[:, 2] -= 25
    return _shuffled(rng, np.vstack(rare).round(3), np.vstack([*common, far]).round(3))


def _shuffled(rng: Generator, rare: Floats, common: Floats) -> tuple[Floats, Ints]:
    """The first and the last minority rows stay so: they are those that a loop's bounds miss."""
    y = rng.permutation(np.repeat([1, 0], [len(rare), len(common)]))
    X = np.empty((len(y), rare.shape[1]))
    X[y == 1] = np.vstack([rare[:1], rng.permutation(rare[1:-1]), rare[-1:]])
    X[y == 0] = rng.permutation(common)
    return X, y


def _seed(rng: Generator) -> int:
    return int(rng.integers(2**31))
