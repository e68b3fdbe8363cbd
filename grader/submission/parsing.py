"""Parse a cell into top-level pieces, so that a syntax error costs only the piece that it is in."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.submission.magics import without_escapes

_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_UNFINISHED = ("never closed", "triple-quoted", "unexpected EOF")
_SPACES = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff")
_STRAY_RETURN = "'return' outside function"
# Past this many tries, the rest of the cell is one broken piece: recovery stays quick.
_MOST_TRIES = 5000


@dataclass(frozen=True)
class Broken:
    """Lines that are not Python. All three line numbers count from 1."""

    first: int
    last: int
    line: int
    kind: str
    message: str


def parse(source: str) -> list[ast.stmt | Broken]:
    whole = _parse(source, 0)
    if not isinstance(whole, Broken):
        return _with_strays_attached(list(whole))
    return _with_strays_attached(list(_recover(source.split("\n"))))


def _parse(source: str, offset: int) -> list[ast.stmt] | Broken:
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        last = offset + source.rstrip().count("\n") + 1
        line = min(offset + (getattr(error, "lineno", 0) or 1), last)
        message = re.sub(
            r"(?<=line )\d+", lambda n: str(int(n[0]) + offset), getattr(error, "msg", str(error))
        )
        return Broken(offset + 1, last, line, type(error).__name__, message)
    return (ast.increment_lineno(module, offset) if offset else module).body


def _recover(lines: list[str]) -> Iterator[ast.stmt | Broken]:
    ends = [
        number
        for number, line in enumerate(lines)
        if number and _STARTS_STATEMENT.match(line) and not lines[number - 1].startswith("@")
    ] + [len(lines)]
    start = position = tries = 0
    while position < len(ends):
        # A piece runs on past an unindented line only while a bracket or a string is open.
        attempts: list[Broken] = []
        for reach in range(position if tries < _MOST_TRIES else len(ends) - 1, len(ends)):
            tries += 1
            text = "\n".join(lines[start : ends[reach]]) + "\n"
            piece = _parse(text, start)
            # French keyboards and web pages slip in no-break spaces, which nobody can see.
            if (
                isinstance(piece, Broken)
                and (plain := without_escapes(text.translate(_SPACES))) != text
            ):
                piece = _parse(plain, start)
            if not isinstance(piece, Broken):
                yield from piece
                position = reach
                break
            attempts.append(piece)
            if tries >= _MOST_TRIES or not any(sign in piece.message for sign in _UNFINISHED):
                break
        if isinstance(piece, Broken):
            yield attempts[0]
            position = reach if len(attempts) == 1 else position
        start, position = ends[position], position + 1


def _with_strays_attached(pieces: list[ast.stmt | Broken]) -> list[ast.stmt | Broken]:
    """A line that fell out of a function's body breaks that function: it has lost its end."""
    kept: list[ast.stmt | Broken] = []
    for piece in pieces:
        if isinstance(piece, ast.Return):
            last = piece.end_lineno or piece.lineno
            piece = Broken(piece.lineno, last, piece.lineno, "SyntaxError", _STRAY_RETURN)
        function = kept[-1] if kept else None
        if (
            isinstance(piece, Broken)
            and piece.message in (_STRAY_RETURN, "unexpected indent")
            and isinstance(function, ast.FunctionDef)
            and not isinstance(function.body[-1], ast.Return | ast.Raise)
        ):
            kept[-1] = Broken(function.lineno, piece.last, piece.line, piece.kind, piece.message)
        else:
            kept.append(piece)
    return kept
