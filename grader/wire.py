"""Plain values to bytes and back: tagged JSON, then the arrays' raw bytes.

`decode` reads what a student's process sent, so it trusts nothing and unpickles nothing.
"""

import json
import math
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain, islice
from operator import mul
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

MAX_BYTES = 32 * 2**20
MAX_ITEMS = 500_000
MAX_DEPTH = 32
_MAX_TEXT = 100_000
_MAX_CELLS = MAX_BYTES // 8
_MAX_SEPARATORS = 3 * MAX_ITEMS
_MAX_KEYS_PER_HASH = 64
_PACKED_ABOVE = 64
_NUMBER_TYPES: dict[str, set[type]] = {
    "|b1": {bool, np.bool_},
    "<i8": {int, np.int64, np.int32},
    "<f8": {float, np.float64, np.float32},
}
_DTYPES = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8"}


class WireError(ValueError):
    """A value is too large or too deep to send, or bytes are not a message."""


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not a plain value. It equals no expected value."""

    description: str

    def __repr__(self) -> str:
        return self.description


@dataclass(frozen=True, eq=False)
class Labelled(Mapping[Any, Any]):
    """A Series (keyed by its index) or a DataFrame (by its columns): both array and mapping."""

    labels: list[Any]
    array: NDArray[Any]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.array, dtype=dtype)

    def __getitem__(self, key: Any) -> Any:
        return self.array.T[self._positions[key]]

    @cached_property
    def _positions(self) -> dict[Any, int]:
        # Backwards, so that of two equal labels the first wins.
        return {label: position for position, label in reversed(list(enumerate(self.labels)))}

    def __iter__(self) -> Iterator[Any]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)


def encode(value: object) -> bytes:
    """Any value, reduced to None, bool, int, float, str, list, tuple, dict, array or the above."""
    encoder = _Encoder()
    head = json.dumps(encoder.tag(value, 0), separators=(",", ":")).encode()
    if len(head) + encoder.size > MAX_BYTES or _is_crowded(head):
        raise WireError("too large")
    return b"".join([head, b"\n", *encoder.buffers])


def decode(message: bytes) -> Any:
    head, _, body = message.partition(b"\n")
    if len(message) > MAX_BYTES + 1 or _is_crowded(head):
        raise WireError("too large")
    decoder = _Decoder(body)
    try:
        value = decoder.untag(json.loads(head.decode("ascii")), 0)
    except (ValueError, TypeError, RecursionError, OverflowError) as error:
        raise WireError("not a message") from error
    if decoder.offset != len(body):
        raise WireError("not a message")
    return value


def _is_crowded(head: bytes) -> bool:
    """Asked before parsing, since the three bytes `[],` become sixty-four in memory."""
    return len(head) > _MAX_SEPARATORS and sum(map(head.count, b",[{")) > _MAX_SEPARATORS


def _cells(shape: Iterable[int]) -> int:
    """How many values and rows an array holds. One of shape (10**9, 0) is not small to walk."""
    return sum(accumulate((max(size, 1) for size in shape), mul))


def _checked_keys(keys: list[Any]) -> list[Any]:
    """Refuse keys without a hash, and many with the same: a dict of those takes quadratic time."""
    hashes = list(map(hash, keys))
    if len(set(hashes)) < len(keys):
        # A Series may repeat a label, which is harmless. Reprs tell keys apart without hashing.
        distinct = dict(zip(map(repr, keys), hashes, strict=True))
        if max(Counter(distinct.values()).values()) > _MAX_KEYS_PER_HASH:
            raise WireError("not a message")
    return keys


def _pack(items: list[Any]) -> tuple[str, NDArray[Any]] | None:
    """Numbers or rows that are all alike, as one array: a Python call per number is slow."""
    kinds = set(map(type, items))
    if kinds == {np.ndarray}:
        (shape, dtype), *others = {(row.shape, row.dtype) for row in items}
        alike = not others and len(shape) == 1 and dtype.kind in "bif"
        return ("array", np.array(items)) if alike and len(items) * shape[0] < _MAX_CELLS else None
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
            self.characters += min(len(value), _MAX_TEXT)
            if self.characters > MAX_BYTES:
                raise WireError("too large")
            return value[:_MAX_TEXT].encode(errors="replace").decode()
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
            if _cells(value.shape) > _MAX_CELLS:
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
            self.items += len(array) if item_kind == "array" else _cells(array.shape)
            if self.items > MAX_ITEMS:
                raise WireError("too large")
            return ["packed", kind, item_kind, self.tag_array(array, depth)]
        return [kind, *(self.tag(item, depth + 1) for item in items)]

    def tag_array(self, array: NDArray[Any], depth: int) -> Any:
        self.cells += _cells(array.shape)
        if self.cells > _MAX_CELLS:
            raise WireError("too large")
        if array.ndim == 0:
            return self.tag(array.item(), depth + 1)
        if array.dtype.kind not in _DTYPES:
            return self.tag(array.tolist(), depth + 1)
        fits = array.dtype != np.uint64 or array.max(initial=0) < 2**63
        dtype = _DTYPES[array.dtype.kind if fits else "f"]
        self.buffers.append(np.asarray(array, dtype=dtype).tobytes())
        self.size += len(self.buffers[-1])
        return ["array", dtype, *array.shape]

    def tag_labelled(self, labels: list[Any], array: NDArray[Any], depth: int) -> Any:
        try:
            numbers = array if array.dtype.kind in _DTYPES else array.astype(float)
        except (TypeError, ValueError):
            return self.tag(dict(zip(labels, array.T, strict=True)), depth + 1)
        return [
            "labelled",
            self.tag(map(_as_key, labels), depth + 1),
            self.tag_array(numbers, depth),
        ]


class _Decoder:
    def __init__(self, body: bytes) -> None:
        self.body = body
        self.offset = 0
        self.unpacked = 0
        self.cells = 0

    def untag(self, node: Any, depth: int) -> Any:
        if depth > MAX_DEPTH + 1:
            raise WireError("too deep")
        match node:
            case None | bool() | float():
                return node
            case int() if abs(node) < 2**63:
                return node
            case str():
                return node[:_MAX_TEXT].encode(errors="replace").decode()
            case ["list", *items]:
                return [self.untag(item, depth + 1) for item in items]
            case ["tuple", *items]:
                return tuple(self.untag(item, depth + 1) for item in items)
            case ["dict", *parts]:
                values = [self.untag(part, depth + 1) for part in parts]
                return dict(zip(_checked_keys(values[::2]), values[1::2], strict=True))
            case ["opaque", str(description)]:
                return Opaque(self.untag(description[:200], depth))
            case ["array", dtype, *shape] if dtype in _DTYPES.values():
                return self.array(dtype, shape)
            case ["packed", "list" | "tuple" as kind, item_kind, ["array", *_] as array]:
                items = self.unpack(item_kind, self.untag(array, depth + 1))
                return items if kind == "list" else tuple(items)
            case [
                "labelled",
                ["list", *_] | ["packed", "list", *_] as labels,
                ["array", *_] as array,
            ]:
                keys, numbers = self.untag(labels, depth + 1), self.untag(array, depth + 1)
                if numbers.ndim <= 2 and len(keys) == numbers.shape[-1]:
                    return Labelled(_checked_keys(keys), numbers)
        raise WireError("not a message")

    def unpack(self, item_kind: object, array: NDArray[Any]) -> list[Any]:
        self.unpacked += len(array) if item_kind == "array" else _cells(array.shape)
        if self.unpacked > MAX_ITEMS:
            raise WireError("too large")
        match item_kind, array.ndim:
            case ("number", 1) | ("list", 2):
                return list(array.tolist())
            case "tuple", 2:
                return list(map(tuple, array.tolist()))
            case "array", 2:
                return list(array)
        raise WireError("not a message")

    def array(self, dtype: str, shape: list[Any]) -> NDArray[Any]:
        if not 0 < len(shape) <= 64 or not all(type(size) is int and size >= 0 for size in shape):
            raise WireError("not a shape")
        self.cells += _cells(shape)
        if self.cells > _MAX_CELLS:
            raise WireError("too large")
        array = np.frombuffer(self.body, dtype, math.prod(shape), self.offset)
        self.offset += array.nbytes
        # numpy takes for granted that a bool's byte is 0 or 1.
        return (array.view("u1") != 0 if dtype == "|b1" else array.copy()).reshape(shape)
