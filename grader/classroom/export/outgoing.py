"""What is exported of one submission: its grade, and the sentences that explain it."""

from dataclasses import dataclass
from decimal import Decimal

from grader.classroom.export.grades import has_score
from grader.classroom.export.scale import Scale, spelled
from grader.classroom.storage.store import Record
from grader.model.exercises import Assignment
from grader.report.html import FinalGrade
from grader.text import Language, Text, labelled

GRADE = Text(
    fr="Note : {grade} / {maximum} ({score} points sur {points}).",
    en="Grade: {grade} / {maximum} ({score} points out of {points}).",
)
LATE = Text(
    fr="Retard de {days} jour(s) : la note tient compte d'une pénalité de {penalty} point(s).",
    en="{days} day(s) late: the grade includes a penalty of {penalty} point(s).",
)
PENDING = Text(
    fr="Note provisoire : {points} point(s) de réponses rédigées restent à corriger.",
    en="Provisional grade: {points} point(s) of written answers are still to be marked.",
)


@dataclass(frozen=True)
class Outgoing:
    # None where a number would be a zero that nobody decided.
    grade: Decimal | None
    days_late: int
    headline: FinalGrade
    summary: tuple[Text, ...] = ()
    comments: tuple[Text, ...] = ()


def outgoing_of(
    record: Record, days_late: int, scale: Scale, assignment: Assignment, lang: Language
) -> Outgoing:
    """`record` has people's marks applied."""
    result = record.result
    if not has_score(result):
        return Outgoing(None, days_late, FinalGrade("", ""))
    grade = scale.grade(result, days_late)
    numbers = {"grade": spelled(grade, lang), "maximum": spelled(scale.maximum, lang)}
    summary = [GRADE.fill(**numbers, score=result.score, points=result.max_score)]
    late = None
    if penalty := scale.penalty(days_late):
        late = LATE.fill(days=days_late, penalty=spelled(penalty, lang))
        summary.append(late)
    if result.pending:
        summary.append(PENDING.fill(points=result.pending))
    comments = tuple(
        labelled(assignment.exercises[e.id].title, e.comment)
        for e in result.exercises
        if e.comment and e.id in assignment.exercises
    )
    headline = FinalGrade(numbers["grade"], numbers["maximum"], late)
    return Outgoing(grade, days_late, headline, tuple(summary), comments)
