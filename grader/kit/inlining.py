"""Copy functions out of an assignment's modules into one namespace, with all that they use."""

import ast
import builtins
import inspect
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from grader.assignment.slips import place_of, slip
from grader.kit.scopes import bound_names, dotted_name, global_mentions
from grader.kit.sources import Source
from grader.text import Text

_Definition = ast.FunctionDef | ast.ClassDef
_FUTURE = "from __future__ import annotations"
_NOT_A_DEF = Text(
    fr="pour être imprimée, la solution de `{name}` doit être un `def` ou une `class` hors de "
    "toute fonction.",
    en="to be printed, the solution of `{name}` must be a `def` or a `class` outside any function.",
)


class Inliner:
    """Gives each global of each module a name of its own. The `answers`' names stay theirs."""

    def __init__(self, roots: Sequence[Path], answers: Iterable[str], imports: str) -> None:
        self._roots = roots
        self._sources: dict[Path, Source] = {}
        self._answers: dict[str, tuple[Source, _Definition]] = {}
        self._names: dict[Hashable, str] = {}
        self._taken = {*answers, *dir(builtins), "grader"}
        self._copied: set[ast.stmt] = set()
        self._pending: list[str] = []
        self._imports: set[str] = set()
        # A starter's first cell may hold IPython's magics.
        for statement in ast.parse(re.sub(r"(?m)^[%!].*", "", imports)).body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                for alias in statement.names:
                    self._import(statement, alias)
            self._taken.update(bound_names(statement))
        self._starter_cell, self._starter_imports = imports.strip(), {*self._imports}

    @property
    def imports(self) -> str:
        """The assignment's own imports, and those that the code copied so far needs."""
        future = self._imports & {_FUTURE}
        added = sorted(self._imports - self._starter_imports - future)
        return "\n".join([*future, self._starter_cell, *added])

    def declare(self, answer: str, definition: Callable[..., object]) -> None:
        """Say that a function or class is this answer. Declare them all before asking for code."""
        for source, node in self._definitions_of(inspect.unwrap(definition)):
            self._answers[answer] = source, node
            if source.binders(node.name) == [node]:
                self._names.setdefault((source, node.name), answer)
            return
        raise slip(place_of(definition), _NOT_A_DEF.fill(name=answer))

    def _definitions_of(self, thing: object) -> Iterator[tuple[Source, _Definition]]:
        members = vars(thing).values() if isinstance(thing, type) else [thing]
        codes = [member.__code__ for member in members if inspect.isfunction(member)]
        for root in reversed(self._roots):
            package = Source(root, root / "__init__.py", self._sources)
            source = package.imported(getattr(thing, "__module__", None))
            if source is None:
                continue
            lines = {code.co_firstlineno for code in codes if code.co_filename == str(source.file)}
            for node in reversed(source.body):
                if isinstance(thing, type) and isinstance(node, ast.ClassDef):
                    span = range(node.lineno, (node.end_lineno or node.lineno) + 1)
                    if node.name == thing.__name__ and all(line in span for line in lines):
                        yield source, node
                elif isinstance(node, ast.FunctionDef) and _first_line(node) in lines:
                    yield source, node

    def code(self, answer: str) -> str:
        """The answer's definition, after whatever it needs that no earlier one did."""
        self._copy(*self._answers[answer], answer)
        pending, self._pending = self._pending, []
        return "\n\n\n".join(pending)

    def _copy(self, source: Source, statement: ast.stmt, name: str) -> None:
        self._copied.add(statement)
        start, end = source.span(statement)
        edits: list[tuple[int, int, str]] = []
        dropped: set[ast.AST] = set()
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            if header := re.compile(rb"\w+\s+(\w+)").match(source.text, start):
                edits.append((*header.span(1), name))
            start = source.line_starts[_first_line(statement) - 1]
            for decorator in statement.decorator_list:
                if _is_ours(source, decorator):
                    lines = (decorator.lineno - 1, decorator.end_lineno or decorator.lineno)
                    edits.append((source.line_starts[lines[0]], source.line_starts[lines[1]], ""))
                    dropped.update(ast.walk(decorator))
        for annotation, first, last, replacement in _annotations(source, statement):
            edits.append((first, last, replacement))
            dropped.update(ast.walk(annotation))
        for chain, local in global_mentions(statement):
            if chain[0] not in dropped and (found := self._rename(source, chain, local)):
                edits.append((*source.span(found[0]), found[1]))
        if _FUTURE.encode() in source.text:
            self._imports.add(_FUTURE)

        text = bytearray(source.text[start:end])
        for first, last, replacement in sorted(edits, reverse=True):
            text[first - start : last - start] = replacement.encode()
        self._pending.append(text.decode())

    def _rename(
        self, source: Source, chain: Sequence[ast.Name | ast.Attribute], local: frozenset[str]
    ) -> tuple[ast.expr, str] | None:
        """The start of a dotted name that stands for a global, and that global's new name."""
        for node in chain:
            found = self._resolve(source, node.id if isinstance(node, ast.Name) else node.attr)
            if isinstance(found, Source):
                source = found
            elif found in local:
                alias = self.free_name(str(found), local)
                self._pending.append(f"{alias} = {found}")
                return node, alias
            else:
                return (node, found) if found else None
        return None

    def _resolve(self, source: Source, name: str) -> str | Source | None:
        """Copy a module's global if need be. Gives its new name, or the module that it is."""
        binders = source.binders(name)
        # `import a.b` and `import a.c` both bind `a`, and both are needed.
        imported = [
            self._follow(source, statement, alias)
            for statement in binders
            if isinstance(statement, ast.Import | ast.ImportFrom)
            for alias in statement.names
            if name in bound_names(alias)
        ]
        if imported:
            return imported[-1]
        if not binders:
            return source.submodule(name) or self._through_star(source, name)
        if (source, name) not in self._names:
            self._names[source, name] = self.free_name(name)
        new = [statement for statement in binders if statement not in self._copied]
        self._copied.update(new)
        for statement in new:
            self._copy(source, statement, self._names[source, name])
        return self._names[source, name]

    def _follow(
        self, source: Source, statement: ast.Import | ast.ImportFrom, alias: ast.alias
    ) -> str | Source | None:
        if isinstance(statement, ast.Import):
            bound = alias.name if alias.asname else alias.name.partition(".")[0]
            return source.imported(bound) or self._import(statement, alias)
        home = source.imported(statement.module, statement.level)
        if home is None:
            return self._import(statement, alias)
        return home.submodule(alias.name) if home is source else self._resolve(home, alias.name)

    def _through_star(self, source: Source, name: str) -> str | Source | None:
        for star in source.binders("*"):
            if isinstance(star, ast.ImportFrom):
                home = source.imported(star.module, star.level)
                if home and (found := self._resolve(home, name)):
                    return found
                if home is None and star.module != "grader.author":
                    self._imports.add(ast.unparse(star))
        return None

    def _import(self, statement: ast.Import | ast.ImportFrom, alias: ast.alias) -> str:
        (name,) = bound_names(alias)
        origin = f"from {statement.module} " if isinstance(statement, ast.ImportFrom) else ""
        imported = alias.name if origin or alias.asname else name
        if (origin, imported, name) not in self._names:
            self._names[origin, imported, name] = self.free_name(name)
        given = self._names[origin, imported, name]
        if imported != alias.name or given == imported:
            self._imports.add(f"{origin}import {alias.name}")
        if given != imported:
            self._imports.add(f"{origin}import {imported} as {given}")
        return given

    def free_name(self, name: str, local: frozenset[str] = frozenset()) -> str:
        candidates = (f"{name}_{number}" if number > 1 else name for number in count(1))
        free = next(c for c in candidates if c not in self._taken and c not in local)
        self._taken.add(free)
        return free


