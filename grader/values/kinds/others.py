"""Any other object. A result is only described, or named if a dtype. An argument is refused."""

from contextlib import suppress
from typing import Any, SupportsFloat

import numpy as np

from grader.values.channel import Node, Reader, WireError, Writer
from grader.values.comparing import Comparison, Difference
from grader.values.printing import Printer
from grader.values.standins import Opaque, pandas_names

TAGS: tuple[str, ...] = ("opaque",)
_LONGEST = 200


def holds(cls: type) -> bool:
    return True


def encode(value: Any, writer: Writer) -> Node:
    writer.require(value)
    if isinstance(value, np.dtype) or "ExtensionDtype" in pandas_names(type(value)):
        return writer.write(str(value))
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
