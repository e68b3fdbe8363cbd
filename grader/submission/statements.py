"""Compile a cell's top-level statements one by one, and note the names that each binds and uses."""

import __future__

import ast
import copy
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from textwrap import dedent
from types import CodeType

from grader.errors import UserError
from grader.model.results import Excerpt, Failure
from grader.submission.cells import Cell
from grader.submission.magics import exported_code, python_of_cell
from grader.submission.parsing import Broken, parse
from grader.text import Text

MAX_STATEMENTS = 10_000
# Statements that share their lines each show them all, but only up to this length.
_LONGEST_SHARED = 300

_TOO_MANY = Text(
    fr="{name} contient plus de {limit} instructions hors de toute fonction.",
    en="{name} holds more than {limit} top-level statements.",
)
_FILLED = re.compile(
    r"\b(\w++)(?:(?:\[[^\n\]]{1,80}\]){1,4} *[-+*/]?=(?!=)"
    r"|\.(?:append|extend|update|setdefault)\(| *\+=)"
)
_RECEIVER = re.compile(r"^[ \t]*+(\w++)[.\[]", re.MULTILINE)
_LOOP = re.compile(r"^[ \t]*+for ([\w, ()]{1,80}?) in\b", re.MULTILINE)
_BARE_STRING = re.compile(r"""r?("{3}|'{3})(.*)\1\s*+""", re.DOTALL)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_BOUND_BY_BROKEN = re.compile(
    r"^[ \t]*(?:def|class) +(\w+)|^ ?(\w+) *(?:[=:]|<-|\(.*\):)|\bimport .{0,200}?\b(\w+)$", re.M
)


@dataclass(frozen=True, eq=False)
class Statement:
    """It has `code` to run, or a `syntax_error`. A star import binds `*`."""

    excerpt: Excerpt
    binds: frozenset[str]
    uses: frozenset[str] = frozenset()
    code: CodeType | None = None
    syntax_error: Failure | None = None
    is_import: bool = False
    # The module that it imports, or imports from.
    module: str = ""
    # The dotted name of what it imports: a module, or a name in one.
    imported: str = ""
    is_definition: bool = False
    # It is as the starter left it: it holds no answer.
    is_stub: bool = False
    # An import, a function's definition or an assignment, which neither calls nor loops.
    is_brief: bool = False

    @cached_property
    def fills(self) -> frozenset[str]:
        """The names whose dict or list it adds to."""
        return frozenset(() if self.is_definition else _FILLED.findall(self.excerpt.code))

    @cached_property
    def receivers(self) -> frozenset[str]:
        """The names that start a line with a method, an attribute or an item of theirs."""
        return frozenset(() if self.is_definition else _RECEIVER.findall(self.excerpt.code))

    @cached_property
    def counters(self) -> frozenset[str]:
        """The variables of its `for` loops."""
        targets = " ".join(_LOOP.findall(self.excerpt.code))
        return self.binds.intersection(re.findall(r"\w+", targets))

    @cached_property
    def prose(self) -> str | None:
        """A bare string as it was typed. Colab exports Markdown so, backslashes and all."""
        string = _BARE_STRING.fullmatch(self.excerpt.code)
        return string[2] if string and string[1] not in string[2] else None


def statements_of(cells: Iterable[Cell], starters: Mapping[str, str]) -> list[Statement]:
    """`starters` are the author's stubs, by exercise. One that is left as it was is no answer."""
    untouched = _stubs_in(starters)
    statements: list[Statement] = []
    flags = 0
    with warnings.catch_warnings(action="ignore"):
        for cell in cells:
            for piece, shown in _pieces(python_of_cell(cell.source) if cell.is_code else ""):
                if len(statements) >= MAX_STATEMENTS:
                    raise UserError(_TOO_MANY.fill(name=cell.file, limit=MAX_STATEMENTS))
                statement = _statement(piece, shown, cell, flags)
                if statement.code and statement.binds & starters.keys():
                    is_untouched = isinstance(piece, ast.stmt) and ast.dump(piece) in untouched
                    statement = replace(statement, is_stub=statement.is_stub or is_untouched)
                statements.append(statement)
                if statement.code:
                    flags |= statement.code.co_flags & __future__.annotations.compiler_flag
    # `scores = {}` starts an answer, and is no stub, if other statements go on to fill it.
    filled = {name for s in statements for name in s.fills}
    return [replace(s, is_stub=False) if s.is_stub and s.binds & filled else s for s in statements]


def _stubs_in(starters: Mapping[str, str]) -> set[str]:
    pieces = (piece for starter in starters.values() for piece in parse(dedent(starter)))
    return {ast.dump(piece) for piece in pieces if isinstance(piece, ast.stmt)}


