"""A table as the Python that builds it."""

from typing import Any

from grader.values.kinds.arrays import plain_cells
from grader.values.labelled import Axis, Column, Labelled, is_table
from grader.values.printing import WHOLE, Printer
from grader.values.standins import pandas_names

# The dtypes that pandas gives by itself to a list of such values.
_INFERRED = ("int64", "float64", "bool")
_ONE_LINE = 60


def show(value: Any, printer: Printer) -> str:
    printer.modules.add("pandas")
    if "Index" in pandas_names(type(value)):
        return _index(Axis.of(value), printer)
    if not is_table(type(value)):
        return _typed("pd.array", Column.of(value), printer)
    table = Labelled.of(value)
    rows, header = table.row_axis, table.header
    if not printer.whole and max(len(rows), 1) * max(len(table.data), 1) > WHOLE:
        return repr(table)
    has_default_index = rows.span == range(len(rows)) and rows.levels[0].name is None
    index = "" if has_default_index else f".set_axis({_index(rows, printer)})"
    if header is None:
        return _typed("pd.Series", table.data[0], printer, named=True) + index
    if not table.data:
        return f"pd.DataFrame(index={_index(rows, printer)}, columns={_index(header, printer)})"
    labels = header.labels
    is_plain = _is_inferred(header.levels[0]) and not header.is_multiple
    by_name = is_plain and header.levels[0].name is None and len(set(labels)) == len(labels)
    names = labels if by_name else range(len(labels))
    columns = [
        f"{printer.afresh(name)}: {_column(column, printer)}"
        for name, column in zip(names, table.data, strict=True)
    ]
    renamed = "" if by_name else f".set_axis({_index(header, printer)}, axis=1)"
    inside = ", ".join(columns)
    if len(inside) > _ONE_LINE and printer.style != "result":
        inside = "".join(f"\n    {column}," for column in columns) + "\n"
    return f"pd.DataFrame({{{inside}}}){index}{renamed}"


def _is_inferred(column: Column) -> bool:
    has_text = column.dtype == "str" and any(isinstance(cell, str) for cell in column.cells)
    return has_text or (column.dtype in _INFERRED and len(column.array) > 0)


def _column(column: Column, printer: Printer) -> str:
    if _is_inferred(column):
        return printer.afresh(column.cells)
    return _typed("pd.Series", column, printer)


def _typed(maker: str, column: Column, printer: Printer, named: bool = False) -> str:
    arguments = [printer.afresh(plain_cells(column.array))]
    if column.categories:
        categories = _level(column.categories, printer)
        arguments.append(f"dtype=pd.CategoricalDtype({categories}, ordered={column.ordered})")
    elif maker == "pd.array" or not _is_inferred(column):
        arguments.append(f"dtype={column.dtype!r}")
    if named and column.name is not None:
        arguments.append(f"name={printer.afresh(column.name)}")
    if maker == "pd.Index" and any(isinstance(cell, tuple) for cell in column.cells):
        arguments.append("tupleize_cols=False")
    return f"{maker}({', '.join(arguments)})"


def _level(level: Column, printer: Printer) -> str:
    return _typed("pd.Index", level, printer, named=True)


def _index(axis: Axis, printer: Printer) -> str:
    if (span := axis.span) is not None:
        name = axis.levels[0].name
        named = "" if name is None else f", name={printer.afresh(name)}"
        return f"pd.RangeIndex({span.start}, {span.stop}, {span.step}{named})"
    levels = ", ".join(_level(level, printer) for level in axis.levels)
    if axis.is_multiple:
        return f"pd.MultiIndex.from_arrays([{levels}])"
    if axis.frequency:
        sort = "Timedelta" if axis.levels[0].dtype.startswith("timedelta") else "Datetime"
        return f"pd.{sort}Index({levels}, freq={axis.frequency!r})"
    return levels
