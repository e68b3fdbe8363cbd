"""Exact tests that a subset was drawn uniformly from ordered rows."""

from functools import lru_cache

import numpy as np

from exercises.common.rows import Floats, Ints, Mask

# For each tail of each test. An answer takes about a hundred of them.
_RISK = 1e-11
_CUTS = (0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98)


def lopsided_cut(kept: Mask) -> tuple[int, int] | None:
    """A number of leading rows, and how many of them were kept, if chance cannot explain that."""
    total, drawn = len(kept), int(kept.sum())
    for cut in (round(share * total) for share in _CUTS):
        low, high = _hypergeometric_range(total, cut, drawn)
        if not low <= (count := int(kept[:cut].sum())) <= high:
            return cut, count
    return None


def odd_adjacency(kept: Mask) -> int | None:
    """How many kept rows follow a kept row, if chance cannot explain that number."""
    total, drawn = len(kept), int(kept.sum())
    # Wald and Wolfowitz's count of runs, which is hypergeometric too.
    low, high = _hypergeometric_range(total, drawn - 1, drawn)
    pairs = int((kept[1:] & kept[:-1]).sum())
    return None if low <= pairs <= high else pairs


@lru_cache(maxsize=256)
def _hypergeometric_range(total: int, marked: int, drawn: int) -> tuple[int, int]:
    """The counts of marked rows in a draw that leave at most `_RISK` in each tail."""
    log_factorial = np.r_[0, np.log(np.arange(1, total + 1)).cumsum()]

    def log_choose(n: int, k: Ints | int) -> Floats:
        return np.asarray(log_factorial[n] - log_factorial[k] - log_factorial[n - k])

    counts = np.arange(max(0, drawn + marked - total), min(marked, drawn) + 1)
    ways = log_choose(marked, counts) + log_choose(total - marked, drawn - counts)
    chances = np.exp(ways - log_choose(total, drawn))
    likely = counts[(chances.cumsum() > _RISK) & (chances[::-1].cumsum()[::-1] > _RISK)]
    return int(likely[0]), int(likely[-1])
