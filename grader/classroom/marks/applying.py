"""Put people's marks into an automatic result."""

from collections.abc import Mapping
from dataclasses import replace

from grader.classroom.marks.mark import Mark, is_settled
from grader.classroom.storage.store import Record
from grader.model.results import ExerciseResult, Result, Status
from grader.text import Text

MARKED = Text(fr="Corrigé par votre enseignant.", en="Marked by your instructor.")
OVERRIDDEN = Text(
    fr="Votre enseignant a remplacé la note automatique, qui était de {score} sur {points}.",
    en="Your instructor replaced the automatic mark, which was {score} out of {points}.",
)
_BONUS = Text(fr="Bonus compris dans cette note : {bonus}.", en="Bonus in this mark: {bonus}.")
_STALE = Text(
    fr="Cette correction porte sur une version antérieure de la réponse.",
    en="This marking was done on an earlier version of the answer.",
)


def with_marks(record: Record, marks: Mapping[str, Mark]) -> Result:
    result = record.result
    exercises = tuple(
        _with_mark(record, exercise, marks[exercise.id]) if exercise.id in marks else exercise
        for exercise in result.exercises
    )
    if result.problem and is_settled(record, marks):
        result = replace(result, problem=None, notes=(result.problem, *result.notes))
    return replace(result, exercises=exercises)


def _with_mark(record: Record, exercise: ExerciseResult, mark: Mark) -> ExerciseResult:
    notes = list(exercise.notes)
    if mark.is_stale(record, exercise):
        notes.append(_STALE)
    if mark.bonus:
        notes.append(_BONUS.fill(bonus=mark.bonus))
    if mark.share is None:
        score = mark.score(exercise)
        return replace(exercise, score=score, comment=mark.comment, notes=tuple(notes))
    if exercise.written is None and exercise.status != "internal":
        notes.append(OVERRIDDEN.fill(score=exercise.score, points=exercise.max_score))
    status: Status = "passed" if mark.share == 1 else "partial" if mark.share else "failed"
    marked = replace(
        exercise,
        status=status,
        score=mark.score(exercise),
        comment=mark.comment,
        criteria=mark.criteria,
        notes=tuple(notes),
    )
    # The automatic diagnosis stays only where the person agrees that something is wrong.
    if status != "passed" and exercise.status in ("partial", "failed", "error", "timeout"):
        return marked
    return replace(
        marked,
        message=MARKED,
        mistake=None,
        explanation=None,
        example=None,
        failure=None,
        repair=None,
    )
