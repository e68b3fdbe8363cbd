"""What a page can show beside its text: plots, tables and images."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from grader.text import Text

# Points: background (small, grey), primary and secondary (two colours and shapes), added, removed
# (hollow), faulty (crossed, on top) and missing (framed, on top). Curves: line and dashed.
Style: TypeAlias = Literal[
    "background", "primary", "secondary", "added", "removed", "faulty", "missing", "line", "dashed"
]


@dataclass(frozen=True)
class Series:
    style: Style
    label: Text
    x: tuple[float, ...]
    y: tuple[float, ...]


@dataclass(frozen=True)
class PointName:
    text: str
    x: float
    y: float


@dataclass(frozen=True)
class Plot:
    """Points and curves in the plane. With `equal_axes`, distances on the page are true."""

    title: Text
    x_label: Text | None = None
    y_label: Text | None = None
    equal_axes: bool = False
    series: tuple[Series, ...] = ()
    names: tuple[PointName, ...] = ()

    def add(self, style: Style, label: Text, points: ArrayLike) -> "Plot":
        """The same plot with one more series, from rows of `(x, y)`. An empty one is left out."""
        rows = np.asarray(points, dtype=float).reshape(-1, 2)
        x, y = rows[np.isfinite(rows).all(axis=1)].T.tolist()
        series = (Series(style, label, tuple(x), tuple(y)),) if x else ()
        return replace(self, series=self.series + series)

    def name(self, names: Iterable[str | int], points: ArrayLike) -> "Plot":
        """The same plot with a short name beside each point, such as the row that a text cites."""
        rows = np.asarray(points, dtype=float).reshape(-1, 2)
        named = (
            PointName(str(name), *row.tolist())
            for name, row in zip(names, rows, strict=True)
            if np.isfinite(row).all()
        )
        return replace(self, names=(*self.names, *named))


@dataclass(frozen=True)
class Table:
    """A small table. The first row and the first column are headers."""

    title: Text
    rows: tuple[tuple[Text | str | int | float, ...], ...]


@dataclass(frozen=True)
class Image:
    """A picture that a student drew or pasted. It is untrusted: show it in an `<img>` alone."""

    media_type: str
    content: bytes
