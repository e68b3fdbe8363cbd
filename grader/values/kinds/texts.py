"""Strings and bytes. They must be equal, unless a person typed them."""

from typing import Any

import numpy as np

from grader.values.channel import Node, Reader, Writer
from grader.values.comparing import Comparison, Difference
from grader.values.kinds.shapes import alone
from grader.values.printing import Printer
from grader.values.words import simplify

TAGS: tuple[str, ...] = ("bytes", "bytearray")
_SHOWN = 200


def holds(cls: type) -> bool:
    return issubclass(cls, str | bytes | bytearray)


def encode(value: Any, writer: Writer) -> Node:
    writer.require(value, str, np.str_, bytes, np.bytes_, bytearray)
    writer.spend(len(value))
    if isinstance(value, str):
        return value
    return ["bytearray" if isinstance(value, bytearray) else "bytes", value.hex()]


def decode(node: Node, reader: Reader) -> Any:
    tag, digits = node
    return (bytearray if tag == "bytearray" and reader.exact else bytes).fromhex(digits)


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    text = given if type(given) is str else alone(given, how.typed)
    if how.typed and isinstance(expected, str) and isinstance(text, str | int | float):
        same = simplify(text) == simplify(expected)
    elif holds(type(text)):
        same = text == expected
    else:
        return Difference("type", given, expected)
    return None if same else Difference("value", given, expected)


def show(value: Any, printer: Printer) -> str:
    value = value.item() if isinstance(value, np.generic) else value
    return repr(value) if printer.whole or len(value) <= _SHOWN else f"{value[:_SHOWN]!r}…"
