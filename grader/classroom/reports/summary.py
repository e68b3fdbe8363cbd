"""What the class report and `grades.csv` need, gathered in one pass over the records."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from datetime import datetime

from grader.classroom.export.grades import Line, absent_line, has_score, line_of, state_of
from grader.classroom.lists.roster import Person, match, read_roster
from grader.classroom.marks import Marks
from grader.classroom.similarity.groups import WRONG, group_of
from grader.classroom.similarity.pairs import Index, Pair
from grader.classroom.storage.store import Record, Store
from grader.model.results import Result, Status
from grader.text import Text, verbatim

_INTERNAL = Text(
    fr="Panne du correcteur sur {ids}. Relancez `grader batch`, ou notez avec `grader review`.",
    en="The grader failed on {ids}. Run `grader batch` again, or mark it in `grader review`.",
)
_STALE = Text(
    fr="La réponse a changé depuis que vous l'avez notée : {ids}.",
    en="The answer changed after you marked it: {ids}.",
)
_DROPPED = Text(
    fr="Ne fait plus partie du lot, donc votre note ne compte plus : {ids}.",
    en="No longer in the batch, so your mark does not count: {ids}.",
)
_WITHDRAWN = Text(
    fr="N'est plus dans la source, et garde sa note précédente. Pour retirer cette ligne, "
    "supprimez `students/{student}` et relancez.",
    en="Is no longer in the source, and keeps its earlier mark. To drop this row, delete "
    "`students/{student}` and run again.",
)
_TIMEOUT = Text(fr="Temps dépassé sur {ids}.", en="Ran out of time on {ids}.")
_MOST_IDS = 5


@dataclass(frozen=True, slots=True)
class Row:
    student: str
    name: str
    file: str
    state: str
    # None where a total would count as zero something that was never graded.
    score: float | None
    max_score: float
    pending: float
    passed: int
    wrong: int
    missing: int
    late: bool
    submitted_at: datetime | None


@dataclass(frozen=True, slots=True)
class Flag:
    row: Row
    reason: Text


@dataclass
class Mistake:
    exercise: str
    slug: str
    explanation: Text
    rows: list[Row] = field(default_factory=list)


@dataclass
class Unnamed:
    """Answers that are wrong in the same way, which no known mistake describes."""

    exercise: str
    students: list[str] = field(default_factory=list)
    # One whose answer was repaired, and so shows what the fault is.
    repaired: str | None = None


@dataclass
class Summary:
    rows: list[Row] = field(default_factory=list)
    grades: list[Line] = field(default_factory=list)
    # By exercise, over the submissions that could be graded.
    statuses: dict[str, Counter[Status]] = field(default_factory=lambda: defaultdict(Counter))
    mistakes: dict[tuple[str, str], Mistake] = field(default_factory=dict)
    unnamed: dict[Hashable, Unnamed] = field(default_factory=dict)
    # By kind: ungradable, internal, stale, dropped, withdrawn, timeout, note, unlisted.
    flags: dict[str, list[Flag]] = field(default_factory=lambda: defaultdict(list))
    absent: list[Person] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    # How many submissions were not graded at all, through a fault of ours.
    lost: int = 0


def summarise(store: Store) -> Summary:
    summary, index, marks, authors = Summary(), Index(), Marks(store.folder), []
    marked = marks.everyone().keys() & store.students()
    for automatic in store.records():
        result, stale, dropped = automatic.result, [], []
        if automatic.student in marked:
            result = marks.apply(automatic)
            stale, dropped = marks.stale(automatic), marks.dropped(automatic)
        _add(summary, replace(automatic, result=result), stale, dropped)
        _add_unnamed(summary, automatic, result)
        index.add(automatic.student, automatic.fingerprints)
        authors.append(_without_answers(automatic))
    summary.pairs = index.pairs()
    if store.roster:
        _add_roster(summary, read_roster(store.roster), authors)
    return summary


def _add(summary: Summary, record: Record, stale: list[str], dropped: list[str]) -> None:
    result, row = record.result, _row(record)
    summary.rows.append(row)
    summary.grades.append(line_of(record))
    summary.lost += all(exercise.status == "internal" for exercise in result.exercises)
    for kind, reason in _reasons(record, stale, dropped):
        summary.flags[kind].append(Flag(row, reason))
    for exercise in () if result.problem else result.exercises:
        summary.statuses[exercise.id][exercise.status] += 1
        if exercise.mistake:
            found = Mistake(exercise.id, exercise.mistake, exercise.explanation or exercise.message)
            summary.mistakes.setdefault((exercise.id, exercise.mistake), found).rows.append(row)


def _add_unnamed(summary: Summary, automatic: Record, marked: Result) -> None:
    for exercise, final in zip(automatic.result.exercises, marked.exercises, strict=True):
        if exercise.status in WRONG and not exercise.mistake and final.status != "passed":
            key = exercise.id, group_of(automatic, exercise)
            group = summary.unnamed.setdefault(key, Unnamed(exercise.id))
            group.students.append(automatic.student)
            if exercise.repair:
                group.repaired = group.repaired or automatic.student


def _row(record: Record) -> Row:
    result = record.result
    counts = Counter(exercise.status for exercise in result.exercises)
    return Row(
        student=record.student,
        name=record.name,
        file=result.file,
        state=state_of(result),
        score=result.score if has_score(result) else None,
        max_score=result.max_score,
        pending=result.pending,
        passed=counts["passed"],
        wrong=counts["partial"] + counts["failed"] + counts["error"] + counts["timeout"],
        missing=counts["missing"],
        late=record.late,
        submitted_at=record.submitted_at,
    )


def _reasons(record: Record, stale: list[str], dropped: list[str]) -> list[tuple[str, Text]]:
    result = record.result
    reasons = [
        ("ungradable", result.problem),
        ("internal", _about(_INTERNAL, _with_status(result, "internal"))),
        ("stale", _about(_STALE, stale)),
        ("dropped", _about(_DROPPED, dropped)),
        ("withdrawn", _WITHDRAWN.fill(student=record.student) if record.withdrawn else None),
        ("timeout", _about(_TIMEOUT, _with_status(result, "timeout"))),
        *(("note", note) for note in (*record.notes, *result.notes)),
    ]
    return [(kind, reason) for kind, reason in reasons if reason]


def _with_status(result: Result, status: Status) -> list[str]:
    return [exercise.id for exercise in result.exercises if exercise.status == status]


def _about(text: Text, ids: list[str]) -> Text | None:
    listed = ", ".join(ids[:_MOST_IDS]) + "…" * (len(ids) > _MOST_IDS)
    return text.fill(ids=listed) if ids else None


def _without_answers(record: Record) -> Record:
    result = Result(record.student, "", 0, record.result.sandboxed, ())
    return replace(record, result=result, fingerprints=(), helpers=(), used_code=(), notes=())


def _add_roster(summary: Summary, people: list[Person], authors: list[Record]) -> None:
    found = match(people, authors)
    summary.absent = [person for person in people if person not in found]
    summary.grades += map(absent_line, summary.absent)
    listed = set(found.values())
    for row in summary.rows:
        if row.student not in listed:
            summary.flags["unlisted"].append(Flag(row, verbatim(row.file)))
