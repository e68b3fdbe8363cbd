"""Reduce any value to a plain one, and write it as bytes."""

import json
import math
import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from grader.values.wire.format import (
    DTYPES,
    MAX_BYTES,
    MAX_CELLS,
    MAX_DEPTH,
    MAX_ITEMS,
    MAX_TEXT,
    WireError,
    count_cells,
    is_crowded,
)
from grader.values.wire.values import Labelled, Opaque

_PACKED_ABOVE = 64
_NUMBER_TYPES: dict[str, set[type]] = {
    "|b1": {bool, np.bool_},
    "<i8": {int, np.int64, np.int32},
    "<f8": {float, np.float64, np.float32},
}


def encode(value: object) -> bytes:
    """Keeps None, bool, int, float, str, list, tuple, dict, array, `Labelled` and `Opaque`."""
    encoder = _Encoder()
    head = json.dumps(encoder.tag(value, 0), separators=(",", ":")).encode()
    if len(head) + encoder.size > MAX_BYTES or is_crowded(head):
        raise WireError("too large")
    return b"".join([head, b"\n", *encoder.buffers])


def _pack(items: list[Any]) -> tuple[str, NDArray[Any]] | None:
    """Numbers or rows that are all alike, as one array: a Python call per number is slow."""
    kinds = set(map(type, items))
    if kinds == {np.ndarray}:
        (shape, dtype), *others = {(row.shape, row.dtype) for row in items}
        alike = not others and len(shape) == 1 and dtype.kind in "bif"
        return ("array", np.array(items)) if alike and len(items) * shape[0] < MAX_CELLS else None
    item_kind = "number"
    if kinds in ({list}, {tuple}):
        if len(set(map(len, items))) > 1 or len(items) * len(items[0]) > MAX_ITEMS:
            return None
        item_kind, kinds = kinds.pop().__name__, set(map(type, chain.from_iterable(items)))
    for name, types in _NUMBER_TYPES.items():
        if kinds <= types:
            with suppress(OverflowError):
                return item_kind, np.array(items, dtype=name)
    return None


def _opaque(value: object) -> Opaque:
    return Opaque(reprlib.repr(value).partition(" at 0x")[0])


def _as_key(key: object) -> object:
    """What stands for a key or a label. A frozenset, sent as a list, could not be one."""
    if isinstance(key, tuple):
        return tuple(map(_as_key, key))
    plain = key is None or isinstance(key, str | int | np.generic | Opaque | SupportsFloat)
    return key if plain else _opaque(key)


def _as_number(value: int) -> int | float:
    if abs(value) < 2**63:
        return int(value)
    return float(value) if abs(value) < 2**1023 else math.inf if value > 0 else -math.inf


class _Encoder:
    def __init__(self) -> None:
        self.buffers: list[bytes] = []
        self.size = 0
        self.items = 0
        self.cells = 0
        self.characters = 0

    def tag(self, value: Any, depth: int) -> Any:
        self.items += 1
        if depth > MAX_DEPTH or self.items > MAX_ITEMS:
            raise WireError("too deep" if depth > MAX_DEPTH else "too large")
        if isinstance(value, np.generic):
            value = float(value) if isinstance(value, np.floating) else value.item()
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, int):
            return _as_number(value)
        if isinstance(value, str):
            self.characters += min(len(value), MAX_TEXT)
            if self.characters > MAX_BYTES:
                raise WireError("too large")
            return value[:MAX_TEXT].encode(errors="replace").decode()
        if isinstance(value, np.ndarray):
            return self.tag_array(value, depth)
        if isinstance(value, Opaque):
            return ["opaque", self.tag(value.description, depth)]
        if isinstance(value, Labelled):
            return self.tag_labelled(value.labels, value.array, depth)
        if hasattr(type(value), "iloc"):
            return self.tag_labelled(value.keys().tolist(), value.to_numpy(), depth)
        if isinstance(value, Mapping):
            pairs = ((_as_key(key), item) for key, item in value.items())
            return ["dict", *(self.tag(part, depth + 1) for pair in pairs for part in pair)]
        if hasattr(type(value), "toarray") and hasattr(value, "shape"):
            if count_cells(value.shape) > MAX_CELLS:
                raise WireError("too large")
            return self.tag_array(value.toarray(), depth)
        if hasattr(type(value), "__array__"):
            return self.tag_array(np.asarray(value), depth)
        if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
            return self.tag_items(value, depth)
        if isinstance(value, SupportsFloat):
            return float(value)
        return self.tag(_opaque(value), depth)

    def tag_items(self, value: Iterable[Any], depth: int) -> Any:
        items = list(islice(value, MAX_ITEMS + 1))
        kind = "tuple" if isinstance(value, tuple) else "list"
        if len(items) > _PACKED_ABOVE and depth + 2 <= MAX_DEPTH and (packed := _pack(items)):
            item_kind, array = packed
            self.items += len(array) if item_kind == "array" else count_cells(array.shape)
            if self.items > MAX_ITEMS:
                raise WireError("too large")
            return ["packed", kind, item_kind, self.tag_array(array, depth)]
        return [kind, *(self.tag(item, depth + 1) for item in items)]

    def tag_array(self, array: NDArray[Any], depth: int) -> Any:
        self.cells += count_cells(array.shape)
        if self.cells > MAX_CELLS:
            raise WireError("too large")
        if array.ndim == 0:
            return self.tag(array.item(), depth + 1)
        if array.dtype.kind not in DTYPES:
            return self.tag(array.tolist(), depth + 1)
        fits = array.dtype != np.uint64 or array.max(initial=0) < 2**63
        dtype = DTYPES[array.dtype.kind if fits else "f"]
        self.buffers.append(np.asarray(array, dtype=dtype).tobytes())
        self.size += len(self.buffers[-1])
        return ["array", dtype, *array.shape]

    def tag_labelled(self, labels: list[Any], array: NDArray[Any], depth: int) -> Any:
        try:
            numbers = array if array.dtype.kind in DTYPES else array.astype(float)
        except (TypeError, ValueError):
            return self.tag(dict(zip(labels, array.T, strict=True)), depth + 1)
        return [
            "labelled",
            self.tag(map(_as_key, labels), depth + 1),
            self.tag_array(numbers, depth),
        ]
