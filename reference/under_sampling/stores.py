"""List the stores that each way of condensing can end with, one mask over the rows for each."""

import numpy as np

from reference.common.arrays import Floats, Ints, Mask


def covering(distances: Floats, y: Ints) -> Mask:
    """At [i, j], whether majority row j is nearer to majority row i than any minority row is."""
    nearer = distances < distances[:, y == 1].min(axis=1, keepdims=True)
    return np.asarray(nearer & (y == 0) & (y == 0)[:, None])


def first_stores(y: Ints) -> Mask:
    return np.asarray(np.eye(len(y), dtype=bool)[y == 0] | (y == 1))


def in_any_order(covers: Mask, y: Ints) -> Mask:
    """Grow every store by every row that it misclassifies. A store is the bits of an int64."""
    rows = np.flatnonzero(y == 0)
    bits = 1 << np.arange(len(y), dtype=np.int64)
    blockers = (covers @ bits | bits)[rows]
    stores, finished = np.array([bits[y == 1].sum()]), []
    while len(stores):
        misclassified = stores[:, None] & blockers == 0
        finished.append(stores[~misclassified.any(axis=1)])
        stores = np.unique((stores[:, None] | bits[rows])[misclassified])
    return np.asarray(np.concatenate(finished)[:, None] & bits > 0)


def all_at_once(covers: Mask, y: Ints) -> Mask:
    """Every row is classified against the first store."""
    return np.asarray(~covers.T[y == 0])


def as_the_library(covers: Mask, y: Ints) -> Mask:
    """`CondensedNearestNeighbour`, which skips a row when its rank in its class is a stored index.

    It also skips those that its store classifies well, which changes nothing.
    """
    stores = first_stores(y)
    for rank, row in enumerate(np.flatnonzero(y == 0)):
        skipped = stores[:, rank] & (y[rank] == 0)
        stores[:, row] |= ~skipped & ~(stores & covers[row]).any(axis=1)
    return stores


def by_three_neighbours(distances: Floats, y: Ints, library: bool) -> Mask:
    """In row order, with a vote of three. The library may also store its first row twice."""
    copies = first_stores(y).astype(np.int64)
    for rank, row in enumerate(np.flatnonzero(y == 0)):
        order = np.roll(distances[row].argsort(), 1)
        votes = np.diff(copies[:, order].cumsum(axis=1).clip(max=3), prepend=0)
        skipped = (copies[:, rank] > 0) & (y[rank] == 0) if library else copies[:, row] > 0
        copies[:, row] += ~skipped & (votes @ y[order] >= 2)
    return np.asarray(copies > 0)
