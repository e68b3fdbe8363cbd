"""An assignment's modules as source text, and how they import one another."""

import ast
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import decode_source
from itertools import accumulate
from pathlib import Path

from grader.kit.scopes import bound_names

_OWN_PACKAGES = ("exercises", "reference")
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)


@dataclass(frozen=True)
class Source:
    """One module of the assignment in the folder `root`."""

    root: Path
    file: Path
    # The modules reached from one another, so that each is parsed once.
    known: dict[Path, "Source"] = field(compare=False, repr=False)

    @cached_property
    def text(self) -> bytes:
        """In UTF-8, as `ast` counts its columns. A package may have no `__init__.py`."""
        return decode_source(self.file.read_bytes()).encode() if self.file.is_file() else b""

    @cached_property
    def body(self) -> list[ast.stmt]:
        return ast.parse(self.text.decode()).body

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.text.splitlines(keepends=True)))]

    def span(self, node: ast.expr | ast.stmt) -> tuple[int, int]:
        end = self.line_starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
        return self.line_starts[node.lineno - 1] + node.col_offset, end

    def binders(self, name: str) -> list[ast.stmt]:
        """The top-level statements that give `name` its value."""
        found = self._binders.get(name, [])
        return found[-1:] if found and isinstance(found[-1], _DEFINITIONS) else found

    def at(self, path: Path) -> "Source | None":
        """The module or package at `path`, which has no suffix."""
        file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        if not (path.is_dir() or file.is_file()):
            return None
        return self.known.setdefault(file, Source(self.root, file, self.known))

    def submodule(self, name: str) -> "Source | None":
        return self.at(self.file.parent / name) if self.file.stem == "__init__" else None

    def imported(self, dotted: str | None, level: int = 0) -> "Source | None":
        """The module that an import names, if it is one of the assignment's own."""
        parts = (dotted or "").split(".")
        if level:
            return self.at(self.file.parents[level - 1].joinpath(*parts))
        return self.at(self.root.joinpath(*parts)) if parts[0] in _OWN_PACKAGES else None

    @cached_property
    def _binders(self) -> dict[str, list[ast.stmt]]:
        binders: dict[str, list[ast.stmt]] = {}
        for statement in self.body:
            for name in {*bound_names(statement), *_changed_names(statement)}:
                binders.setdefault(name, []).append(statement)
        return binders


def _changed_names(statement: ast.stmt) -> list[str]:
    """`table`, for `table[key] = value` and for `table.update(...)`."""
    match statement:
        case ast.Assign(targets=[ast.Subscript(value=ast.Name(id=name))]):
            return [name]
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name)))):
            return [name]
    return []
