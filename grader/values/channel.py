"""The two ends of the wire, and the limits that they agree on. The kinds do the rest."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from operator import mul
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

MAX_BYTES = 32 * 2**20
MAX_ITEMS = 500_000
MAX_DEPTH = 32
MAX_CELLS = MAX_BYTES // 8
_MAX_AXES = 64
_MAX_KEYS_PER_HASH = 64

_TIMES = r"<[Mm]8(\[(Y|M|W|D|h|m|s|ms|us|ns)\])?"
# A result's numbers are widened, so that no rule overflows on a student's int8.
_RESULT_DTYPE = re.compile(rf"\|b1|<i8|<f8|<c16|{_TIMES}")
EXACT_DTYPE = re.compile(rf"\|b1|\|[iu]1|<[iuf][248]|<c8|<c16|{_TIMES}")

# JSON: a scalar, or a list that starts with its tag.
Node: TypeAlias = Any


class WireError(ValueError):
    """A value is too large or too deep to send, or bytes are not a message."""


class Unsendable(WireError):
    """A value would arrive as something else. `name` says what it is."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name


def count_cells(shape: Iterable[int]) -> int:
    """How many values and rows an array holds. One of shape (10**9, 0) is not small to walk."""
    return sum(accumulate((max(size, 1) for size in shape), mul))


def checked_keys(keys: list[Any]) -> list[Any]:
    """Refuse keys without a hash, and many with the same: a dict of those takes quadratic time."""
    hashes = list(map(hash, keys))
    if len(set(hashes)) < len(keys):
        # A Series may repeat a label, which is harmless. Reprs tell keys apart without hashing.
        distinct = dict(zip(map(repr, keys), hashes, strict=True))
        if max(Counter(distinct.values()).values()) > _MAX_KEYS_PER_HASH:
            raise WireError("not a message")
    return keys


@dataclass(kw_only=True)
class _End:
    """`exact` is for an author's arguments, which keep their types. Results are only values."""

    exact: bool
    depth: int = 0
    items: int = 0
    cells: int = 0

    def count(self, items: int = 0, cells: int = 0) -> None:
        self.items += items
        self.cells += cells
        if self.items > MAX_ITEMS or self.cells > MAX_CELLS:
            raise WireError("too large")


@dataclass
class Writer(_End):
    encoder_of: Callable[[type], Callable[[Any, "Writer"], Node]]
    buffers: list[bytes] = field(default_factory=list)
    size: int = 0

    def write(self, value: Any) -> Node:
        if self.depth > MAX_DEPTH:
            raise WireError("too deep")
        self.count(items=1)
        self.depth += 1
        node = self.encoder_of(type(value))(value, self)
        self.depth -= 1
        return node

    def require(self, value: object, *types: type) -> None:
        """Refuse an argument of any other type, such as a subclass of one of these."""
        if self.exact and type(value) not in types:
            raise Unsendable(type(value).__name__)

    def spend(self, size: int) -> None:
        self.size += size
        if self.size > MAX_BYTES:
            raise WireError("too large")

    def write_buffer(self, array: NDArray[Any], dtype: str) -> Node:
        self.count(cells=count_cells(array.shape))
        self.buffers.append(np.asarray(array, dtype=dtype).tobytes())
        self.spend(len(self.buffers[-1]))
        return ["array", dtype, *array.shape]


@dataclass
class Reader(_End):
    """Unless `exact`, it reads what a student's process sent, and trusts none of it."""

    decoders: Mapping[str, Callable[[Node, "Reader"], Any]]
    body: bytes
    offset: int = 0

    def read(self, node: Node) -> Any:
        if type(node) is list:
            if self.depth > MAX_DEPTH + 1:
                raise WireError("too deep")
            self.depth += 1
            value = self.decoders[node[0]](node, self)
            self.depth -= 1
            return value
        if type(node) is str:
            return node if self.exact or node.isascii() else node.encode(errors="replace").decode()
        if type(node) is dict or (type(node) is int and abs(node) >= 2**63):
            raise WireError("not a message")
        return node

    def read_buffer(self, dtype: str, shape: list[Any]) -> NDArray[Any]:
        if not (EXACT_DTYPE if self.exact else _RESULT_DTYPE).fullmatch(dtype):
            raise WireError("not a type of array")
        sizes = all(type(size) is int and size >= 0 for size in shape)
        if not (sizes and (shape or self.exact) and len(shape) <= _MAX_AXES):
            raise WireError("not a shape")
        self.count(cells=count_cells(shape))
        array = np.frombuffer(self.body, dtype, math.prod(shape), self.offset)
        self.offset += array.nbytes
        # numpy takes for granted that a bool's byte is 0 or 1.
        return (array.view("u1") != 0 if dtype == "|b1" else array.copy()).reshape(shape)
