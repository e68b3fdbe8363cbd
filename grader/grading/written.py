"""Gather a written answer for the person who will mark it."""

import re
from dataclasses import replace
from functools import partial

from grader.grading.absence import explain_absence
from grader.judging.verdicts import verdict
from grader.model.exercises import Assignment, Written
from grader.model.results import ExerciseResult
from grader.running.callees import outcome_of
from grader.running.loading import LoadedSubmission
from grader.running.messages import MAX_FIGURES
from grader.running.mishaps import failure_of
from grader.submission.written import WrittenAnswer
from grader.submission.written.composing import Album, Draft
from grader.submission.written.strings import as_typed
from grader.text import Text

AWAITS_MARK = Text(fr="Cette réponse sera lue par un enseignant.", en="A teacher will read this.")
_FIGURES_LEFT_OUT = Text(
    fr="Une figure est omise : le code de cette réponse a échoué, ou en a tracé de trop grandes, "
    "ou plus de {limit}. Exécutez ses cellules, et enregistrez le notebook avec ses sorties.",
    en="A figure is left out: this answer's code failed, or drew very large ones, or more than "
    "{limit}. Run its cells, and save the notebook with its outputs.",
)
_DRAWS = re.compile(r"\b(?:plt|sns)\.|\.(?:plot|hist|scatter)\b")


def written_result(
    exercise: Written, loaded: LoadedSubmission, assignment: Assignment
) -> ExerciseResult:
    submission = loaded.submission
    found = submission.written.get(exercise.id, WrittenAnswer())
    draft = Draft(Album(submission.beside))
    if (string := _string(exercise, loaded, found)) not in found.text:
        draft.add_markdown(string, submission.cells[0])
    draft.add_answer(found)
    for sketch in found.sketches:
        figures, count = loaded.figures.get(sketch[-1], ((), 0))
        for figure in figures:
            draft.add_picture(figure)
        failed = (s for s in sketch if s in loaded.mishaps and not count)
        if count > len(figures) or any(_DRAWS.search(s.excerpt.code) for s in failed):
            draft.notes[_FIGURES_LEFT_OUT.fill(limit=MAX_FIGURES)] = None
    answer = draft.finished()
    if answer.text:
        result = verdict(exercise, "review", AWAITS_MARK)
    else:
        result = replace(explain_absence(exercise, loaded, assignment), status="missing")
    return replace(result, written=answer.text, drawn=answer.pictures, notes=answer.notes)


def _string(exercise: Written, loaded: LoadedSubmission, found: WrittenAnswer) -> str:
    """The text of the variable that has the question's name."""
    submission, binding = loaded.submission, loaded.bindings.get(exercise.id)
    binders = [statement for statement in submission.steps if exercise.id in statement.binds]
    if binding and binding.value:
        value = outcome_of(binding.value, partial(failure_of, submission)).value
        if isinstance(value, list | tuple):
            value = "\n\n".join(map(str, value))
        source = "\n".join(statement.excerpt.code for statement in binders)
        if text := as_typed("" if value is None else str(value), source):
            return text
    # A sentence without its quotes may be valid Python, and is still worth reading.
    failed = [s for s in binders if s in loaded.mishaps and (s.code or not found.text)]
    return as_typed(failed[-1].excerpt.code.partition("=")[2], "") if failed else ""
