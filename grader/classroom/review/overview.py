"""Where the marking stands, by exercise and by student."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from grader.classroom.marks import Mark
from grader.classroom.marks.mark import dropped, is_settled
from grader.classroom.review.answers import Answer, answers_of, handle_of, in_order, shown_name
from grader.classroom.review.session import Review
from grader.classroom.similarity.groups import group_of
from grader.classroom.storage.store import Record


@dataclass(frozen=True)
class Student:
    handle: str
    name: str
    score: float
    max_score: float
    ungradable: bool
    unmarked: int
    stale: int
    internal: int


@dataclass
class Progress:
    answers: int = 0
    waiting: int = 0
    marked: int = 0
    # The size of each group, by whether its members have a mark.
    with_mark: Counter[Hashable] = field(default_factory=Counter)
    without_mark: Counter[Hashable] = field(default_factory=Counter)

    @property
    def groups(self) -> int:
        return len(self.with_mark | self.without_mark)

    @property
    def offered(self) -> int:
        return sum(size for group, size in self.without_mark.items() if group in self.with_mark)

    def add(self, answer: Answer) -> None:
        self.answers += 1
        self.waiting += answer.waiting
        self.marked += not answer.mark.is_blank
        group = answer.handle if answer.mark.apart else group_of(answer.record, answer.result)
        has_mark = not (answer.mark.is_blank or answer.stale)
        (self.with_mark if has_mark else self.without_mark)[group] += 1


@dataclass
class Overview:
    students: list[Student] = field(default_factory=list)
    progress: dict[str, Progress] = field(default_factory=lambda: defaultdict(Progress))
    # By exercise that the batch no longer has, the marks that do not count.
    dropped: Counter[str] = field(default_factory=Counter)


def overview_of(review: Review, anonymous: bool) -> Overview:
    overview, store, everyone = Overview(), review.store, review.marks.everyone()
    for record in in_order(store, store.students(), anonymous):
        marks = everyone.get(record.student, {})
        answers = answers_of(store, record, marks, anonymous)
        for answer in answers:
            progress = overview.progress[answer.result.id]
            if answer.is_listed:
                progress.add(answer)
        overview.dropped.update(dropped(record, marks))
        overview.students.append(student_of(review, record, marks, answers, anonymous))
    return overview


def student_of(
    review: Review,
    record: Record,
    marks: Mapping[str, Mark],
    answers: list[Answer],
    anonymous: bool,
) -> Student:
    waiting = Counter("stale" if a.stale else a.result.status for a in answers if a.waiting)
    return Student(
        handle_of(review.store, record.student),
        shown_name(review.store, record, anonymous),
        round(sum(answer.mark.score(answer.result) for answer in answers), 2),
        record.result.max_score,
        record.result.problem is not None and not is_settled(record, marks),
        *(waiting[reason] for reason in ("review", "stale", "internal")),
    )
