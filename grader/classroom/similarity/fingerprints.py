"""An answer as a set of hashed statements or sentences, blind to names, comments and layout."""

import ast
import builtins
import re
import warnings
from array import array
from collections.abc import Iterator
from dataclasses import dataclass, replace
from textwrap import dedent
from typing import Any
from zlib import crc32

from grader.classroom.similarity.used_code import used_code
from grader.classroom.storage.store import Record
from grader.model.results import ExerciseResult, Result
from grader.submission import Submission

# Longer answers are compared on their first statements or sentences.
MAX_PIECES = 300
MAX_CHARACTERS = 50_000

_SIZE_MASK = 0xFF
_BUILTINS = frozenset(vars(builtins))
_BLOCKS = (ast.stmt, ast.ExceptHandler, ast.match_case)
_UNTELLING = (ast.FunctionDef, ast.Import, ast.ImportFrom, ast.Pass)
_DECORATION = frozenset({"ctx", "annotation", "simple", "kind", "type_comment"})


@dataclass(frozen=True)
class Piece:
    fingerprint: int
    # Counted from 0 in `lines_of`.
    lines: range


def size_of(fingerprint: int) -> int:
    """How much a piece says: about its number of names, operators and constants."""
    return fingerprint & _SIZE_MASK


def with_fingerprints(record: Record, submission: Submission) -> Record:
    record = replace(
        record,
        helpers=tuple(_helpers(record.result, submission)),
        used_code=tuple(used_code(record.result, submission)),
    )
    found = (
        (answer.id, sorted({piece.fingerprint for piece in pieces_of(record, answer)}))
        for answer in record.result.exercises
    )
    packed = ((name, array("Q", prints).tobytes()) for name, prints in found if prints)
    return replace(record, fingerprints=tuple(packed))


def lines_of(record: Record, answer: ExerciseResult) -> list[str]:
    """A function's lines, then those of its helpers; or a written answer's sentences."""
    if answer.written is not None:
        sentences = re.split(r"(?<=[.!?])\s+|\n\s*\n", answer.written[:MAX_CHARACTERS].strip())
        return [" ".join(sentence.split()) for sentence in sentences]
    helpers = [code for name, code in record.helpers if name == answer.id]
    source = "\n\n".join([dedent(answer.code.code), *helpers]) if answer.code else ""
    return source[:MAX_CHARACTERS].split("\n")


def pieces_of(record: Record, answer: ExerciseResult) -> list[Piece]:
    if answer.status == "missing":
        return []
    if answer.written is not None:
        lines = lines_of(record, answer)[:MAX_PIECES]
        sentences = (re.findall(r"\w+", line.casefold()) for line in lines)
        return [
            _piece(words, 2 * len(words), range(number, number + 1))
            for number, words in enumerate(sentences)
        ]
    # A typed value has too few right forms to tell anything.
    if not answer.code or "def " not in answer.code.code:
        return []
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse("\n".join(lines_of(record, answer)))
        return [piece for node in tree.body for piece in _statements(node)][:MAX_PIECES]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _helpers(result: Result, submission: Submission) -> Iterator[tuple[str, str]]:
    """Each of the student's own functions goes with the first answer that needs it."""
    statements = (s for file in (*submission.helpers, submission) for s in file.statements)
    defined = {name: s for s in statements if s.is_definition and not s.is_stub for name in s.binds}
    answers = {e.id: defined.pop(e.id) for e in result.exercises if e.id in defined}
    for name, answer in answers.items():
        needed = [answer]
        for statement in needed:
            needed += [defined.pop(used) for used in sorted(statement.uses & defined.keys())]
        yield from ((name, helper.excerpt.code[:MAX_CHARACTERS]) for helper in needed[1:])


def _piece(tokens: list[str], size: int, lines: range) -> Piece:
    digest = crc32(" ".join(tokens).encode(errors="replace"))
    return Piece(digest << 8 | min(size, _SIZE_MASK), lines)


def _statements(node: ast.AST) -> Iterator[Piece]:
    """One piece per simple statement, and one for the head of each block."""
    tokens: list[str] = []
    inner: list[ast.AST] = []
    _spell(node, tokens, {}, inner)
    if isinstance(node, ast.stmt) and not _is_untelling(node):
        first = node.lineno - 1
        last = first if inner else (node.end_lineno or node.lineno) - 1
        yield _piece(tokens, len(tokens), range(first, last + 1))
    for statement in inner:
        yield from _statements(statement)


def _is_untelling(node: ast.stmt) -> bool:
    """The starter gives signatures and docstrings; anybody can add imports and prints."""
    match node:
        case ast.Expr(ast.Constant()) | ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return isinstance(node, _UNTELLING)


def _spell(node: Any, tokens: list[str], names: dict[str, str], inner: list[ast.AST]) -> None:
    """Add the node's tokens, with each variable named by its order of appearance."""
    kind = type(node)
    if kind is ast.Name or kind is ast.arg:
        tokens.append(names.setdefault(node.id if kind is ast.Name else node.arg, str(len(names))))
    elif kind is ast.Constant:
        tokens.append("text" if type(node.value) is str else f"={node.value!r}")
    elif kind is str:
        tokens[-1] += f".{node}"
    elif kind is list:
        for child in node:
            if isinstance(child, _BLOCKS):
                inner.append(child)
            else:
                _spell(child, tokens, names, inner)
    elif isinstance(node, ast.AST):
        tokens.append("Assign" if kind is ast.AnnAssign else kind.__name__)
        if type(node) is ast.Call and (called := getattr(node.func, "id", "")) in _BUILTINS:
            names[called] = called
        for field in node._fields:
            if field not in _DECORATION and (child := getattr(node, field, None)):
                _spell(child, tokens, names, inner)
