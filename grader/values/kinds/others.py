"""Any other object. As a result it is only described, and as an argument it is refused."""

from contextlib import suppress
from typing import Any, SupportsFloat

from grader.values.channel import Node, Reader, WireError, Writer
from grader.values.comparing import Comparison, Difference
from grader.values.printing import Printer
from grader.values.standins import Opaque

TAGS: tuple[str, ...] = ("opaque",)
_LONGEST = 200


def holds(cls: type) -> bool:
    return True


def encode(value: Any, writer: Writer) -> Node:
    writer.require(value)
    if isinstance(value, SupportsFloat):
        # A symbolic expression has a `__float__` that refuses.
        with suppress(TypeError):
            return float(value)
    return ["opaque", (value if isinstance(value, Opaque) else Opaque.of(value)).description]


def decode(node: Node, reader: Reader) -> Any:
    match node:
        case [_, str(description)]:
            return Opaque(reader.read(description[:_LONGEST]))
    raise WireError("not a message")


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    return Difference("value", given, expected)


def show(value: Any, printer: Printer) -> str:
    return repr(value)
