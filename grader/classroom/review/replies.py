"""What the page's script is told after a save."""

from collections.abc import Sequence

import msgspec

from grader.classroom.marks import Conflict
from grader.classroom.marks.mark import is_settled
from grader.classroom.review.answers import Answer, handle_of
from grader.classroom.review.cards import Card, cards_of, signed
from grader.classroom.review.session import Review


def decided(review: Review, saved: Sequence[Answer]) -> dict[str, object]:
    """The card as it now is, and what other markers have done on its exercise."""
    record, exercise, marks = saved[0].record, saved[0].result.id, review.marks
    histories = marks.histories(exercise=exercise)
    return {
        "card": Card(saved).state(review.criteria(exercise), histories),
        "settled": is_settled(record, marks.of(record.student)),
        "comments": marks.comments(exercise=exercise).get(exercise, []),
        "markers": {
            handle_of(review.store, student): {"version": last.version, "marker": last.marker}
            for (student, _), (*_, last) in histories.items()
            if not last.is_blank
        },
    }


def refused(
    review: Review, conflict: Conflict, request: bytes, answers: Sequence[Answer] = ()
) -> dict[str, object]:
    """Both versions. `answers` are those that the request was for, with their marks of now."""
    exercise = conflict.rows[0].exercise
    criteria, histories = review.criteria(exercise), review.marks.histories(exercise=exercise)
    return {
        "yours": msgspec.Raw(request),
        "theirs": [
            signed(mark, criteria) | {"student": handle_of(review.store, student)}
            for student, _, mark in conflict.rows
        ],
        "cards": [card.state(criteria, histories) for card in cards_of(answers)],
    }
