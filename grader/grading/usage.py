"""What an answer's code uses: its helpers, and the functions that its exercise forbids."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import dedent

from grader.model.results import Excerpt
from grader.submission import Submission
from grader.submission.statements import Statement

# As authors write them in `forbidden`.
_USUAL_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot"}


class Usage:
    """The statements that an answer reaches. A definition that was replaced is not one."""

    def __init__(self, submission: Submission, name: str) -> None:
        statements = [*submission.steps, *(s for h in submission.helpers for s in h.statements)]
        self._modules = {helper.module for helper in submission.helpers}
        self._binders: dict[str, list[Statement]] = {}
        # The statements that run come last, and so replace those of a spare copy.
        for statement in dict.fromkeys([*statements[len(submission.steps) :], *submission.steps]):
            # `cache = {}` looks like a stub too, and is needed.
            is_unwritten = statement.is_stub and statement.is_definition
            for bound in () if is_unwritten else statement.binds | statement.fills:
                if statement.is_definition:
                    self._binders[bound] = []
                self._binders.setdefault(bound, []).append(statement)
        self.trees: dict[Statement, ast.Module] = {}
        self.names: set[str] = set()
        pending = [name]
        while pending:
            for statement in self._reached_by(pending.pop()):
                self.trees[statement] = tree = parsed(statement.excerpt.code)
                found = set(self._globals(statement, tree)) - self.names
                self.names |= found
                pending += sorted(found)

    def forbidden(self, names: Sequence[str]) -> tuple[str, Excerpt] | None:
        """The first of these names that the code calls or passes on, and the line where it does."""
        aliases = {name: full for tree in self.trees.values() for name, full in _imports(tree)}
        nodes = [node for tree in self.trees.values() for node in ast.walk(tree)]
        own_attributes = set(_own_attributes(nodes))
        for statement, tree in self.trees.items():
            own = _locals(statement, tree) | self._own_globals()
            for node in ast.walk(tree):
                for name in names:
                    if _mentions(node, name, aliases, own, own_attributes):
                        return name, _line_of(statement.excerpt, node)
        return None

    def _reached_by(self, name: str) -> list[Statement]:
        binders = self._binders.get(name, [])
        # What takes a function's name after its definition is a reuse, and no part of it.
        if binders and binders[0].is_definition:
            binders = [s for s in binders if s.is_definition or s.is_import]
        return [statement for statement in binders if statement not in self.trees]

    def _globals(self, statement: Statement, tree: ast.Module) -> Iterator[str]:
        own = _locals(statement, tree)
        for node in ast.walk(tree):
            match node:
                case ast.Name(id=name, ctx=ast.Load()) if name not in own:
                    yield name
                case ast.Attribute(value=ast.Name(id=module), attr=name) if module in self._modules:
                    yield name
                case ast.ImportFrom(module=module, names=names) if module in self._modules:
                    yield from (alias.name for alias in names)

    def _own_globals(self) -> set[str]:
        return {name for name in self.names if any(s.is_definition for s in self._reached(name))}

    def _reached(self, name: str) -> list[Statement]:
        return self._binders.get(name, [])


def parsed(code: str) -> ast.Module:
    """Magics are not Python: a line of theirs is read as if it did nothing."""
    source = re.sub(r"(?m)^([ \t]*)[%!]\w.*", r"\1pass", dedent(code))
    with warnings.catch_warnings(action="ignore"):
        for attempt in (dedent(code), source):
            with suppress(SyntaxError, ValueError, RecursionError):
                return ast.parse(attempt)
    return ast.Module([], [])


def _locals(statement: Statement, tree: ast.Module) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.arg(arg=name):
                names.add(name)
            case ast.Name(id=name, ctx=ast.Store()) | ast.FunctionDef(name=name):
                if name not in statement.binds:
                    names.add(name)
    return names


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                root = alias.name.partition(".")[0]
                yield (alias.asname, alias.name) if alias.asname else (root, root)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield alias.asname or alias.name, f"{node.module}.{alias.name}"


def _own_attributes(nodes: Sequence[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            yield from (item.name for item in node.body if isinstance(item, ast.FunctionDef))


def _mentions(
    node: ast.AST, name: str, aliases: Mapping[str, str], own: set[str], own_attributes: set[str]
) -> bool:
    """A bare name stands for any function, method or module so called, a dotted one for itself."""
    if "." in name:
        root, _, rest = name.partition(".")
        return _dotted(node, aliases) == f"{_USUAL_ALIASES.get(root, root)}.{rest}" or (
            _dotted(node, aliases).startswith(f"{_USUAL_ALIASES.get(root, root)}.{rest}.")
        )
    match node:
        case ast.Name(id=used, ctx=ast.Load()) if used not in own:
            full = aliases.get(used, used).split(".")
            return _USUAL_ALIASES.get(name, name) in (full[0], full[-1])
        case ast.Attribute(attr=used, ctx=ast.Load()):
            return used == name and used not in own_attributes
        case ast.Call(ast.Name("getattr"), [_, ast.Constant(used), *_]):
            return bool(used == name)
    return False


def _dotted(node: ast.AST, aliases: Mapping[str, str]) -> str:
    match node:
        case ast.Name(id=name):
            return aliases.get(name, "")
        case ast.Attribute(value=value, attr=attribute) if start := _dotted(value, aliases):
            return f"{start}.{attribute}"
    return ""


def _line_of(excerpt: Excerpt, node: ast.AST) -> Excerpt:
    offset = getattr(node, "lineno", 1) - 1
    return replace(excerpt, line=excerpt.line + offset, code=excerpt.code.split("\n")[offset])
