"""Walk a file from top to bottom, and give each piece of it to the question that it lies under."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from grader.model.exercises import Assignment
from grader.submission.cells import MAX_LINES, Cell
from grader.submission.statements import Statement
from grader.submission.written.landmarks import Landmark, Landmarks, landmarks_of
from grader.submission.written.strings import COMMENT_SIGN, without_placeholder

_CELL_DIVIDER = re.compile(r"^# *(?:%%|In\[).*\n?", re.MULTILINE)
_LONE_TITLE = re.compile(r"\s*+## [^\n]*+\s*+")


@dataclass(frozen=True)
class Passage:
    """Markdown, or code with its `statements`."""

    cell: Cell
    text: str
    is_code: bool = False
    statements: tuple[Statement, ...] = ()


def passages_by_question(
    cells: Sequence[Cell], statements: Sequence[Statement], assignment: Assignment
) -> dict[str, list[Passage]]:
    landmarks = landmarks_of(assignment)
    by_cell = defaultdict(list)
    for statement in statements:
        by_cell[statement.excerpt.cell].append(statement)
    passages = [p for cell in cells for p in _split(cell, by_cell[cell.number], landmarks)]
    marks = [
        [] if p.is_code else list(islice(landmarks.within(p.text), MAX_LINES)) for p in passages
    ]
    walk = _Walk(assignment, [mark for within in marks for mark in within])
    for passage, within in zip(passages, marks, strict=True):
        if passage.is_code:
            walk.code(passage)
        else:
            walk.prose(passage, within)
    return dict(walk.found)


class _Walk:
    def __init__(self, assignment: Assignment, marks: Sequence[Landmark]) -> None:
        self.landmarks = landmarks_of(assignment)
        self.found: defaultdict[str, list[Passage]] = defaultdict(list)
        # The written question that the walk is under, and whether it is past its statement.
        self.question, self.is_open = "", False
        # The questions whose place for an answer has gone by.
        self.answered: set[str] = set()
        self.titled = {mark.exercise for mark in marks if mark.kind != "answer"}
        self.with_end = {mark.exercise for mark in marks if mark.kind == "end"}
        # Where an exercise has no statement, the first code that answers it stands for one.
        self.untitled = assignment.exercises.keys() - self.titled

    def prose(self, passage: Passage, marks: list[Landmark]) -> None:
        text, position, left_open = passage.text, 0, ""
        self._enter_cell(passage, marks)
        for mark in marks:
            if mark.kind != "end":
                self._keep(passage, left_open + text[position : mark.start])
            self._pass(mark, passage.cell)
            position, left_open = mark.end, mark.left_open
        self._keep(passage, left_open + text[position:])
        # A statement with no end mark is one cell.
        if passage.cell.number and self.question not in self.with_end:
            self.is_open = True

    def code(self, passage: Passage) -> None:
        bound = {name for statement in passage.statements for name in statement.binds}
        if (bound & self.untitled) - {self.question}:
            self.question = ""
        self.untitled -= bound
        # The string that answers the question is read apart, for its value.
        strings = [s for s in passage.statements if self.question in s.binds]
        if not all(s.code and not s.is_stub for s in strings):
            self.is_open = False
            return
        for string in strings[:1]:
            self.is_open = True
            passage = replace(passage, text=passage.text.replace(string.excerpt.code, ""))
        if self.question and self.is_open and not self.landmarks.is_given_code(passage.text):
            self.found[self.question].append(passage)

    def _enter_cell(self, passage: Passage, marks: list[Landmark]) -> None:
        """Whose the text is, before a cell's first landmark. Copies of a cell keep its role."""
        kind, exercise = passage.cell.role
        first = marks[0] if marks else None
        if first and first.kind == "answer":
            if passage.cell.number and (not self.question or first.exercise not in self.titled):
                self.question = first.exercise
            self.is_open |= bool(passage.cell.number)
        elif kind == "answer" and exercise in self.landmarks.questions and not first:
            if exercise not in self.answered or not self.question:
                self._pass(Landmark("answer", 0, 0, exercise), passage.cell)
        elif kind == "question" and exercise not in self.titled:
            self.titled.add(exercise)
            self._pass(Landmark("title", 0, 0, exercise), passage.cell)
        elif self.landmarks.is_note(passage.text):
            self.question = ""

    def _pass(self, mark: Landmark, cell: Cell) -> None:
        # A section that has been renamed since is a lone title, just above a question.
        above = self.found.get(self.question) if mark.kind == "title" else None
        if above and not above[-1].is_code and _LONE_TITLE.fullmatch(above[-1].cell.source):
            above.pop()
        exercise = mark.exercise
        if mark.kind == "title" and not exercise and cell.role[0] == "question":
            exercise = cell.role[1]
        self.question = exercise if exercise in self.landmarks.questions else ""
        self.is_open = mark.kind != "title"
        if mark.kind == "answer":
            self.answered.add(exercise)

    def _keep(self, passage: Passage, text: str) -> None:
        if self.question and self.is_open and (text := without_placeholder(text)).strip("*_"):
            self.found[self.question].append(replace(passage, text=text))


def _split(cell: Cell, statements: list[Statement], landmarks: Landmarks) -> Iterator[Passage]:
    if not cell.is_code or _is_switched_to_code(cell, statements, landmarks):
        yield Passage(cell, cell.source)
        return
    parts = list(_comments_and_code(cell, statements))
    has_landmark = any(next(landmarks.within(p.text), None) for p in parts if not p.is_code)
    if cell.number is None or has_landmark:
        yield from parts
    else:
        yield Passage(cell, cell.source, True, tuple(statements))


def _is_switched_to_code(cell: Cell, statements: list[Statement], landmarks: Landmarks) -> bool:
    """A stray key does that to a text cell."""
    if cell.number is None or any(s.binds & landmarks.questions for s in statements):
        return False
    first = next(landmarks.within(cell.source), None)
    if first and (first.start == 0 or first.kind == "end") and not cell.source.startswith("# "):
        return True
    return cell.role[0] == "answer" and not any(s.code and s.uses for s in statements)


def _comments_and_code(cell: Cell, statements: list[Statement]) -> Iterator[Passage]:
    """Jupyter exports a Markdown cell as a block of comments, and Colab as a string."""
    line = 0
    for first, sharing in groupby(statements, lambda statement: statement.excerpt.line):
        together = tuple(sharing)
        yield from _comments(cell, cell.lines[line : first - 1])
        code = together[0].excerpt.code
        if (prose := together[0].prose) is not None:
            yield Passage(cell, prose)
        else:
            yield Passage(cell, code, True, together)
        line = max(line, first + _lines_after(together[0], cell))
    yield from _comments(cell, cell.lines[line:])


def _lines_after(statement: Statement, cell: Cell) -> int:
    """None for the code of an exported magic, which all stands on one line."""
    code, first = statement.excerpt.code, cell.lines[statement.excerpt.line - 1]
    return code.count("\n") if code.startswith(first) else 0


def _comments(cell: Cell, lines: list[str]) -> Iterator[Passage]:
    for is_comment, block in groupby(lines, lambda line: line.startswith("#")):
        if is_comment:
            text = _CELL_DIVIDER.sub("", "\n".join(block))
            yield Passage(cell, COMMENT_SIGN.sub("", text))
