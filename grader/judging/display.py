"""Write values the way a student would type them, tables as tables, and never at great length."""

from typing import Any

from grader.text import Text, verbatim
from grader.values import show
from grader.values.comparing import Difference
from grader.values.grids import Grid, grid_of
from grader.values.labelled import Labelled, as_table

_LONGEST = 1500
_MARKED = Text(fr="{before}**{cell}**{after}", en="{before}**{cell}**{after}")


def show_value(value: Any, exact: bool = False) -> str:
    """With `exact` it can be pasted, unless it is too large to print."""
    shown = show(value, "call" if exact else "result")
    return shown if len(shown) <= _LONGEST else shown[:_LONGEST] + "…"


def show_result(value: Any) -> Text:
    table = as_table(value)
    return verbatim(show_value(value)) if table is None else _as_text(grid_of(table))


def show_sides(given: Any, expected: Any, difference: Difference | None) -> tuple[Text, Text]:
    """Both values. Where they differ inside a table, that table, with the place marked."""
    if difference is None or not isinstance(difference.expected, Labelled):
        return show_result(given), show_result(expected)
    wanted = _as_text(grid_of(difference.expected, difference.rows[1], difference.columns[1]))
    if not difference.path and as_table(given) is None:
        return show_result(given), wanted
    if not isinstance(difference.given, Labelled):
        return show_result(difference.given), wanted
    return _as_text(grid_of(difference.given, difference.rows[0], difference.columns[0])), wanted


def _as_text(grid: Grid) -> Text:
    widths = [max(map(len, column)) for column in zip(*grid.rows, strict=True)]
    lines = [
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip()
        for row in grid.rows
    ]
    text = "\n".join([*filter(None, lines), grid.summary])
    if grid.marked is None:
        return verbatim(text)
    before, cell, after = text.partition(grid.marked)
    return _MARKED.fill(before=before, cell=cell, after=after)