def _pieces(source: str) -> Iterator[tuple[ast.stmt | Broken, str | None]]:
    """Each piece, with its own text where the cell's lines do not show it."""
    for piece, shown in _apart(source):
        if not (isinstance(piece, ast.stmt) and (code := exported_code(piece))):
            yield piece, shown
            continue
        lines, at = code.split("\n"), piece.lineno
        for inner, own_text in _apart(code):
            first, last = _span(inner)
            shown = own_text or "\n".join(lines[first - 1 : last])
            if isinstance(inner, Broken):
                yield replace(inner, first=at, last=at, line=at), shown
                continue
            for node in ast.walk(inner):
                ast.copy_location(node, piece)
            yield inner, shown


def _apart(source: str) -> Iterator[tuple[ast.stmt | Broken, str | None]]:
    """A long line's statements each get their own text, or reading it would be quadratic."""
    pieces = [single for piece in parse(source) for single in _single(piece)]
    sharing = Counter(line for piece in pieces for line in set(_span(piece)))
    offsets = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
    for piece in pieces:
        first, last = (min(line, len(offsets) - 1) for line in _span(piece))
        is_shared = sharing[first] > 1 or sharing[last] > 1
        is_long = offsets[last] - offsets[first - 1] > _LONGEST_SHARED
        yield piece, _own_text(piece) if is_shared and is_long else None


def _single(piece: ast.stmt | Broken) -> Iterator[ast.stmt | Broken]:
    """One name that a library no longer has must not cost the others."""
    if not isinstance(piece, _IMPORTS):
        yield piece
        return
    for alias in piece.names[: MAX_STATEMENTS + 1]:
        single = copy.copy(piece)
        single.names = [alias]
        yield single


def _span(piece: ast.stmt | Broken) -> tuple[int, int]:
    if isinstance(piece, Broken):
        return piece.first, piece.last
    first = min(node.lineno for node in [piece, *getattr(piece, "decorator_list", [])])
    return first, piece.end_lineno or first


def _own_text(piece: ast.stmt | Broken) -> str:
    with suppress(RecursionError, ValueError):
        if not isinstance(piece, Broken):
            return ast.unparse(piece)
    return "…"


def _statement(piece: ast.stmt | Broken, shown: str | None, cell: Cell, flags: int) -> Statement:
    def excerpt(first: int, last: int) -> Excerpt:
        code = shown or "\n".join(cell.lines[first - 1 : last])
        return Excerpt(cell.file, cell.number, first, code)

    if not isinstance(piece, Broken):
        first, last = _span(piece)
        try:
            code = compile(ast.Module([piece], []), cell.filename, "exec", flags, dont_inherit=True)
            return Statement(
                excerpt(first, last),
                frozenset(_bound(piece)),
                frozenset(_used(code)),
                code,
                is_import=isinstance(piece, _IMPORTS),
                module=_module(piece),
                imported=_imported(piece),
                is_definition=isinstance(piece, _DEFINITIONS),
                is_stub=_is_stub(piece),
                is_brief=_is_brief(piece),
            )
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line, message = getattr(error, "lineno", 0) or first, getattr(error, "msg", str(error))
            piece = Broken(first, last, line, type(error).__name__, message)
    whole = excerpt(piece.first, piece.last)
    names = frozenset("".join(groups) for groups in _BOUND_BY_BROKEN.findall(whole.code.lstrip()))
    failure = Failure(piece.kind, piece.message, (excerpt(piece.line, piece.line),))
    return Statement(whole, names, syntax_error=failure)


def _bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, _DEFINITIONS):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif not isinstance(node, ast.expr) or isinstance(node, ast.Tuple | ast.List | ast.Starred):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def _used(code: CodeType) -> Iterator[str]:
    """Globals, attributes and the parts of imported modules' names: more than is needed."""
    for name in code.co_names:
        yield from name.split(".")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _used(constant)


def _module(node: ast.stmt) -> str:
    match node:
        case ast.Import([ast.alias(name)]) | ast.ImportFrom(str(name), level=0):
            return name
    return ""


def _imported(node: ast.stmt) -> str:
    match node:
        case ast.Import([ast.alias(name)]):
            return name
        case ast.ImportFrom(str(module), [ast.alias(name)], 0):
            return f"{module}.{name}"
    return ""


def _is_brief(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(args=evaluated, decorator_list=[]) | ast.Assign(value=evaluated):
            parts = ast.walk(evaluated)
            return not any(isinstance(part, ast.Call | ast.comprehension) for part in parts)
    return bool(_imported(node))


def _is_stub(node: ast.stmt) -> bool:
    match node:
        case ast.FunctionDef(body=body):
            return all(map(_does_nothing, body))
        case ast.ClassDef(body=body) if any(isinstance(part, ast.FunctionDef) for part in body):
            return all(_does_nothing(part) or _is_stub(part) for part in body)
        case ast.Assign([ast.Name()], value) | ast.AnnAssign(ast.Name(), _, value):
            return _is_blank(value)
    return False


def _does_nothing(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Return(value):
            return _is_blank(value)
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
    return False


def _is_blank(node: ast.expr | None) -> bool:
    match node:
        case ast.Constant(str(text)):
            return not text.strip(" \t\n.…")
        case ast.Constant(value):
            return value is None or value is ...
        case ast.Dict(values=values) | ast.List(values):
            return all(map(_is_blank, values))
    return node is None
