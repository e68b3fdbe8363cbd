"""The three pages: the overview, one question across the class, and one student's answers."""

from collections.abc import Iterable
from functools import partial
from urllib.parse import urlencode

import msgspec

from grader.classroom.marks import WHOLE, Mark
from grader.classroom.marks.mark import dropped, files_of, local_time
from grader.classroom.review import marking
from grader.classroom.review.answers import Answer, answers_of, in_order
from grader.classroom.review.cards import Card, cards_of
from grader.classroom.review.handins import listed_files
from grader.classroom.review.overview import overview_of, student_of
from grader.classroom.review.session import Review
from grader.classroom.storage.store import Record
from grader.model.exercises import Written
from grader.report import repairs
from grader.report.html import render_listing, render_plot
from grader.report.templating import environment


def overview(review: Review, anonymous: bool) -> str:
    found, known = overview_of(review, anonymous), review.assignment.exercises
    exercises = [exercise for exercise in known.values() if exercise.id in found.progress]
    return _render(
        review,
        "overview",
        anonymous,
        overview=found,
        written=[e for e in exercises if isinstance(e, Written)],
        automatic=[e for e in exercises if not isinstance(e, Written)],
        unknown=[name for name in found.progress if name not in known],
        finished=review.store.settings.finished,
    )


def question(review: Review, exercise_id: str, anonymous: bool) -> str:
    exercises = review.assignment.exercises
    found = answers_to(review, exercise_id, review.store.students(), anonymous)
    listed = [answer for answer in found if answer.is_listed]
    is_written = isinstance(exercises[exercise_id], Written)
    only = review.store.settings.only or exercises
    peers = [n for n, e in exercises.items() if n in only and isinstance(e, Written) == is_written]
    place = peers.index(exercise_id) if exercise_id in peers else len(peers)
    return _render(
        review,
        "question",
        anonymous,
        exercise=exercises[exercise_id],
        is_written=is_written,
        cards=_with_states(review, cards_of(listed), exercise=exercise_id),
        comments=review.marks.comments(exercise=exercise_id),
        answered=len(listed),
        unanswered=len(found) - len(listed),
        previous=peers[:place][-1:],
        following=peers[place + 1 :][:1],
    )


def student(review: Review, record: Record, anonymous: bool) -> str:
    marks = review.marks.of(record.student)
    answers = answers_of(review.store, record, marks, anonymous)
    return _render(
        review,
        "student",
        anonymous,
        student=student_of(review, record, marks, answers, anonymous),
        record=record,
        files=files_of(record),
        settling=marks.get(WHOLE, Mark()),
        dropped=dropped(record, marks),
        cards=_with_states(review, [Card([a]) for a in answers], student=record.student),
        comments=review.marks.comments(),
    )


def answers_to(
    review: Review, exercise: str, students: Iterable[str], anonymous: bool = False
) -> list[Answer]:
    store, marks = review.store, review.marks.everyone(exercise=exercise)
    return [
        answer
        for record in in_order(store, students, anonymous)
        for answer in answers_of(store, record, marks.get(record.student, {}), anonymous, exercise)
    ]


def _with_states(review: Review, cards: list[Card], **wanted: str) -> list[tuple[Card, object]]:
    histories = review.marks.histories(**wanted)
    states = (card.state(review.criteria(card.result.id), histories) for card in cards)
    return list(zip(cards, map(msgspec.to_builtins, states), strict=True))


def _render(review: Review, page: str, anonymous: bool, **values: object) -> str:
    def link(to: str = "", name: str | None = None, **more: str) -> str:
        query = {"id": name, **more, "names": "hidden" if anonymous else None}
        return f"./{to}?{urlencode({key: value for key, value in query.items() if value})}"

    return (
        environment(review.lang)
        .get_template(f"review/{page}.html")
        .render(
            assignment=review.assignment,
            rubrics=review.rubrics,
            marker=review.marker,
            anonymous=anonymous,
            link=link,
            limits=marking,
            listed_files=partial(listed_files, anonymous=anonymous),
            figure=partial(render_plot, lang=review.lang),
            listing=render_listing,
            local_time=local_time,
            repairs=repairs,
            **values,
        )
    )
