"""Parse a cell into top-level pieces, so that a syntax error costs only the piece that it is in."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.submission.magics import without_escapes

_STARTS_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_UNFINISHED = ("never closed", "triple-quoted", "unexpected EOF")
_SPACES = str.maketrans("\xa0\u202f", "  ", "\u200b\ufeff")
_STRAY_RETURN = "'return' outside function"
_NUDGED = re.compile(r" {1,3}(?:def |import |from |\w+ *=)")
_NUDGE = "unexpected space at the start of the line"
_TRIPLE_QUOTE = re.compile("'''|\"\"\"")
# Once this much has been parsed, the rest of the cell is one piece: recovery stays quick.
_MOST_CHARACTERS = 4_000_000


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
    start = position = spent = 0
    while position < len(ends):
        if spent > _MOST_CHARACTERS:
            position = len(ends) - 1
        first_try = piece = _parse_leniently(lines[start : ends[position]], start)
        # A piece runs on past an unindented line only while a bracket or a string is open.
        reach, depth = position, _brackets_opened("".join(lines[start : ends[position]]))
        while _is_unfinished(piece) and reach + 1 < len(ends) and spent <= _MOST_CHARACTERS:
            reach += 1
            more = "".join(lines[ends[reach - 1] : ends[reach]])
            depth, spent = depth + _brackets_opened(more), spent + 20
            if _TRIPLE_QUOTE.search(more) or (depth <= 0 and _brackets_opened(more)):
                spent += sum(map(len, lines[start : ends[reach]]))
                piece = _parse_leniently(lines[start : ends[reach]], start)
        if not isinstance(piece, Broken):
            yield from piece
            position = reach
        elif isinstance(first_try, Broken):
            yield from _apart_from_next(first_try, lines)
        start, position, spent = ends[position], position + 1, spent + 500


def _apart_from_next(piece: Broken, lines: list[str]) -> list[ast.stmt | Broken]:
    """A stray space before a statement joins it to the one above, which is not at fault."""
    if piece.kind == "IndentationError" and _NUDGED.match(lines[piece.line - 1]):
        above = _parse_leniently(lines[piece.first - 1 : piece.line - 1], piece.first - 1)
        starts_anew = lines[piece.line - 1].lstrip().startswith("def ")
        if not isinstance(above, Broken) and above and (starts_anew or _is_whole(above[-1])):
            return [*above, replace(piece, first=piece.line, message=_NUDGE)]
    return [piece]


def _is_whole(node: ast.stmt) -> bool:
    return _returns(node.body) if isinstance(node, ast.FunctionDef) else not hasattr(node, "body")


def _returns(body: list[ast.stmt]) -> bool:
    match body:
        case [*_, ast.If() as last]:
            return _returns(last.body) and _returns(last.orelse)
        case [*_, ast.Return() | ast.Raise()]:
            return True
    return False


def _brackets_opened(text: str) -> int:
    return sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))


def _is_unfinished(piece: list[ast.stmt] | Broken) -> bool:
    return isinstance(piece, Broken) and any(sign in piece.message for sign in _UNFINISHED)


def _parse_leniently(lines: list[str], offset: int) -> list[ast.stmt] | Broken:
    text = "\n".join(lines) + "\n"
    piece = _parse(text, offset)
    if not isinstance(piece, Broken):
        return piece
    # French keyboards and web pages slip in no-break spaces, which nobody can see.
    plain = without_escapes(text.translate(_SPACES))
    # Colab exports Markdown as a bare string, where `\underline` is a broken escape.
    if _TRIPLE_QUOTE.match(plain):
        plain = f"r{plain}"
    return piece if plain == text else _parse(plain, offset)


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
            and not _returns(function.body)
        ):
            kept[-1] = Broken(function.lineno, piece.last, piece.line, piece.kind, piece.message)
        else:
            kept.append(piece)
    return kept
