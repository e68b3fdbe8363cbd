"""What the kinds share to write a value as Python."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, TypeAlias

# A result is read at a glance, a call is pasted if it is short, and source is whole and exact.
Style: TypeAlias = Literal["result", "call", "source"]

WHOLE = 64
_DEEPEST = 3


@dataclass
class Printer:
    show_of: Callable[[type], Callable[[Any, "Printer"], str]]
    style: Style
    depth: int = -1
    modules: set[str] = field(default_factory=set)

    @property
    def whole(self) -> bool:
        return self.style == "source"

    def show(self, value: Any) -> str:
        if self.depth >= _DEEPEST and not self.whole:
            return "…"
        self.depth += 1
        shown = self.show_of(type(value))(value, self)
        self.depth -= 1
        return shown

    def afresh(self, value: Any) -> str:
        """Show the contents of an array or a table, however deep that stands."""
        depth, self.depth = self.depth, -1
        shown = self.show(value)
        self.depth = depth
        return shown

    def listed(self, shown: Iterable[str], count: int, most: int) -> str:
        if self.whole or count <= most:
            return ", ".join(shown)
        return ", ".join([*islice(shown, most), "…"])

    def using(self, module: str, code: str) -> str:
        self.modules.add(module)
        return code
