"""The body that `POST /mark` took with marks of format 1: one student, and what to change."""

import re

from msgspec import Struct
from msgspec.structs import replace

from grader.classroom.marks import WHOLE, Mark
from grader.classroom.marks.mark import files_of
from grader.classroom.review import marking
from grader.classroom.review.answers import Answer
from grader.classroom.review.marking import Comment, Decision, Member, Settling, Share
from grader.classroom.review.session import Review
from grader.errors import UserError
from grader.text import Text

_BAD_POINTS = Text(
    fr="Donnez un nombre entre 0 et {points}.", en="Give a number between 0 and {points}."
)


class Change(Struct, forbid_unknown_fields=True):
    """What is left out stays as it was. Empty `points` take the mark away."""

    student: str
    exercise: str
    digest: str
    share: Share | None = None
    points: str | None = None
    comment: Comment | None = None


def save(review: Review, change: Change, answer: Answer) -> None:
    record, mark = answer.record, answer.mark
    # This is what "Confirm the zero" sent.
    if record.result.problem and change.share == 0 and mark.is_blank and not change.comment:
        version = review.marks.of(record.student).get(WHOLE, Mark()).version
        files = files_of(record) if answer.is_as_shown(change.digest) else ""
        marking.settle(review, Settling(change.student, files, version, settles=True), record)
        return
    draft = marking.draft_of(mark, review.criteria(change.exercise))
    if change.comment is not None:
        draft = replace(draft, comment=change.comment)
    if has_points := change.share is not None or change.points is not None:
        share = change.share if change.points is None else _share(change.points, answer)
        draft = replace(draft, share=share, met=None)
    # It does not say which mark was on screen, so it may replace only its own marker's.
    version = mark.version if mark.marker in ("", review.marker) else 0
    member = Member(change.student, change.digest, version)
    decision = Decision(change.exercise, [member], draft, has_points or mark.share is None)
    marking.decide(review, decision, [answer])


def _share(typed: str, answer: Answer) -> float | None:
    points, most = typed.strip().replace(",", "."), answer.result.max_score
    if not points:
        return None
    if not re.fullmatch(r"\d{0,6}\.?\d{1,9}", points) or float(points) > most:
        raise UserError(_BAD_POINTS.fill(points=most))
    return float(points) / most if most else 1.0
