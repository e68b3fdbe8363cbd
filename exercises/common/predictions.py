"""True and predicted labels that fill a confusion matrix in every way that matters."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from grader.author import Edge, Text

Labels = NDArray[np.int64]

_EMPTY_CELL = Text(
    fr="une case de la matrice de confusion est vide", en="a cell of the confusion matrix is empty"
)


def edge_if_a_cell_is_empty(case: tuple[Any, ...]) -> tuple[Any, ...] | Edge:
    """For a case that starts with `y_true` and `y_pred`."""
    filled_cells = set(zip(case[0], case[1], strict=True))
    return case if len(filled_cells) == 4 else Edge(case, _EMPTY_CELL)


def predictions(rng: Generator) -> Iterator[tuple[Labels, Labels]]:
    """`y_true` always holds both classes; `y_pred` may hold one."""
    tables = [
        (1, 2, 3, 4),
        (3, 1, 0, 5),
        (0, 2, 1, 4),
        (2, 0, 1, 5),
        (0, 3, 0, 5),
        (2, 0, 4, 0),
        (2, 0, 0, 5),
        (0, 2, 5, 0),
        tuple(rng.integers([3, 9, 1, 25], [9, 15, 3, 35])),
        # 15 / 22 * 22 is below 15 in floats: a count that is rebuilt from a rate loses one.
        (15, 7, 7, 15),
        (9, 6, 5, 24),
        tuple(rng.integers([10, 3, 20, 260], [20, 10, 40, 300])),
        # No count fits in a byte.
        tuple(rng.integers([256, 256, 256, 400], [280, 280, 280, 440])),
    ]
    for table in tables:
        pairs = rng.permutation(np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], table, axis=0))
        yield pairs[:, 0], pairs[:, 1]
