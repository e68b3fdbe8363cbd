"""Values to bytes and back: tagged JSON, then the arrays' raw bytes. Nothing is ever unpickled.

A result is reduced to its value, and is read without trust or pandas: `encode` and `decode`.
An author's arguments keep their types, or are refused: `encode_exact` and `decode_exact`.
"""

import json
import re
from typing import Any

from grader.values.channel import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_ITEMS,
    Reader,
    Unsendable,
    WireError,
    Writer,
)
from grader.values.kinds import DECODERS, kind_of
from grader.values.labelled import Labelled
from grader.values.standins import Opaque

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "MAX_ITEMS",
    "Labelled",
    "Opaque",
    "Unsendable",
    "WireError",
    "as_expected",
    "as_given",
    "as_sent",
    "decode",
    "decode_exact",
    "encode",
    "encode_exact",
]

_MAX_SEPARATORS = 3 * MAX_ITEMS
_OPAQUE = re.compile(rb'\["opaque",("(?:[^"\\]|\\.)*")')


def encode(value: object) -> bytes:
    return _encode(value, exact=False)


def decode(message: bytes) -> Any:
    return _decode(message, exact=False)


def as_sent(value: object) -> Any:
    """The value as it would arrive from a student's process."""
    return decode(encode(value))


def encode_exact(value: object) -> bytes:
    return _encode(value, exact=True)


def decode_exact(message: bytes) -> Any:
    """For the grader's own messages alone: it imports and builds what they name."""
    return _decode(message, exact=True)


def as_given(value: object) -> Any:
    """The value as a student's function would receive it."""
    return decode_exact(encode_exact(value))


def as_expected(value: object) -> Any:
    """As `as_sent`, but a part that is no plain value, and so would match nothing, is refused."""
    message = encode(value)
    if opaque := _OPAQUE.search(message.partition(b"\n")[0]):
        raise Unsendable(json.loads(opaque[1]).strip("<>"))
    return decode(message)


def _encode(value: object, exact: bool) -> bytes:
    writer = Writer(lambda cls: kind_of(cls).encode, exact=exact)
    head = json.dumps(writer.write(value), separators=(",", ":")).encode()
    if len(head) + sum(map(len, writer.buffers)) > MAX_BYTES or _is_crowded(head):
        raise WireError("too large")
    return b"".join([head, b"\n", *writer.buffers])


def _decode(message: bytes, exact: bool) -> Any:
    head, _, body = message.partition(b"\n")
    if len(message) > MAX_BYTES + 1 or _is_crowded(head):
        raise WireError("too large")
    reader = Reader(DECODERS, body, exact=exact)
    try:
        value = reader.read(json.loads(head.decode("ascii")))
    except (ValueError, TypeError, LookupError, RecursionError, ArithmeticError) as error:
        raise WireError("not a message") from error
    if reader.offset != len(body):
        raise WireError("not a message")
    return value


def _is_crowded(head: bytes) -> bool:
    """Asked before parsing, since the three bytes `[],` become sixty-four in memory."""
    return len(head) > _MAX_SEPARATORS and sum(map(head.count, b",[{")) > _MAX_SEPARATORS
