"""Lists and tuples, compared by position. As a result, any other iterable becomes a list."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.channel import (
    MAX_CELLS,
    MAX_DEPTH,
    MAX_ITEMS,
    Node,
    Reader,
    WireError,
    Writer,
    count_cells,
)
from grader.values.comparing import Comparison, Difference
from grader.values.kinds import numbers
from grader.values.kinds.shapes import as_grid, as_items, has_axes
from grader.values.printing import WHOLE, Printer

TAGS: tuple[str, ...] = ("list", "tuple", "packed", "range", "deque")
_PACKED_ABOVE = 64
_SHOWN_OF_MANY = 3
_NUMBER_TYPES: dict[str, set[type]] = {
    "|b1": {bool, np.bool_},
    "<i8": {int, np.int64, np.int32},
    "<f8": {float, np.float64, np.float32},
}


def holds(cls: type) -> bool:
    return issubclass(cls, Iterable)


def encode(value: Any, writer: Writer) -> Node:
    writer.require(value, list, tuple, range, deque)
    if writer.exact and isinstance(value, range):
        return ["range", *map(writer.write, (value.start, value.stop, value.step))]
    if writer.exact and isinstance(value, deque):
        return ["deque", encode(list(value), writer), value.maxlen]
    items = list(islice(value, MAX_ITEMS + 1))
    tag = "tuple" if isinstance(value, tuple) else "list"
    if len(items) > _PACKED_ABOVE and writer.depth < MAX_DEPTH and (packed := _pack(items)):
        item_tag, array = packed
        writer.count(items=len(array) if item_tag == "array" else count_cells(array.shape))
        return ["packed", tag, item_tag, writer.write_buffer(array, array.dtype.str)]
    return [tag, *map(writer.write, items)]


def _pack(items: list[Any]) -> tuple[str, NDArray[Any]] | None:
    """Numbers or rows that are all alike, as one array: a Python call per number is slow."""
    types = set(map(type, items))
    if types == {np.ndarray}:
        (shape, dtype), *others = {(row.shape, row.dtype) for row in items}
        alike = not others and len(shape) == 1 and dtype.str in _NUMBER_TYPES
        return ("array", np.array(items)) if alike and len(items) * shape[0] < MAX_CELLS else None
    item_tag = "number"
    if types in ({list}, {tuple}):
        if len(set(map(len, items))) > 1 or len(items) * len(items[0]) > MAX_ITEMS:
            return None
        item_tag, types = types.pop().__name__, set(map(type, chain.from_iterable(items)))
    for dtype, members in _NUMBER_TYPES.items():
        if types <= members:
            with suppress(OverflowError):
                return item_tag, np.array(items, dtype=dtype)
    return None


def decode(node: Node, reader: Reader) -> Any:
    match node:
        case ["list", *items]:
            return list(map(reader.read, items))
        case ["tuple", *items]:
            return tuple(map(reader.read, items))
        case ["packed", "list" | "tuple" as tag, item_tag, ["array", dtype, *shape]] if (
            dtype in _NUMBER_TYPES
        ):
            items = _unpack(item_tag, reader.read_buffer(dtype, shape), reader)
            return items if tag == "list" else tuple(items)
        case ["range", *ends] if reader.exact:
            return range(*map(reader.read, ends))
        case ["deque", items, longest] if reader.exact:
            return deque(reader.read(items), longest)
    raise WireError("not a message")


def _unpack(item_tag: object, array: NDArray[Any], reader: Reader) -> list[Any]:
    reader.count(items=len(array) if item_tag == "array" else count_cells(array.shape))
    match item_tag, array.ndim:
        case ("number", 1) | ("list", 2):
            return list(array.tolist())
        case "tuple", 2:
            return list(map(tuple, array.tolist()))
        case "array", 2:
            return list(array)
    raise WireError("not a message")


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    """An array's axes of length one do not count: a column of numbers will do for a row."""
    wanted_grid = as_grid(expected)
    if wanted_grid is not None and (grid := as_grid(given)) is not None:
        squeezes = how.typed or has_axes(given) or has_axes(expected)
        is_alike = squeezes and grid.squeeze().shape == wanted_grid.squeeze().shape
        if grid.shape != wanted_grid.shape and not is_alike:
            return Difference("size" if grid.ndim else "type", given, expected)
        grid = grid.reshape(wanted_grid.shape)
        far = numbers.far_apart(grid, wanted_grid, how)
        if not far.any():
            return None
        place = tuple(map(int, np.unravel_index(far.argmax(), far.shape)))
        return Difference("value", grid[place], wanted_grid[place], path=place)
    items, wanted = as_items(given), as_items(expected)
    if wanted is None:
        wanted = list(expected)
    if items is None:
        typed_alone = how.typed and len(wanted) == 1
        return how.differ(given, wanted[0]) if typed_alone else Difference("type", given, expected)
    if len(items) != len(wanted):
        return Difference("size", given, expected)
    if how.typed and len(wanted) > 1:
        # A list of words, such as a table's columns, is data: its case and its signs count.
        how = replace(how, typed=False)
    for position, (item, other) in enumerate(zip(items, wanted, strict=True)):
        if difference := how.differ(item, other):
            return difference.under(position)
    return None


def show(value: Any, printer: Printer) -> str:
    if isinstance(value, range):
        return repr(value)
    items = list(islice(value, MAX_ITEMS))
    most = WHOLE if len(items) <= WHOLE else _SHOWN_OF_MANY
    inside = printer.listed(map(printer.show, items), len(items), most)
    if isinstance(value, deque):
        return printer.using("collections", f"collections.deque([{inside}], {value.maxlen})")
    if isinstance(value, tuple):
        return f"({inside},)" if len(items) == 1 else f"({inside})"
    return f"[{inside}]"
