"""Find written answers, in the starter's place for them or where students put them instead."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from grader.model.exercises import Assignment, Written
from grader.submission.cells import Cell
from grader.submission.statements import Statement

_HEADING = re.compile(
    r"^[#*_> \t]*(?:answer|r[ée]ponse)\b[^\w\n]*(\w+)[`*: \t\xa0]*", re.IGNORECASE | re.MULTILINE
)
_TITLE = re.compile(r"^#+ (.*)", re.MULTILINE)
_COMMENT_BLOCK = re.compile(r"(?:^#.*\n?)+", re.MULTILINE)
_COMMENT_SIGN = re.compile(r"^# ?", re.MULTILINE)
_RULER = re.compile(r"# *(?:[-=#]{4}|%%|In\[)")
# What Python makes of `\beta` or `\times` in a string that is not raw.
_EATEN_BACKSLASH = re.compile(r"[\a\b\f\v\r](?=[a-z])|(?<=[^\n\t])\t(?=[a-z])")
_ESCAPE_LETTERS = dict(zip("\a\b\f\v\r\t", "abfvrt", strict=True))


def written_answers(
    cells: Sequence[Cell], statements: Sequence[Statement], assignment: Assignment
) -> dict[str, str]:
    """The answers that are not the value of a variable. An empty one never replaces another."""
    questions = {name for name, e in assignment.exercises.items() if isinstance(e, Written)}
    passages = [*_markdown(cells, questions), *(s.prose for s in statements if s.prose)]
    # Jupyter exports a Markdown cell as a block of comments, and Colab as a string.
    for block in (b for cell in cells if cell.is_code for b in _COMMENT_BLOCK.findall(cell.source)):
        passages.append(_COMMENT_SIGN.sub("", block))
    found = [*_spilled(cells, statements, assignment.exercises, questions)]
    found += (pair for text in passages for pair in _under_headings(text, questions, assignment))
    return {question: answer for question, text in found if (answer := tidy(text))}


def tidy(answer: str) -> str:
    """The answer as it was typed, without the starter's placeholder or pasted images."""
    answer = re.sub(r"<!--.{0,500}?-->|(?<=data:image)/\w+;base64,[\w+/=]*", "", answer, flags=re.S)
    answer = _EATEN_BACKSLASH.sub(lambda sign: "\\" + _ESCAPE_LETTERS[sign[0]], answer).strip()
    return answer.removeprefix("…").removeprefix("...").strip()[:20_000]


def _markdown(cells: Sequence[Cell], questions: Collection[str]) -> list[str]:
    """Each run of text cells, up to the next title or code cell."""
    runs: list[list[str]] = [[]]
    for cell in cells:
        heading, text = _HEADING.match(cell.source), cell.source
        question = heading[1] if heading else cell.answers
        # An answer's cell is easily switched to code by a stray key.
        is_answer = cell.number and question in questions and not text.startswith("#")
        if cell.is_code and not (is_answer and f"{question} =" not in text):
            runs.append([])
            continue
        if cell.answers in questions and not any(h in questions for h in _HEADING.findall(text)):
            text = f"Answer {cell.answers}\n{text}"
        if text.startswith("#"):
            runs.append([])
        runs[-1].append(text)
    return ["\n\n".join(run) for run in runs]


def _under_headings(
    text: str, questions: Collection[str], assignment: Assignment
) -> Iterator[tuple[str, str]]:
    """An answer runs from its heading to the next one, or to the next title of the sheet."""
    headings = [match for match in _HEADING.finditer(text) if match[1] in questions]
    for heading, following in pairwise([*headings, None]):
        assert heading
        answer = text[heading.end() : following.start() if following else None]
        titles = (t.start() for t in _TITLE.finditer(answer) if _is_of_the_sheet(t[1], assignment))
        yield heading[1], answer[: next(titles, None)]


def _is_of_the_sheet(line: str, assignment: Assignment) -> bool:
    return any(line.strip() in (t.fr, t.en) for t in assignment.sections) or any(
        line.startswith((f"{e.title.fr} (", f"{e.title.en} ("))
        for e in assignment.exercises.values()
    )


def _spilled(
    cells: Sequence[Cell],
    statements: Sequence[Statement],
    ids: Collection[str],
    questions: Collection[str],
) -> Iterator[tuple[str, str]]:
    """Text in a string that is not valid Python, or just below one that was left blank."""
    # A line of prose is no Python at all, or a lone word.
    marks = [s for s in statements if s.binds.intersection(ids) or (s.code and s.binds)]
    last = {name: index for index, s in enumerate(marks) for name in s.binds if name in questions}
    for question, index in last.items():
        statement, where = marks[index], marks[index].excerpt
        is_answered = any(question in s.binds and s.code and not s.is_stub for s in marks)
        if is_answered:
            continue
        source = next(cell.source for cell in cells if cell.number == where.cell)
        ends = [s.excerpt.line - 1 for s in marks[index + 1 :][:1] if s.excerpt.cell == where.cell]
        lines = source.split("\n")[where.line + where.code.count("\n") : next(iter(ends), None)]
        below = "\n".join(takewhile(lambda line: not _RULER.match(line), lines))
        start = "" if statement.is_stub else where.code.partition("=")[2]
        yield question, _COMMENT_SIGN.sub("", f"{start}\n{below}".partition("\n\n\n")[0])
