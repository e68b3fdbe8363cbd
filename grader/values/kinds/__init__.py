"""One module for each kind of value. To add a kind, write a `Kind` and list it here."""

from functools import lru_cache
from typing import Any, Protocol

from grader.values.channel import Node, Reader, Writer
from grader.values.comparing import Comparison, Difference
from grader.values.kinds import (
    arrays,
    mappings,
    missing,
    numbers,
    others,
    sequences,
    sets,
    spans,
    tables,
    texts,
    times,
)
from grader.values.printing import Printer


class Kind(Protocol):
    TAGS: tuple[str, ...]

    def holds(self, cls: type) -> bool: ...

    def encode(self, value: Any, writer: Writer) -> Node: ...

    def decode(self, node: Node, reader: Reader) -> Any: ...

    def differ(self, given: Any, expected: Any, how: Comparison) -> Difference | None:
        """`expected` is of this kind, and `given` of any. None if they match."""

    def show(self, value: Any, printer: Printer) -> str: ...


# The first that holds a type gets it: NaT is a datetime, and a np.timedelta64 an integer.
_KINDS: tuple[Kind, ...] = (
    missing,
    times,
    numbers,
    texts,
    spans,
    tables,
    mappings,
    sets,
    arrays,
    sequences,
    others,
)
DECODERS = {tag: kind.decode for kind in _KINDS for tag in kind.TAGS}


@lru_cache(maxsize=256)
def kind_of(cls: type) -> Kind:
    return next(kind for kind in _KINDS if kind.holds(cls))
