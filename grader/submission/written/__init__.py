"""Written answers: all that lies between a question and the next, as Markdown and pictures."""

from collections.abc import Mapping, Sequence

from grader.model.exercises import Assignment, Written
from grader.submission.cells import Cell
from grader.submission.statements import Statement
from grader.submission.written.composing import Album, WrittenAnswer, compose
from grader.submission.written.passages import Passage, passages_by_question
from grader.submission.written.strings import spilled

__all__ = ["WrittenAnswer", "written_answers"]


def written_answers(
    cells: Sequence[Cell],
    statements: Sequence[Statement],
    assignment: Assignment,
    files: Mapping[str, bytes],
) -> dict[str, WrittenAnswer]:
    """The answers that are not the value of a variable. `files` may hold their pictures."""
    questions = {name for name, e in assignment.exercises.items() if isinstance(e, Written)}
    found = passages_by_question(cells, statements, assignment) if questions else {}
    for question, cell, text in spilled(cells, statements, assignment.exercises, questions):
        if not any(text in passage.text for passage in found.get(question, ())):
            found.setdefault(question, []).append(Passage(cell, text))
    album = Album(files)
    answers = {question: compose(passages, album) for question, passages in found.items()}
    return {question: answer for question, answer in answers.items() if answer.text or answer.notes}
