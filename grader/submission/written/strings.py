"""Written answers that are typed in code: in a string, or where one was meant to be."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from grader.submission.cells import Cell
from grader.submission.statements import Statement

COMMENT_SIGN = re.compile(r"^# ?", re.MULTILINE)
_RULER = re.compile(r"# *(?:[-=#]{4}|%%|In\[)")

# What Python makes of `\beta`, `\times` or `\neq` in a string that is not raw.
_EATEN_BACKSLASH = re.compile(
    r"[\a\b\f\v\r][a-z]|\t(?:imes|ext|heta|ilde|frac|(?:au|o|op|an|anh)\b)|\n(?:eq|abla|otin)\b"
)
_ESCAPE_LETTERS = dict(zip("\a\b\f\v\r\t\n", "abfvrtn", strict=True))
_PLACEHOLDER = re.compile(r"\A\s*+(?:\.\.\.|…)|^(?:\.\.\.|…)\s*+\Z", re.MULTILINE)


def as_typed(value: str, source: str) -> str:
    """A string's value, with the backslashes of LaTeX that its `source` has."""
    typed = set(re.findall(r"\\[a-z]{2}", source))

    def restored(eaten: re.Match[str]) -> str:
        command = "\\" + _ESCAPE_LETTERS[eaten[0][0]] + eaten[0][1:]
        return command if command[:3] in typed else eaten[0]

    return without_placeholder(_EATEN_BACKSLASH.sub(restored, value))


def without_placeholder(text: str) -> str:
    """Students write after the starter's dots, or above them."""
    return _PLACEHOLDER.sub("", text).strip()


def spilled(
    cells: Sequence[Cell],
    statements: Sequence[Statement],
    ids: Collection[str],
    questions: Collection[str],
) -> Iterator[tuple[str, Cell, str]]:
    """Text in a string that is not valid Python, or just below one that was left blank."""
    # A line of prose is no Python at all, or a lone word.
    marks = [s for s in statements if s.binds.intersection(ids) or (s.code and s.binds)]
    last = {name: index for index, s in enumerate(marks) for name in s.binds if name in questions}
    for question, index in last.items():
        statement, where = marks[index], marks[index].excerpt
        if any(question in s.binds and s.code and not s.is_stub for s in marks):
            continue
        cell = next(cell for cell in cells if cell.number == where.cell)
        ends = [s.excerpt.line - 1 for s in marks[index + 1 :][:1] if s.excerpt.cell == where.cell]
        lines = cell.lines[where.line + where.code.count("\n") : next(iter(ends), None)]
        below = "\n".join(takewhile(lambda line: not _RULER.match(line), lines))
        start = "" if statement.is_stub else where.code.partition("=")[2]
        text = COMMENT_SIGN.sub("", f"{start}\n{below}".partition("\n\n\n")[0])
        yield question, cell, without_placeholder(text)
