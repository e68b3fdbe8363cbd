"""Turn what a person typed into a saved mark."""

import re
from dataclasses import replace
from typing import Annotated

import msgspec

from grader.classroom.marks import Mark, Marks
from grader.classroom.review.answers import Answer
from grader.classroom.storage.store import Record
from grader.errors import UserError
from grader.text import Text

LONGEST_COMMENT = 5000

_BAD_POINTS = Text(
    fr="Donnez un nombre entre 0 et {points}.", en="Give a number between 0 and {points}."
)


class Change(msgspec.Struct, forbid_unknown_fields=True):
    """What is left out stays as it was. Empty `points` take the mark away."""

    student: str
    exercise: str
    digest: str
    share: Annotated[float, msgspec.Meta(ge=0, le=1)] | None = None
    points: str | None = None
    comment: Annotated[str, msgspec.Meta(max_length=LONGEST_COMMENT)] | None = None


def save_change(marks: Marks, record: Record, answer: Answer, change: Change) -> None:
    mark = answer.mark or Mark(None, "", "", "")
    if change.comment is not None:
        mark = replace(mark, comment=change.comment.strip())
    if change.share is not None or change.points is not None:
        share = change.share if change.points is None else _share(change.points, answer)
        # A mark given to an answer that a regrade has just replaced is kept, and flagged.
        current = change.digest == answer.digest
        settles = share is not None and record.result.problem is not None
        mark = Mark(share, mark.comment, "", "replaced", settles=settles, version=mark.version)
        mark = mark.given_to(record, answer.result) if current else mark
    elif mark.share is None:
        mark = mark.given_to(record, answer.result)
    marks.save(record.student, change.exercise, mark)


def _share(typed: str, answer: Answer) -> float | None:
    points, most = typed.strip().replace(",", "."), answer.result.max_score
    if not points:
        return None
    if not re.fullmatch(r"\d{0,6}\.?\d{1,9}", points) or float(points) > most:
        raise UserError(_BAD_POINTS.fill(points=most))
    return float(points) / most if most else 1.0
