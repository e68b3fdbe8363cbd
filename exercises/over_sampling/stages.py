"""Say which stage of an interpolation is at fault, where no known mistake fits its points.

On a tagged case a point shows the rows that it came from, even if they are no allowed pair.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from exercises.common.rows import Floats, Mask, distances
from exercises.over_sampling.pairs import Pairs

# One or two points may fall in a box by chance.
_FEWEST = 3
_MOST_TRIED = 12
_NEARLY_ALL = 0.9


def faulty_stage(variants: Sequence[Pairs]) -> str | None:
    """The slug of what is wrong with the points that fit no variant of one tagged case."""
    first = variants[0]
    is_new = first.trial.given.source < 0
    strays = is_new & np.all([variant.strays for variant in variants], axis=0)
    if strays.sum() < _FEWEST:
        return None
    couples = _minority_couples(first)
    beyond_the_minority = strays & ~couples.in_own_columns.any(axis=0)
    if beyond_the_minority.sum() >= _FEWEST:
        tried = first.points[beyond_the_minority][:_MOST_TRIED]
        found = sum(_comes_from_the_majority(point, first) for point in tried)
        return "majority-row-used" if 2 * found > len(tried) else "from-no-pair"
    if (strays & couples.strays).sum() >= _FEWEST:
        return "not-between-the-pair"
    # A point that several couples hold is as good as a copy, and shows neither.
    sure = strays & (couples.inside.sum(axis=0) == 1)
    used = couples.inside[:, sure].argmax(axis=0)
    ends = np.array([couples.starts[used], couples.partners[used]])
    allowed_starts = np.concatenate([variant.starts for variant in variants])
    if (~np.isin(ends, allowed_starts).any(axis=0)).sum() >= _FEWEST:
        return "start-not-allowed"
    is_near = _minority_neighbours(first)
    if (~is_near[ends[0], ends[1]] & ~is_near[ends[1], ends[0]]).sum() >= _FEWEST:
        return "partner-not-a-neighbour"
    return None


def _minority_couples(like: Pairs) -> Pairs:
    minority = np.flatnonzero(like.trial.args[1])
    starts, partners = minority[np.array(np.triu_indices(len(minority), 1))]
    return replace(like, starts=starts, partners=partners, boxes={})


def _minority_neighbours(like: Pairs) -> Mask:
    """By row of `X`: whether the second is among the first's `k` nearest minority rows."""
    minority = np.flatnonzero(like.trial.args[1])
    nearest = distances(like.X[minority]).argsort(axis=1)[:, : like.trial.expected["k"]]
    is_near = np.zeros((len(like.X), len(like.X)), dtype=bool)
    is_near[minority[:, None], minority[nearest]] = True
    return is_near


def _comes_from_the_majority(point: Floats, like: Pairs) -> bool:
    """Whether two rows of `X` are on the same side of the point in no column.

    Majority rows fill every column. A point that does not may lie in such a box, but by chance.
    """
    if (np.abs(point) > like.tolerance).mean() < _NEARLY_ALL:
        return False
    gaps = like.X - point
    sides = np.hstack([gaps > like.tolerance, gaps < -like.tolerance]).astype(np.float32)
    return not (sides @ sides.T).all()
