"""Plain values to bytes and back: tagged JSON, then the arrays' raw bytes."""

from typing import Any

from grader.values.wire.decoding import decode
from grader.values.wire.encoding import encode
from grader.values.wire.format import MAX_BYTES, MAX_DEPTH, WireError
from grader.values.wire.values import Labelled, Opaque

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "Labelled",
    "Opaque",
    "WireError",
    "as_sent",
    "decode",
    "encode",
]


def as_sent(value: object) -> Any:
    """The value as it would arrive from a student's process."""
    return decode(encode(value))
