"""The three pages: the overview, one question across the class, and one student's answers."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from grader.classroom.lists.spreadsheet import fold
from grader.classroom.marks import Marks
from grader.classroom.review.answers import Answer, answers_of, handle_of, shown_name
from grader.classroom.review.marking import LONGEST_COMMENT
from grader.classroom.storage.store import Record, Store
from grader.model.exercises import Assignment, Written
from grader.model.reference import Rubric
from grader.report.templating import environment
from grader.text import Language


@dataclass(frozen=True)
class Review:
    store: Store
    assignment: Assignment
    rubrics: Mapping[str, Rubric]
    lang: Language

    @property
    def marks(self) -> Marks:
        return Marks(self.store.folder)


@dataclass(frozen=True)
class _Student:
    handle: str
    name: str
    score: float
    max_score: float
    ungradable: bool
    unmarked: int
    stale: int
    internal: int


def overview(review: Review, anonymous: bool) -> str:
    students = []
    counts: dict[str, Counter[str]] = {}
    for record, answers in _class(review, anonymous):
        for answer in answers:
            count = counts.setdefault(answer.result.id, Counter())
            count["answers"] += _is_listed(answer)
            count["waiting"] += answer.waiting
            count["marked"] += answer.share is not None
        students.append(_summary(review, record, answers, anonymous))
    exercises = [e for e in review.assignment.exercises.values() if e.id in counts]
    return _render(
        review,
        "overview",
        anonymous,
        students=students,
        counts=counts,
        written=[e for e in exercises if isinstance(e, Written)],
        automatic=[e for e in exercises if not isinstance(e, Written)],
        finished=Store(review.store.folder).settings.finished,
    )


def question(review: Review, exercise_id: str, anonymous: bool) -> str:
    exercises = review.assignment.exercises
    found = [a for _, answers in _class(review, anonymous, exercise_id) for a in answers]
    written, only = exercise_id in review.rubrics, review.store.settings.only or exercises
    peers = [name for name in exercises if name in only and (name in review.rubrics) == written]
    place = peers.index(exercise_id) if exercise_id in peers else len(peers)
    listed = [answer for answer in found if _is_listed(answer)]
    return _render(
        review,
        "question",
        anonymous,
        exercise=exercises[exercise_id],
        answers=listed,
        unanswered=len(found) - len(listed),
        previous=peers[:place][-1:],
        following=peers[place + 1 :][:1],
    )


def student(review: Review, record: Record, anonymous: bool) -> str:
    answers = answers_of(review.store, record, review.marks.of(record.student), anonymous)
    summary = _summary(review, record, answers, anonymous)
    return _render(review, "student", anonymous, student=summary, record=record, answers=answers)


def _is_listed(answer: Answer) -> bool:
    return answer.result.status != "missing" or answer.mark is not None


def _class(
    review: Review, anonymous: bool, only: str | None = None
) -> Iterator[tuple[Record, list[Answer]]]:
    store, marks = review.store, review.marks.everyone()
    # The alphabetical order would give hidden names away.
    order = sorted(store.students(), key=lambda s: handle_of(store, s) if anonymous else fold(s))
    for record in map(store.record, order):
        yield record, answers_of(store, record, marks.get(record.student, {}), anonymous, only)


def _summary(review: Review, record: Record, answers: list[Answer], anonymous: bool) -> _Student:
    waiting = Counter("stale" if a.stale else a.result.status for a in answers if a.waiting)
    dealt_with = any(answer.share is not None and not answer.stale for answer in answers)
    return _Student(
        handle_of(review.store, record.student),
        shown_name(review.store, record, anonymous),
        round(sum(answer.score for answer in answers), 2),
        record.result.max_score,
        record.result.problem is not None and not dealt_with,
        *(waiting[reason] for reason in ("review", "stale", "internal")),
    )


def _render(review: Review, page: str, anonymous: bool, **values: object) -> str:
    def link(to: str = "", name: str | None = None) -> str:
        query = {"id": name, "names": "hidden" if anonymous else None}
        return f"./{to}?{urlencode({key: value for key, value in query.items() if value})}"

    return (
        environment(review.lang)
        .get_template(f"review/{page}.html")
        .render(
            assignment=review.assignment,
            rubrics=review.rubrics,
            anonymous=anonymous,
            link=link,
            longest_comment=LONGEST_COMMENT,
            **values,
        )
    )
