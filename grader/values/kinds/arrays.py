"""Arrays, compared as sequences. As a result, one of strings or objects becomes a list."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.channel import (
    EXACT_DTYPE,
    MAX_CELLS,
    Node,
    Reader,
    Unsendable,
    WireError,
    Writer,
    count_cells,
)
from grader.values.comparing import Comparison, Difference
from grader.values.kinds import sequences
from grader.values.kinds.shapes import as_items
from grader.values.labelled import objects
from grader.values.printing import WHOLE, Printer

TAGS: tuple[str, ...] = ("array", "objects")
_WIDEST = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8", "c": "<c16"}
_SHOWN_WITHIN_RESULT = 12


def holds(cls: type) -> bool:
    # The second is a sparse matrix.
    return hasattr(cls, "__array__") or (hasattr(cls, "toarray") and hasattr(cls, "shape"))


def encode(value: Any, writer: Writer) -> Node:
    writer.require(value, np.ndarray)
    if hasattr(type(value), "toarray"):
        if count_cells(value.shape) > MAX_CELLS:
            raise WireError("too large")
        value = value.toarray()
    if type(value).__name__ == "MaskedArray" and value.dtype.kind in "biuf":
        value = value.astype(float).filled(np.nan)
    array = np.asarray(value)
    if count_cells(array.shape) > MAX_CELLS:
        raise WireError("too large")
    if writer.exact:
        return _encode_exact(array, writer)
    if array.ndim == 0:
        return writer.write(array[()] if array.dtype.kind in "Mm" else array.item())
    if array.dtype.kind in "Mm":
        known = EXACT_DTYPE.fullmatch(array.dtype.str)
        return writer.write_buffer(array, array.dtype.str if known else f"<{array.dtype.kind}8[ns]")
    too_wide = array.dtype == np.uint64 and array.max(initial=0) >= 2**63
    if too_wide or array.dtype.kind not in _WIDEST:
        return sequences.encode(array.tolist(), writer)
    return writer.write_buffer(array, _WIDEST[array.dtype.kind])


def _encode_exact(array: NDArray[Any], writer: Writer) -> Node:
    if EXACT_DTYPE.fullmatch(array.dtype.str):
        return writer.write_buffer(array, array.dtype.str)
    if array.dtype.kind not in "OUS":
        raise Unsendable(f"ndarray[{array.dtype}]")
    items = sequences.encode(array.ravel().tolist(), writer)
    return ["objects", array.dtype.str, items, *array.shape]


def decode(node: Node, reader: Reader) -> Any:
    match node:
        case ["array", str(dtype), *shape]:
            return reader.read_buffer(dtype, shape)
        case ["objects", dtype, items, *shape] if reader.exact:
            return objects(reader.read(items)).astype(dtype).reshape(shape)
    raise WireError("not a message")


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    array = np.asarray(expected)
    return sequences.differ(given, array, how) if array.ndim else how.differ(given, array[()])


def show(value: Any, printer: Printer) -> str:
    array = np.asarray(value.toarray() if hasattr(value, "toarray") else value)
    most = _SHOWN_WITHIN_RESULT if printer.style == "result" and printer.depth else WHOLE
    if not printer.whole and not 0 < array.size <= most:
        return f"<array {' × '.join(map(str, array.shape))}>"
    printer.modules.add("numpy")
    if array.dtype == object and any(as_items(item) is not None for item in array.flat):
        items = printer.afresh(array.ravel().tolist())
        return f"np.fromiter({items}, dtype=object).reshape({array.shape})"
    if not array.size:
        return f"np.empty({array.shape}, dtype={str(array.dtype)!r})"
    items = printer.afresh(plain_cells(array))
    if array.dtype.name in ("bool", "int64", "float64"):
        return f"np.array({items})"
    return f"np.array({items}, dtype={str(array.dtype)!r})"


def plain_cells(array: NDArray[Any]) -> Any:
    """Nested lists from which the array's dtype rebuilds it: dates as text, durations as counts."""
    if array.dtype.kind == "M":
        return array.astype(str).tolist()
    return (array.astype("i8") if array.dtype.kind == "m" else array).tolist()
