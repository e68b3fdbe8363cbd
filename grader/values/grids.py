"""A table laid out to be read: its labels, and a window of its cells around one of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.values import show
from grader.values.labelled import Axis, Labelled
from grader.values.labels import is_missing
from grader.values.standins import Interval, Period

_MARK = "→ "
_MOST_ROWS = 10
_MOST_COLUMNS = 6
_WIDEST_CELL = 22
_GAP = "…"


@dataclass(frozen=True)
class Grid:
    """The first row and the first column hold the labels. `marked` is the text of one cell."""

    rows: list[list[str]]
    summary: str
    marked: str | None


def grid_of(table: Labelled, row: int | None = None, column: int | None = None) -> Grid:
    """Marks the cell at these positions, or the label of a row or of a column given alone."""
    rows = _window(len(table.row_axis), row, _MOST_ROWS)
    columns = _window(len(table.data), column, _MOST_COLUMNS)
    names = [table.data[0].name] if table.header is None else table.header.labels

    def cell(i: int | None, j: int | None) -> str:
        return _GAP if i is None or j is None else cell_text(table.data[j].array[i])

    header = [_GAP if j is None else _label(names[j]) for j in columns]
    lines = [[_corner(table.row_axis), *header]]
    for i in rows:
        label = _GAP if i is None else cell_text(table.row_axis.labels[i])
        lines.append([label, *(cell(i, j) for j in columns)])
    marked = None
    if (row, column) != (None, None):
        line = lines[0 if row is None else rows.index(row) + 1]
        place = 0 if column is None else columns.index(column) + 1
        line[place] = marked = _MARK + line[place]
    return Grid(lines, repr(table), marked)


def cell_text(value: Any) -> str:
    """As pandas prints it. A string is quoted where it could be taken for something else."""
    text = _text(value)
    return text if len(text) <= _WIDEST_CELL else text[: _WIDEST_CELL - 1] + _GAP


def _text(value: Any) -> str:
    if isinstance(value, str):
        is_word = value[:1].isalpha() and value == value.strip() and value.isprintable()
        is_clear = is_word and value.lower() not in ("nan", "nat", "none", "true", "false", "inf")
        return value if is_clear else repr(value[:_WIDEST_CELL])
    if value is not None and is_missing(value):
        return "NaT" if isinstance(value, np.datetime64 | np.timedelta64) else "NaN"
    if isinstance(value, np.datetime64):
        return str(np.datetime_as_string(value, unit="auto")).replace("T", " ")
    if isinstance(value, np.timedelta64):
        return str(value.astype("m8[us]").item())
    if isinstance(value, Interval):
        opening = "[" if value.closed in ("left", "both") else "("
        closing = "]" if value.closed in ("right", "both") else ")"
        return f"{opening}{_text(value.left)}, {_text(value.right)}{closing}"
    if isinstance(value, tuple):
        return f"({', '.join(map(_text, value[:_MOST_COLUMNS]))})"
    return str(value) if isinstance(value, Period) or hasattr(value, "isoformat") else show(value)


def _window(count: int, centre: int | None, most: int) -> list[int | None]:
    """The positions to show, with None for each run of those left out."""
    start = max(min((centre or 0) - most // 2, count - most), 0)
    stop = min(start + most, count)
    return [*([None] if start else []), *range(start, stop), *([None] if stop < count else [])]


def _label(name: Any) -> str:
    return "" if name is None else cell_text(name)


def _corner(axis: Axis) -> str:
    names = [_label(level.name) for level in axis.levels[:_MOST_COLUMNS]]
    return ", ".join(names) if any(names) else ""
