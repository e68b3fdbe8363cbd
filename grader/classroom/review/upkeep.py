"""What `grader review` does in place of serving: import, restore or reset the marks."""

from collections.abc import Iterator
from functools import reduce
from pathlib import Path

from grader.classroom.marks import WHOLE, Mark, file
from grader.classroom.marks.importing import import_marks
from grader.classroom.marks.mark import local_time
from grader.classroom.marks.tables import Row
from grader.classroom.reports import pages
from grader.classroom.review.session import Review
from grader.model.results import ExerciseResult
from grader.report.safety import one_line
from grader.text import Text, joined, verbatim

_IMPORTED = Text(
    fr="{folder} : {taken} note(s) importée(s), {same} déjà là, {disagree} en désaccord.",
    en="{folder}: {taken} mark(s) imported, {same} already here, {disagree} in disagreement.",
)
_DISAGREES = Text(
    fr="Désaccord, non importée : {student}, {exercise}. Ici : {ours}. Là-bas : {theirs}.",
    en="Disagrees, left out: {student}, {exercise}. Ours: {ours}. Theirs: {theirs}.",
)
_STALE = Text(
    fr="Importée, mais donnée à une autre version de la réponse, donc à revoir : {answer}.",
    en="Imported, but given to another version of the answer, so look at it again: {answer}.",
)
_UNKNOWN = Text(
    fr="Non importée, car ce dossier n'a pas cette copie ou cet exercice : {answer}.",
    en="Left out, as this folder does not have that hand-in or that exercise: {answer}.",
)
_RESTORED = Text(
    fr="La sauvegarde est en place, avec {count} note(s).",
    en="The backup is in place, with {count} mark(s).",
)
_RESET = Text(fr="Ce dossier n'a plus aucune note.", en="This folder now has no marks.")
_SET_ASIDE = Text(fr="L'ancien fichier est gardé : {file}", en="The old file is kept: {file}")
_CLEARED = Text(fr="effacée", en="cleared")
_POINTS = Text(en="{score} / {points}")
_BONUS = Text(en="+ {bonus}")
_QUOTED = Text(fr="« {text} »", en='"{text}"')


def bring_in(review: Review, other: Path) -> Iterator[Text]:
    found = import_marks(review.store, other)
    yield _IMPORTED.fill(
        folder=str(other),
        taken=len(found.taken),
        same=found.already_here,
        disagree=len(found.disagreements),
    )
    for each in found.disagreements:
        ours, theirs = (_described(mark, each.exercise) for mark in (each.ours, each.theirs))
        yield _DISAGREES.fill(
            student=each.student, exercise=each.exercise.id, ours=ours, theirs=theirs
        )
    yield from (_STALE.fill(answer=_named(row)) for row in found.stale)
    yield from (_UNKNOWN.fill(answer=_named(row)) for row in found.unknown)


def restore(review: Review) -> Iterator[Text]:
    kept = file.restore(review.store.folder)
    marks = (mark for marks in review.marks.everyone().values() for mark in marks.values())
    yield _RESTORED.fill(count=sum(not mark.is_blank for mark in marks))
    if kept:
        yield _SET_ASIDE.fill(file=str(kept))


def reset(review: Review) -> Iterator[Text]:
    kept = file.reset(review.store.folder)
    yield _RESET
    if kept:
        yield _SET_ASIDE.fill(file=str(kept))


def rewrite_pages(review: Review) -> None:
    pages.refresh_outdated(review.store, review.assignment)
    pages.write_class(review.store, review.assignment)


def _named(row: Row) -> str:
    return row.student if row.exercise == WHOLE else f"{row.student}, {row.exercise}"


def _described(mark: Mark, exercise: ExerciseResult) -> Text:
    parts = [_CLEARED] if mark.is_blank else []
    if mark.share is not None:
        score = round(mark.share * exercise.max_score, 2)
        parts.append(_POINTS.fill(score=score, points=exercise.max_score))
    for number, criterion in enumerate(mark.criteria, 1):
        parts.append(verbatim(f"{'✓' if criterion.met else '✗'}{number}"))
    if mark.bonus:
        parts.append(_BONUS.fill(bonus=mark.bonus))
    if mark.comment:
        parts.append(_QUOTED.fill(text=one_line(mark.comment)))
    if mark.marker:
        parts.append(verbatim(f"({mark.marker}, {local_time(mark.given_at)})"))
    return reduce(joined, parts)
