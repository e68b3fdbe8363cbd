"""What both ends agree on: the limits, and the types of arrays."""

from collections.abc import Iterable
from itertools import accumulate
from operator import mul

MAX_BYTES = 32 * 2**20
MAX_ITEMS = 500_000
MAX_DEPTH = 32
MAX_TEXT = 100_000
MAX_CELLS = MAX_BYTES // 8
_MAX_SEPARATORS = 3 * MAX_ITEMS
DTYPES = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8"}


class WireError(ValueError):
    """A value is too large or too deep to send, or bytes are not a message."""


def is_crowded(head: bytes) -> bool:
    """Asked before parsing, since the three bytes `[],` become sixty-four in memory."""
    return len(head) > _MAX_SEPARATORS and sum(map(head.count, b",[{")) > _MAX_SEPARATORS


def count_cells(shape: Iterable[int]) -> int:
    """How many values and rows an array holds. One of shape (10**9, 0) is not small to walk."""
    return sum(accumulate((max(size, 1) for size in shape), mul))
