"""Code that lies in a notebook's Markdown or raw cell, where it never runs."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from textwrap import dedent

from grader.errors import UserError
from grader.judging.verdicts import verdict
from grader.model.exercises import Assignment, Exercise
from grader.model.results import Excerpt, ExerciseResult
from grader.submission import Submission
from grader.submission.cells import Cell
from grader.submission.statements import statements_of
from grader.submission.written.landmarks import landmarks_of
from grader.text import Text, joined

SLUG = "not-in-code-cell"
_IN_TEXT_CELL = Text(
    fr="`{name}` est écrit dans la cellule {cell}, qui est une cellule Markdown ou brute (Raw).",
    en="`{name}` is written in cell {cell}, which is a Markdown or raw cell.",
)
_MAKE_IT_CODE = Text(
    fr="Le code d'une cellule Markdown ou brute ne s'exécute pas. Sélectionnez la cellule {cell}, "
    "choisissez « Code » dans la barre d'outils, retirez-en ce qui n'est pas du Python, et "
    "exécutez-la.",
    en="Code in a Markdown or raw cell never runs. Select cell {cell}, choose “Code” in the "
    "toolbar, take out what is not Python, and run it.",
)

_LONGEST_CODE = 10_000
_MOST_TRIED = 5


def as_misplaced(
    exercise: Exercise, cells: Sequence[Cell], assignment: Assignment
) -> ExerciseResult | None:
    if not (code := _in_text_cell(exercise.id, cells, assignment)):
        return None
    message = _IN_TEXT_CELL.fill(name=exercise.id, cell=code.cell or 1)
    advice = _MAKE_IT_CODE.fill(cell=code.cell or 1)
    return verdict(exercise, "missing", message, mistake=SLUG, explanation=advice, code=code)


def with_misplaced_helper(
    result: ExerciseResult, undefined: str, submission: Submission, assignment: Assignment
) -> ExerciseResult | None:
    if undefined in submission.defined:
        return None
    if not (code := _in_text_cell(undefined, submission.cells, assignment)):
        return None
    cell = code.cell or 1
    why = joined(_IN_TEXT_CELL.fill(name=undefined, cell=cell), _MAKE_IT_CODE.fill(cell=cell))
    return replace(result, mistake=SLUG, explanation=why)


def _in_text_cell(name: str, cells: Sequence[Cell], assignment: Assignment) -> Excerpt | None:
    """The statement that would define the name, if its cell were code."""
    texts = [cell for cell in cells if not cell.is_code and name in cell.source]
    if not texts:
        return None
    word = re.escape(name)
    start = re.compile(rf"^[ \t]*+(?:(?:def|class) +{word} *[(:]|{word} *=(?!=))", re.MULTILINE)
    found = [(cell, match) for cell in texts if (match := start.search(cell.source))]
    for cell, match in found[-_MOST_TRIED:]:
        # The sheet's statements may show how to write an answer.
        marks = landmarks_of(assignment).within(cell.source[: match.start()])
        if [mark.kind for mark in marks][-1:] == ["title"]:
            continue
        code = dedent(cell.source[match.start() :][:_LONGEST_CODE].partition("```")[0])
        starter = getattr(assignment.exercises.get(name), "starter", "")
        with suppress(UserError):
            first, *_ = statements_of([Cell(cell.file, cell.number, code)], {name: starter})
            if not first.is_stub:
                return replace(first.excerpt, line=cell.source.count("\n", 0, match.start()) + 1)
    return None
