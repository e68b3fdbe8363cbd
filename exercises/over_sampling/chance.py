"""Tell a biased draw from bad luck, with a stated risk of taking one for the other."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from exercises.common.rows import Floats, Ints

# The chance that one statistical rule fails a right answer. An answer meets five at most.
RISK = 2.5e-10


@dataclass(frozen=True, eq=False)
class Imbalance:
    """Some outcomes, which came up `seen` times where about `expected` were due."""

    members: Ints
    seen: int
    expected: int


def surprise(seen: ArrayLike, expected: ArrayLike, draws: ArrayLike, slack: ArrayLike) -> Floats:
    """Chernoff's exponent: chance strays this far, on this side, with probability ≤ exp(-it).

    The bound holds for any sum of independent draws, alike or not, and for draws without
    replacement. The count is first moved by up to `slack` towards what is expected.
    """
    total = np.maximum(draws, 1)
    due = np.clip(expected, 1e-9, total - 1e-9)
    gap = np.subtract(seen, due)
    hits = due + np.sign(gap) * np.maximum(np.abs(gap) - slack, 0)
    hits = np.clip(hits, 1e-9, total - 1e-9)
    misses = total - hits
    return np.asarray(hits * np.log(hits / due) + misses * np.log(misses / (total - due)))


def most_surprising(surprises: Floats, risk: float) -> int | None:
    """The flat index of the worst, if chance makes any that bad with probability under `risk`."""
    if surprises.size and surprises.max() > np.log(2 * surprises.size / risk):
        return int(surprises.argmax())
    return None


def imbalance(
    seen: Ints, expected: ArrayLike, slack: ArrayLike, orders: Sequence[ArrayLike], risk: float
) -> Imbalance | None:
    """Test each outcome alone, then all those that come first in each order, however many."""
    table = np.column_stack([seen, expected, slack])
    ranked = np.argsort(np.array(orders), kind="stable")
    counts, due, leeway = np.vstack([table, *table[ranked[:, :-1]].cumsum(axis=1)]).T
    worst = most_surprising(surprise(counts, due, seen.sum(), leeway + 1), risk)
    if worst is None:
        return None
    group = np.array([worst])
    if worst >= len(seen):
        order, last = divmod(worst - len(seen), len(seen) - 1)
        group = min(np.split(ranked[order], [last + 1]), key=len)
    return Imbalance(group, int(seen[group].sum()), round(table[group, 1].sum()))