def _first_line(definition: _Definition) -> int:
    return min((d.lineno for d in definition.decorator_list), default=definition.lineno)


def _is_ours(source: Source, decorator: ast.expr) -> bool:
    """Whether it is `@solution(...)` or the like, which means nothing in a student's file."""
    match dotted_name(decorator.func) if isinstance(decorator, ast.Call) else []:
        case [ast.Name(id=name), *_]:
            is_starred = name in ("solution", "mistake", "facts") and not source.binders(name)
            binders = source.binders("*" if is_starred else name)
            return any(re.match(r"\w+ grader\b", ast.unparse(s)) for s in binders)
    return False


def _annotations(source: Source, statement: ast.stmt) -> Iterator[tuple[ast.expr, int, int, str]]:
    """How to cut each annotation out of a function: the starter has none, nor their aliases."""
    start = source.span(statement)[0]
    nodes = list(ast.walk(statement))
    # A dataclass's fields are its annotations.
    if any(isinstance(node, ast.ClassDef) for node in nodes):
        return
    for node in nodes:
        match node:
            case (
                ast.arg(annotation=ast.expr() as annotation)
                | ast.FunctionDef(returns=ast.expr() as annotation)
                | ast.AnnAssign(annotation=annotation, value=ast.expr())
            ):
                first, last = source.span(annotation)
                sign = re.search(rb"(:| ?->) *\Z", source.text[start:first])
                has_default = isinstance(node, ast.arg) and source.text.startswith(b" = ", last)
                if sign:
                    cut = start + sign.start(), last + 3 * has_default
                    yield annotation, *cut, "=" * has_default
