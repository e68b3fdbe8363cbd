"""Turn what a person decided on the page into saved marks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from grader.classroom.marks import WHOLE, Mark
from grader.classroom.marks.mark import files_of, has_files
from grader.classroom.marks.tables import Row
from grader.classroom.review.answers import Answer
from grader.classroom.review.session import Review
from grader.classroom.storage.store import Record
from grader.errors import UserError
from grader.model.results import Criterion
from grader.text import Text

LONGEST_COMMENT = 5000
LONGEST_NAME = 60
LARGEST_BONUS = 100

Comment: TypeAlias = Annotated[str, Meta(max_length=LONGEST_COMMENT)]
Share: TypeAlias = Annotated[float, Meta(ge=0, le=1)]

_OTHER_RUBRIC = Text(
    fr="Le barème a changé : rechargez la page.", en="The rubric has changed: reload the page."
)
_OTHER_FILES = Text(
    fr="Ce rendu vient d'être remplacé : rechargez la page.",
    en="This hand-in has just been replaced: reload the page.",
)
_COMMENT_GONE = Text(
    fr="Quelqu'un vient de modifier ce commentaire : rechargez la page.",
    en="Somebody has just changed this comment: reload the page.",
)


class Draft(Struct, forbid_unknown_fields=True):
    """A mark as the page holds it. `met` is None unless it was given by the rubric."""

    share: Share | None = None
    bonus: Annotated[float, Meta(ge=0, le=LARGEST_BONUS)] = 0.0
    met: list[bool] | None = None
    comment: Comment = ""


class Member(Struct, forbid_unknown_fields=True):
    """An answer and its mark, as they were on screen."""

    student: str
    digest: str
    version: int


class Signed(Struct, forbid_unknown_fields=True, kw_only=True):
    marker: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""

    def signature(self, review: Review) -> str:
        return " ".join(self.marker.split()) or review.marker


class Decision(Signed):
    exercise: str
    members: Annotated[list[Member], Meta(min_length=1)]
    draft: Draft
    # Whether it is a judgement of the answer on screen, which lifts the flag of a changed answer.
    confirms: bool = True
    apart: bool | None = None


class Settling(Signed):
    """Accept the grade of a hand-in that could not be graded, or take that back."""

    student: str
    files: str
    version: int
    settles: bool


class Rewording(Signed):
    exercise: str
    old: Annotated[str, Meta(min_length=1)]
    new: Comment


def draft_of(mark: Mark, criteria: Sequence[Text]) -> Draft:
    ticked = [criterion.text for criterion in mark.criteria if criterion.met]
    met = [text in ticked for text in criteria] if mark.criteria else None
    return Draft(mark.share, mark.bonus, met, mark.comment)


def decide(review: Review, decision: Decision, answers: Sequence[Answer]) -> list[Answer]:
    """`answers` are the members' as they are now. Returns them with their new marks."""
    rows = [
        Row(answer.record.student, decision.exercise, _mark(review, decision, member, answer))
        for member, answer in zip(decision.members, answers, strict=True)
    ]
    saved = review.marks.save_all(rows)
    return [replace(answer, mark=mark) for answer, mark in zip(answers, saved, strict=True)]


def settle(review: Review, settling: Settling, record: Record) -> None:
    if not (record.result.problem and has_files(record, settling.files)):
        raise UserError(_OTHER_FILES)
    mark = Mark(
        files=files_of(record),
        settles=settling.settles,
        marker=settling.signature(review),
        version=settling.version,
    )
    review.marks.save(record.student, WHOLE, mark)


def reword(review: Review, rewording: Rewording) -> list[str]:
    """Returns the students whose comment changed."""
    new, marker = " ".join(rewording.new.split()), rewording.signature(review)
    if students := review.marks.reword(rewording.exercise, rewording.old, new, marker):
        return students
    raise UserError(_COMMENT_GONE)


def _mark(review: Review, decision: Decision, member: Member, answer: Answer) -> Mark:
    old, draft = answer.mark, decision.draft
    mark = replace(
        old,
        share=draft.share,
        bonus=draft.bonus,
        criteria=_criteria(draft, old, review.criteria(decision.exercise)),
        comment="\n".join(line.strip() for line in draft.comment.strip().splitlines()),
        apart=old.apart if decision.apart is None else decision.apart,
        settles=old.settles and draft.share is not None,
        marker=decision.signature(review),
        version=member.version,
    )
    if not decision.confirms:
        return mark
    if not answer.is_as_shown(member.digest):
        # It was given to an answer that a batch has just replaced: it is kept, and flagged.
        return replace(mark, verdict="replaced", files="", settles=False)
    settles = draft.share is not None and _is_marked_by_hand(review, answer.record)
    return replace(mark.given_to(answer.record, answer.result), settles=settles)


def _criteria(draft: Draft, old: Mark, rubric: Sequence[Text]) -> tuple[Criterion, ...]:
    if draft.met is None or draft.share is None:
        return ()
    # A new comment does not judge an answer by criteria that were added since.
    if (draft.met, draft.share) == (draft_of(old, rubric).met, old.share):
        return old.criteria
    if len(draft.met) != len(rubric):
        raise UserError(_OTHER_RUBRIC)
    return tuple(map(Criterion, rubric, draft.met))


def _is_marked_by_hand(review: Review, record: Record) -> bool:
    """Marking a PDF deals with it. A resubmission takes more, as its marks may be leftovers."""
    if not record.result.problem:
        return False
    histories = review.marks.histories(student=record.student).values()
    return all(has_files(record, m.files) for marks in histories for m in marks if not m.is_blank)
