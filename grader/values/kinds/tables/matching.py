"""Tables match by label: the same columns and the same rows, each in any order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.values.comparing import Comparison, Difference, first_unpaired, group
from grader.values.kinds import numbers, sequences
from grader.values.kinds.shapes import as_items
from grader.values.labelled import Axis, Column, Labelled, as_table, objects
from grader.values.labels import is_missing, rank

# Rows are sorted on so many digits, so that rounding noise does not part two equal ones.
_SORTED_DIGITS = 6


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    wanted = as_table(expected)
    if wanted is None:
        return sequences.differ(given, list(expected), how)
    table = _as_series(given, wanted) if wanted.header is None else _as_frame(given)
    if table is None:
        return Difference("type", given, wanted)
    columns = [(0, 0)]
    if table.header is not None:
        groups = group(table.labels, wanted.labels)
        if groups.missing:
            return Difference(
                "missing", table, wanted, "column", [wanted.labels[j] for j in groups.missing]
            )
        if groups.extra:
            return Difference(
                "extra", table, wanted, "column", [table.labels[i] for i in groups.extra]
            )
        columns = [pair for places in groups.shared for pair in zip(*places, strict=True)]
    # A table is computed, not typed: its words are exact.
    return _Rows(table, wanted, columns, replace(how, typed=False)).differ()


def _as_series(given: Any, wanted: Labelled) -> Labelled | None:
    if (table := as_table(given)) is not None:
        return replace(table, header=None) if len(table.data) == 1 else None
    if isinstance(given, Mapping):
        return Labelled((Column(objects(list(given.values()))),), Axis.listing(list(given)))
    items = as_items(given)
    if items is None and len(wanted.row_axis) == 1:
        items = [given]
    if items is None:
        return None
    return Labelled((Column(objects(items)),), Axis.counting(range(len(items))), has_index=False)


def _as_frame(given: Any) -> Labelled | None:
    """A frame, a named Series for its one column, or a dict of columns."""
    if (table := as_table(given)) is not None:
        name = table.data[0].name if table.header is None else None
        if name is not None:
            return replace(table, header=Axis.listing([name]))
        return None if table.header is None else table
    if not isinstance(given, Mapping) or any(as_table(c) is not None for c in given.values()):
        return None
    columns = [as_items(column) for column in given.values()]
    data = tuple(Column(objects(column)) for column in columns if column is not None)
    if len(data) < len(columns) or len({len(column.array) for column in data}) != 1:
        return None
    return Labelled(data, Axis.counting(range(len(data[0].array))), Axis.listing(list(given)))


@dataclass(frozen=True)
class _Rows:
    """Two tables with the same columns. Pairs hold a given position, then an expected one."""

    given: Labelled
    expected: Labelled
    columns: list[tuple[int, int]]
    how: Comparison

    def differ(self) -> Difference | None:
        count = len(self.expected.row_axis)
        in_place = list(range(count))
        by_label = self.how.index and self.given.has_index and self.expected.has_index
        if not by_label and len(self.given.row_axis) != count:
            return self._found("size")
        if not by_label and self.how.index:
            return self._first_wrong_cell(in_place, in_place)
        if by_label:
            labels, wanted = self.given.row_axis.labels, self.expected.row_axis.labels
            groups = group(labels, wanted)
            if groups.missing:
                missing = [wanted[j] for j in groups.missing]
                return self._found("missing", labels=missing, rows=(None, groups.missing[0]))
            if groups.extra:
                extra = [labels[i] for i in groups.extra]
                return self._found("extra", labels=extra, rows=(groups.extra[0], None))
        alike = groups.shared if by_label else [(in_place, in_place)]
        pairs = sorted(
            (j, i) for found, places in alike for i, j in zip(found, places, strict=True)
        )
        rows = [i for _, i in pairs]
        cell = self._first_wrong_cell(rows, in_place)
        if cell and (difference := self._in_any_order(alike, cell)):
            return difference
        if self.how.ordered and (cell or rows != in_place):
            moved = next((j for j, i in pairs if i != j), cell.rows[1] if cell else None)
            return self._found("order", rows=(moved, moved))
        return None

    def _in_any_order(
        self, alike: list[tuple[list[int], list[int]]], cell: Difference
    ) -> Difference | None:
        """Rows that share a label, or have none, may still pair up otherwise than they stand."""
        single = sorted((places[0], found[0]) for found, places in alike if len(places) == 1)
        if len(single) == len(alike):
            return cell
        if wrong := self._first_wrong_cell([i for _, i in single], [j for j, _ in single]):
            return wrong
        for found, places in alike:
            if len(places) > 1:
                left = first_unpaired(self._sorted(found, 0), self._sorted(places, 1), self._same)
                if left:
                    return self._nearest(found, left[1])
        return None

    def _nearest(self, candidates: list[int], j: int) -> Difference:
        """An expected row has no partner: point at the cell that is off, if one row is near it."""
        others = range(len(self.expected.row_axis))
        for i in candidates:
            wrong = [pair for pair in self.columns if not self._same_cell(i, j, *pair)]
            if len(wrong) == 1 < len(self.columns):
                if not any(self._same(i, other) for other in others):
                    return self._found("cell", rows=(i, j), columns=wrong[0])
                break
        return self._found("unmatched", rows=(None, j))

    def _sorted(self, rows: list[int], side: int) -> list[int]:
        table = (self.given, self.expected)[side]
        columns = [table.data[pair[side]].cells for pair in self.columns]
        return sorted(rows, key=lambda row: [_rough_rank(cells[row]) for cells in columns])

    def _first_wrong_cell(self, rows: Sequence[int], wanted: Sequence[int]) -> Difference | None:
        found = []
        for column, other in self.columns:
            cells, expected = self.given.data[column].array, self.expected.data[other].array
            one_tolerance = self.expected.header is not None or not isinstance(
                self.how.within, Mapping
            )
            if one_tolerance and {cells.dtype.kind, expected.dtype.kind} <= set("biufc"):
                far = numbers.far_apart(cells[rows], expected[wanted], self._how(0, other))
                wrong = iter(np.flatnonzero(far).tolist())
            else:
                pairs = enumerate(zip(rows, wanted, strict=True))
                wrong = (n for n, (i, j) in pairs if not self._same_cell(i, j, column, other))
            if (first := next(wrong, None)) is not None:
                found.append((first, other, column))
        if not found:
            return None
        first, other, column = min(found)
        return self._found("cell", rows=(rows[first], wanted[first]), columns=(column, other))

    def _same(self, i: int, j: int) -> bool:
        return all(self._same_cell(i, j, *pair) for pair in self.columns)

    def _same_cell(self, i: int, j: int, column: int, other: int) -> bool:
        cell, wanted = self.given.data[column].cells[i], self.expected.data[other].cells[j]
        if type(cell) is type(wanted) is str:
            return cell == wanted
        if is_missing(wanted):
            return is_missing(cell)
        # A list in a cell is not the value that it holds.
        if self.given.has_index and (as_items(cell) is None) != (as_items(wanted) is None):
            return isinstance(wanted, set | frozenset) and not self.how.differ(cell, wanted)
        return not self._how(j, other).differ(cell, wanted)

    def _how(self, row: int, column: int) -> Comparison:
        if not isinstance(self.how.within, Mapping):
            return self.how
        label = self.expected.labels[row if self.expected.header is None else column]
        return self.how.at(label) if label in self.how.within else self.how

    def _found(self, what: Any, **details: Any) -> Difference:
        return Difference(what, self.given, self.expected, "row", **details)


def _rough_rank(cell: Any) -> tuple[int, Any]:
    if isinstance(cell, int | float) and abs(cell) < 2**63:
        return rank(float(f"{cell:.{_SORTED_DIGITS}g}"))
    return rank(cell)
