"""Plain values to bytes and back: tagged JSON, then the arrays' raw bytes.

`decode` reads what a student's process sent, so it trusts nothing and unpickles nothing.
"""

import json
import math
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any, SupportsFloat

import numpy as np
from numpy.typing import NDArray

MAX_BYTES = 32 * 2**20
MAX_ITEMS = 500_000
MAX_DEPTH = 32
_MAX_TEXT = 100_000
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
        if key not in self.labels:
            raise KeyError(key)
        return self.array.T[self.labels.index(key)]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)


def encode(value: object) -> bytes:
    """Any value, reduced to None, bool, int, float, str, list, tuple, dict, array or the above."""
    encoder = _Encoder()
    head = json.dumps(encoder.tag(value, 0), separators=(",", ":")).encode()
    if len(head) + encoder.size > MAX_BYTES:
        raise WireError("too large")
    return b"".join([head, b"\n", *encoder.buffers])


def decode(message: bytes) -> Any:
    if len(message) > MAX_BYTES + 1:
        raise WireError("too large")
    head, _, body = message.partition(b"\n")
    try:
        return _Decoder(body).untag(json.loads(head), 0)
    except (ValueError, TypeError, RecursionError, OverflowError) as error:
        raise WireError("not a message") from error


class _Encoder:
    def __init__(self) -> None:
        self.buffers: list[bytes] = []
        self.size = 0
        self.items = 0

    def tag(self, value: Any, depth: int) -> Any:
        self.items += 1
        if depth > MAX_DEPTH or self.items > MAX_ITEMS:
            raise WireError("too deep" if depth > MAX_DEPTH else "too large")
        if isinstance(value, np.generic):
            value = float(value) if isinstance(value, np.floating) else value.item()
        if value is None or isinstance(value, bool | float):
            return value
        if isinstance(value, int):
            return int(value) if abs(value) < 2**63 else math.inf
        if isinstance(value, str):
            return value[:_MAX_TEXT].encode(errors="replace").decode()
        if isinstance(value, np.ndarray):
            return self.tag_array(value, depth)
        if isinstance(value, Opaque):
            return ["opaque", value.description]
        if isinstance(value, Labelled):
            return self.tag_labelled(value.labels, value.array, depth)
        if hasattr(type(value), "iloc"):
            return self.tag_labelled(value.keys().tolist(), value.to_numpy(), depth)
        if isinstance(value, Mapping):
            return ["dict", *(self.tag(part, depth + 1) for pair in value.items() for part in pair)]
        if hasattr(type(value), "toarray") and math.prod(value.shape) < MAX_BYTES // 8:
            return self.tag_array(value.toarray(), depth)
        if hasattr(type(value), "__array__"):
            return self.tag_array(np.asarray(value), depth)
        if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
            return self.tag_items(value, depth)
        if isinstance(value, SupportsFloat):
            return float(value)
        return ["opaque", self.tag(reprlib.repr(value).partition(" at 0x")[0], depth)]

    def tag_items(self, value: Iterable[Any], depth: int) -> Any:
        items = list(islice(value, MAX_ITEMS + 1))
        kind = "tuple" if isinstance(value, tuple) else "list"
        return [kind, *(self.tag(item, depth + 1) for item in items)]

    def tag_array(self, array: NDArray[Any], depth: int) -> Any:
        if self.size + 8 * array.size > MAX_BYTES:
            raise WireError("too large")
        if array.ndim == 0:
            return self.tag(array.item(), depth + 1)
        if array.dtype.kind not in _DTYPES:
            return self.tag(array.tolist(), depth + 1)
        dtype = _DTYPES[array.dtype.kind]
        self.buffers.append(np.asarray(array, dtype=dtype).tobytes())
        self.size += len(self.buffers[-1])
        return ["array", dtype, *array.shape]

    def tag_labelled(self, labels: list[Any], array: NDArray[Any], depth: int) -> Any:
        try:
            numbers = array if array.dtype.kind in _DTYPES else array.astype(float)
        except (TypeError, ValueError):
            return self.tag(dict(zip(labels, array.T, strict=True)), depth + 1)
        return ["labelled", self.tag(labels, depth + 1), self.tag_array(numbers, depth)]


class _Decoder:
    def __init__(self, body: bytes) -> None:
        self.body = body
        self.offset = 0

    def untag(self, node: Any, depth: int) -> Any:
        if depth > MAX_DEPTH + 1:
            raise WireError("too deep")
        match node:
            case None | bool() | float():
                return node
            case int() if abs(node) < 2**63:
                return node
            case str():
                return node.encode(errors="replace").decode()
            case ["list", *items]:
                return [self.untag(item, depth + 1) for item in items]
            case ["tuple", *items]:
                return tuple(self.untag(item, depth + 1) for item in items)
            case ["dict", *parts]:
                values = [self.untag(part, depth + 1) for part in parts]
                return dict(zip(values[::2], values[1::2], strict=True))
            case ["opaque", str(description)]:
                return Opaque(self.untag(description[:200], depth))
            case ["array", dtype, *shape] if dtype in _DTYPES.values():
                return self.array(dtype, shape)
            case ["labelled", ["list", *_] as labels, ["array", *_] as array]:
                labelled = Labelled(self.untag(labels, depth + 1), self.untag(array, depth + 1))
                if len(labelled.labels) == labelled.array.shape[-1]:
                    return labelled
        raise WireError("not a message")

    def array(self, dtype: str, shape: list[Any]) -> NDArray[Any]:
        if not shape or not all(type(size) is int and 0 <= size <= MAX_BYTES for size in shape):
            raise WireError("not a shape")
        array = np.frombuffer(self.body, dtype, math.prod(shape), self.offset)
        self.offset += array.nbytes
        return array.reshape(shape).copy()
