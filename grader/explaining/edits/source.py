"""One definition as text and as a tree. Edits splice the text, so the student's layout survives."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from grader.text import Text

Located: TypeAlias = ast.expr | ast.stmt | ast.keyword

_ATOMS = (
    *(ast.Name, ast.Constant, ast.Call, ast.Attribute, ast.Subscript, ast.JoinedStr),
    *(ast.List, ast.Dict, ast.Set, ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp),
)
_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
# Annotations change nothing, and Python 3.11 misplaces what is inside an f-string.
_NOT_EDITED = ("annotation", "returns", "decorator_list")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """`cost` says how unusual the slip is, from 1 (`<` for `<=`) to about 7."""

    cost: float
    kind: Text
    line: int
    splices: tuple[Splice, ...]
    # How far below `line` the same edit is made again.
    repeats: tuple[int, ...] = ()


Edits: TypeAlias = Iterator[Edit]


@dataclass(frozen=True)
class Clues:
    """What a failing call showed. `sorts` gives each variable's sort of value, such as "array"."""

    lines: frozenset[int]
    sorts: Mapping[str, str] = field(default_factory=dict)
    error: str = ""
    error_line: int = 0
    # The student's other functions and the imported names.
    functions: tuple[str, ...] = ()
    # The columns and keys that its variables held.
    labels: tuple[str, ...] = ()


class Source:
    def __init__(self, text: str, clues: Clues) -> None:
        self.text, self.clues = text, clues
        self.tree = ast.parse(text).body[0]
        self.lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    def start(self, node: Located) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Located) -> int:
        return self._offset(node.end_lineno or 0, node.end_col_offset or 0)

    def code(self, node: Located) -> str:
        return self.text[self.start(node) : self.end(node)]

    def operand(self, node: ast.expr) -> str:
        """The code, in brackets if an operator beside it could split it."""
        code = self.code(node)
        is_whole = isinstance(node, _ATOMS) or (isinstance(node, ast.Tuple) and code[0] == "(")
        return code if is_whole else f"({code})"

    def is_bracketed(self, node: ast.expr) -> bool:
        before, after = self.text[: self.start(node)], self.text[self.end(node) :]
        return before.rstrip().endswith("(") and after.lstrip().startswith(")")

    def put(self, node: Located, text: str, kind: Text, cost: float) -> Edit:
        return Edit(cost, kind, node.lineno, (Splice(self.start(node), self.end(node), text),))

    def put_formula(self, node: ast.expr, text: str, kind: Text, cost: float) -> Edit:
        """`put` for a text with an operator, which needs brackets in some places."""
        parent = self.parents[node]
        is_tight = isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Attribute) or (
            isinstance(parent, ast.Subscript) and parent.value is node
        )
        needs_brackets = is_tight and not self.is_bracketed(node)
        return self.put(node, f"({text})" if needs_brackets else text, kind, cost)

    def put_operator(
        self, left: ast.expr, right: ast.expr, operator: str, kind: Text, cost: float
    ) -> Edit:
        start, end = self.end(left), self.start(right)
        between = re.sub(r"[^\s()\\]+(?: +(?:in|not)\b)?", operator, self.text[start:end], count=1)
        if operator[0].isalpha():
            between = re.sub(f" *{operator} *", f" {operator} ", between, count=1)
        return Edit(cost, kind, left.end_lineno or left.lineno, (Splice(start, end, between),))

    def swap(self, one: ast.expr, other: ast.expr, kind: Text, cost: float) -> Edit:
        is_operation = isinstance(self.parents[one], ast.BinOp | ast.BoolOp)

        def moved(node: ast.expr, place: ast.expr) -> Splice:
            needs_brackets = is_operation and not isinstance(node, ast.Compare | ast.UnaryOp)
            bare = self.is_bracketed(place) or not needs_brackets
            text = self.code(node) if bare else self.operand(node)
            return Splice(self.start(place), self.end(place), text)

        return Edit(cost, kind, one.lineno, (moved(other, one), moved(one, other)))

    def indent(self, statement: ast.stmt) -> str:
        line = self.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def has_own_lines(self, statement: ast.stmt) -> bool:
        """False after `if x:` or beside a `;`, and for an `elif`."""
        before = self.text[self._starts[statement.lineno - 1] : self.start(statement)]
        after = self.text[self.end(statement) :].partition("\n")[0].strip()
        is_elif = self.text.startswith("elif", self.start(statement))
        return not before.strip() and after[:1] in ("", "#") and not is_elif

    def reindented(self, statement: ast.stmt, indent: str) -> str:
        """The statement as whole lines, at another depth."""
        first, *others = self.code(statement).split("\n")
        lines = [first, *(line.removeprefix(self.indent(statement)) for line in others)]
        return "".join(f"{indent}{line}\n" for line in lines)

    def before(self, statement: ast.stmt, lines: str) -> Splice:
        at = self._starts[statement.lineno - 1]
        return Splice(at, at, lines)

    def after(self, statement: ast.stmt, lines: str) -> Splice:
        at = self._starts[statement.end_lineno or 0]
        return Splice(at, at, lines)

    def line_before(self, statement: ast.stmt, code: str) -> Splice:
        return self.before(statement, f"{self.indent(statement)}{code}\n")

    def line_after(self, statement: ast.stmt, code: str) -> Splice:
        return self.after(statement, f"{self.indent(statement)}{code}\n")

    def removal(self, statement: ast.stmt) -> Splice:
        if len(self.block_of(statement)) > 1 and self.has_own_lines(statement):
            last = statement.end_lineno or 0
            return Splice(self._starts[statement.lineno - 1], self._starts[last], "")
        return Splice(self.start(statement), self.end(statement), "pass")

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        blocks = (getattr(self.parents.get(statement), name, []) for name in _BLOCKS)
        return next((block for block in blocks if statement in block), [statement])

    def earlier(self, statement: ast.stmt) -> list[ast.stmt]:
        block = self.block_of(statement)
        return block[: block.index(statement)]

    def statement_of(self, node: ast.expr) -> ast.stmt:
        return next(holder for holder in self.around(node) if isinstance(holder, ast.stmt))

    def loops_around(self, node: ast.AST) -> list[ast.For | ast.While]:
        return [holder for holder in self.around(node) if isinstance(holder, ast.For | ast.While)]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The nodes that hold this one, from the nearest."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def has_run(self, statement: ast.stmt) -> bool:
        lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
        return not self.clues.lines.isdisjoint(lines)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """Those that the failing call ran. No edit of another one could change that call."""
        found = (node for node in ast.walk(self.tree) if isinstance(node, ast.stmt))
        return sorted(filter(self.has_run, found), key=self.start)

    @cached_property
    def expressions(self) -> list[ast.expr]:
        return [node for statement in self.statements for node in expressions_in(statement)]

    def _offset(self, number: int, column: int) -> int:
        line = self.lines[number - 1]
        # The tree counts columns in bytes.
        characters = column if line.isascii() else len(line.encode()[:column].decode())
        return self._starts[number - 1] + characters


def expressions_in(node: ast.AST) -> Iterator[ast.expr]:
    """A statement's own expressions, less those of its blocks, of a docstring and of a print."""
    match node:
        case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))) | ast.JoinedStr():
            return
    for name, value in ast.iter_fields(node):
        is_block = name in _BLOCKS and isinstance(node, ast.stmt)
        if not is_block and name not in _NOT_EDITED:
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.expr):
                    yield child
                if isinstance(child, ast.AST):
                    yield from expressions_in(child)
