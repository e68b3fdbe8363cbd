"""The three real data sets, lightly disguised and split."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.random import Generator

from exercises.common.rows import Floats, Ints

NAMES = ("abalone9-18", "yeast3", "winequality-red-4")
FILES = (*(f"data/{name}.csv" for name in NAMES), "data/CREDITS.md")
SPLITS = 5
_TEST_SHARE = 0.3


def load(name: str) -> tuple[Floats, Ints]:
    file = Path(__file__).parent.parent / "data" / f"{name}.csv"
    table = np.loadtxt(file, delimiter=",", skiprows=1, encoding="utf-8")
    return table[:, :-1], table[:, -1].astype(np.int64)


def disguised(rng: Generator, X: Floats, y: Ints) -> tuple[Floats, Ints]:
    """Rows and columns shuffled, and units changed a little: standardising undoes the latter.

    An answer then cannot look a row up among those of an earlier call.
    """
    rows, columns = rng.permutation(len(y)), rng.permutation(X.shape[1])
    return X[rows][:, columns] * rng.uniform(0.9, 1.1, len(columns)), y[rows]


def splits(rng: Generator) -> Iterator[tuple[Floats, Ints, Floats]]:
    """`(X_train, y_train, X_test)`: `SPLITS` stratified splits of each data set in turn."""
    for name in NAMES:
        data = load(name)
        for _ in range(SPLITS):
            yield split(rng, *data, np.rint(_TEST_SHARE * np.bincount(data[1])).astype(int))


def split(rng: Generator, X: Floats, y: Ints, sizes: Iterable[int]) -> tuple[Floats, Ints, Floats]:
    """`sizes` are the numbers of test rows of class 0 and of class 1."""
    X, y = disguised(rng, X, y)
    test = np.zeros(len(y), dtype=bool)
    for label, size in enumerate(sizes):
        test[rng.choice(np.flatnonzero(y == label), size, replace=False)] = True
    return X[~test], y[~test], X[test]
