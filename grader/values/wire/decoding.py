"""Read what a student's process sent. Nothing is trusted, and nothing is unpickled."""

import json
import math
from collections import Counter
from typing import Any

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

_MAX_KEYS_PER_HASH = 64


def decode(message: bytes) -> Any:
    head, _, body = message.partition(b"\n")
    if len(message) > MAX_BYTES + 1 or is_crowded(head):
        raise WireError("too large")
    decoder = _Decoder(body)
    try:
        value = decoder.untag(json.loads(head.decode("ascii")), 0)
    except (ValueError, TypeError, RecursionError, OverflowError) as error:
        raise WireError("not a message") from error
    if decoder.offset != len(body):
        raise WireError("not a message")
    return value


def _checked_keys(keys: list[Any]) -> list[Any]:
    """Refuse keys without a hash, and many with the same: a dict of those takes quadratic time."""
    hashes = list(map(hash, keys))
    if len(set(hashes)) < len(keys):
        # A Series may repeat a label, which is harmless. Reprs tell keys apart without hashing.
        distinct = dict(zip(map(repr, keys), hashes, strict=True))
        if max(Counter(distinct.values()).values()) > _MAX_KEYS_PER_HASH:
            raise WireError("not a message")
    return keys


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
                return node[:MAX_TEXT].encode(errors="replace").decode()
            case ["list", *items]:
                return [self.untag(item, depth + 1) for item in items]
            case ["tuple", *items]:
                return tuple(self.untag(item, depth + 1) for item in items)
            case ["dict", *parts]:
                values = [self.untag(part, depth + 1) for part in parts]
                return dict(zip(_checked_keys(values[::2]), values[1::2], strict=True))
            case ["opaque", str(description)]:
                return Opaque(self.untag(description[:200], depth))
            case ["array", dtype, *shape] if dtype in DTYPES.values():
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
        self.unpacked += len(array) if item_kind == "array" else count_cells(array.shape)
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
        self.cells += count_cells(shape)
        if self.cells > MAX_CELLS:
            raise WireError("too large")
        array = np.frombuffer(self.body, dtype, math.prod(shape), self.offset)
        self.offset += array.nbytes
        # numpy takes for granted that a bool's byte is 0 or 1.
        return (array.view("u1") != 0 if dtype == "|b1" else array.copy()).reshape(shape)
