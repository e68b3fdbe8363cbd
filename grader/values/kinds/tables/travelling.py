"""A table on the wire: its axes and its columns, each with its dtype."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.channel import (
    MAX_CELLS,
    Node,
    Reader,
    Unsendable,
    WireError,
    Writer,
    checked_keys,
    count_cells,
)
from grader.values.kinds import arrays, sequences
from grader.values.kinds.keys import as_key
from grader.values.labelled import Axis, Column, Labelled, is_table, objects
from grader.values.labels import is_missing
from grader.values.standins import pandas_names

# pandas is only ever asked for a dtype of this list: other names make it read files or allocate.
_UNIT = r"(s|ms|us|ns)"
_SIMPLE = rf"(u?int|U?Int)(8|16|32|64)|[fF]loat(32|64)|float16|(datetime|timedelta)64\[{_UNIT}\]"
_DTYPE = re.compile(
    rf"{_SIMPLE}|complex(64|128)|bool|boolean|object|str|string|category|period\[[\w-]{{1,12}}\]"
    rf"|datetime64\[{_UNIT}, (?!dateutil)[\w/+:-]{{1,40}}\]"
    rf"|interval\[({_SIMPLE}), (left|right|both|neither)\]"
)
# What a column costs in memory, in items of a list.
_ITEMS_PER_COLUMN = 10
_CODED_ABOVE = 1000
_LONGEST_WORD = 200


def encode(value: Any, writer: Writer) -> Node:
    if not is_table(type(value)) and not writer.exact:
        is_numpy = isinstance(value.dtype, np.dtype)
        return (arrays if is_numpy else sequences).encode(value, writer)
    if writer.exact and not type(value).__module__.startswith(("pandas", "grader.")):
        raise Unsendable(type(value).__name__)
    if "Index" in pandas_names(type(value)):
        return ["index", _write_axis(Axis.of(value), writer)]
    if not is_table(type(value)):
        return ["pandas-array", _write_column(Column.of(value), writer)]
    if not isinstance(value, Labelled) and count_cells(value.shape) > MAX_CELLS:
        raise WireError("too large")
    table = Labelled.of(value)
    index = _write_axis(table.row_axis, writer)
    header = None if table.header is None else _write_axis(table.header, writer)
    return ["table", index, header, *(_write_column(column, writer) for column in table.data)]


def _write_axis(axis: Axis, writer: Writer) -> Node:
    if (span := axis.span) is not None:
        writer.count(cells=len(span))
        name = writer.write(as_key(axis.levels[0].name, writer))
        return ["range", span.start, span.stop, span.step, name]
    levels = [_write_column(_with_keys(level, writer), writer) for level in axis.levels]
    return ["levels", axis.is_multiple, axis.frequency if writer.exact else None, *levels]


def _with_keys(level: Column, writer: Writer) -> Column:
    if level.array.dtype != object:
        return level
    return replace(level, array=objects([as_key(label, writer) for label in level.cells]))


def _write_column(column: Column, writer: Writer) -> Node:
    writer.count(items=_ITEMS_PER_COLUMN)
    dtype = column.dtype
    if not _DTYPE.fullmatch(dtype):
        if writer.exact:
            raise Unsendable(f"dtype {dtype}")
        dtype = "object"
    if column.array.dtype == object:
        cells = _write_objects(column.cells, writer)
    else:
        cells = arrays.encode(column.array, writer)
    name = writer.write(as_key(column.name, writer))
    categories = column.categories and _write_column(column.categories, writer)
    return [cells, dtype, name, categories, column.ordered]


def _write_objects(cells: list[Any], writer: Writer) -> Node:
    """A long column of words goes as its distinct words, and a number for each cell."""
    if len(cells) <= _CODED_ABOVE or not all(map(_is_word, cells)):
        return sequences.encode(cells, writer)
    # NaN, None and NA are told apart by their types.
    keys = [cell if type(cell) is str else type(cell) for cell in cells]
    distinct = dict(zip(keys, cells, strict=True))
    codes = {key: code for code, key in enumerate(distinct)}
    words = sequences.encode(list(distinct.values()), writer)
    return ["coded", words, writer.write_buffer(np.array([codes[key] for key in keys]), "<i8")]


def _is_word(cell: Any) -> bool:
    return len(cell) <= _LONGEST_WORD if type(cell) is str else is_missing(cell)


def decode(node: Node, reader: Reader) -> Any:
    match node:
        case ["table", index, header, *columns]:
            table = _read_table(index, header, columns, reader)
        case ["labelled", ["list" | "packed", *_] as labels, ["array", *_] as array]:
            table = _from_format_1(list(reader.read(labels)), reader.read(array), reader)
        case ["index", axis] if reader.exact:
            return _read_axis(axis, reader).to_pandas()
        case ["pandas-array", column] if reader.exact:
            return _read_column(column, reader).to_pandas().array
        case _:
            raise WireError("not a message")
    return table.to_pandas() if reader.exact else table


def _read_table(index: Node, header: Node, columns: list[Node], reader: Reader) -> Labelled:
    rows = _read_axis(index, reader)
    names = None if header is None else _read_axis(header, reader)
    data = tuple(_read_column(column, reader) for column in columns)
    width = 1 if names is None else len(names)
    if len(data) != width or any(len(column.array) != len(rows) for column in data):
        raise WireError("not a table")
    return Labelled(data, rows, names)


def _read_axis(node: Node, reader: Reader) -> Axis:
    match node:
        case ["range", int(start), int(stop), int(step), name] if (
            max(abs(start), abs(stop), abs(step)) < 2**62
        ):
            reader.count(cells=len(range(start, stop, step)))
            return Axis.counting(range(start, stop, step), reader.read(name))
        case ["levels", bool(is_multiple), frequency, *nodes] if nodes:
            levels = tuple(_read_column(level, reader) for level in nodes)
            axis = Axis(levels, is_multiple, frequency=frequency if reader.exact else None)
            if len(levels) > 1 or levels[0].array.dtype == object:
                checked_keys(axis.labels)
            return axis
    raise WireError("not an index")


def _read_column(node: Node, reader: Reader, may_have_categories: bool = True) -> Column:
    reader.count(items=_ITEMS_PER_COLUMN)
    match node:
        case [cells, str(dtype), name, categories, bool(ordered)] if _DTYPE.fullmatch(dtype):
            array = _read_cells(cells, reader)
            if array.ndim == 1 and (may_have_categories or not categories):
                name = checked_keys([reader.read(name)])[0]
                listed = _read_column(categories, reader, False) if categories else None
                return Column(array, dtype, name, listed, ordered)
    raise WireError("not a column")


def _read_cells(node: Node, reader: Reader) -> NDArray[Any]:
    match node:
        case ["array", str(dtype), *shape]:
            return reader.read_buffer(dtype, shape)
        case ["list" | "packed", *_]:
            return objects(reader.read(node))
        case ["coded", ["list", *_] as listed, ["array", "<i8", count]]:
            words = reader.read(listed)
            # A short reply could otherwise hold one large value a million times.
            if all(map(_is_word, words)):
                return objects(words).take(reader.read_buffer("<i8", [count]))
    raise WireError("not a column")


def _from_format_1(labels: list[Any], array: NDArray[Any], reader: Reader) -> Labelled:
    """A key of format 1 holds numbers alone, with a Series' index or a frame's column names."""
    if array.ndim > 2 or len(labels) != array.shape[-1]:
        raise WireError("not a table")
    axis = Axis.listing(checked_keys(labels))
    if array.ndim == 1:
        return Labelled((Column(array, array.dtype.name),), axis)
    reader.count(items=_ITEMS_PER_COLUMN * len(labels))
    data = tuple(Column(column, array.dtype.name) for column in array.T)
    return Labelled(data, Axis.counting(range(len(array))), axis, has_index=False)
