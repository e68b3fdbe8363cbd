"""Take in the marks that a colleague gave in a copy of the output folder."""

from contextlib import closing
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from grader.classroom.marks import file, tables
from grader.classroom.marks.mark import WHOLE, Mark, has_files
from grader.classroom.marks.tables import Row
from grader.classroom.storage.store import Record, Store
from grader.model.results import ExerciseResult


@dataclass(frozen=True)
class Disagreement:
    student: str
    exercise: ExerciseResult
    ours: Mark
    theirs: Mark


@dataclass
class Import:
    taken: list[Row] = field(default_factory=list)
    # Among those taken, the ones given to another version of the answer than ours.
    stale: list[Row] = field(default_factory=list)
    already_here: int = 0
    disagreements: list[Disagreement] = field(default_factory=list)
    # On a student, an exercise or a hand-in that our folder does not have.
    unknown: list[Row] = field(default_factory=list)


def import_marks(store: Store, other: Path) -> Import:
    """A mark comes with its history. None of ours is replaced by one that says something else."""
    with closing(file.copy_of(Store(other).folder)) as database:
        theirs = tables.histories(database)
    report, students, record_of = Import(), set(store.students()), cache(store.record)
    with file.writing(store.folder) as database:
        ours = tables.histories(database)
        for (student, exercise), history in theirs.items():
            row, own = Row(student, exercise, history[-1]), ours.get((student, exercise), [])
            known = set(map(_identity, own))
            if _identity(row.mark) in known:
                report.already_here += not row.mark.is_blank
            elif student not in students:
                report.unknown += [] if row.mark.is_blank else [row]
            elif _is_taken(report, row, own, history, record_of(student)):
                for mark in history:
                    if _identity(mark) not in known:
                        tables.insert(database, row._replace(mark=mark))
    return report


def _is_taken(report: Import, row: Row, own: list[Mark], their: list[Mark], record: Record) -> bool:
    """Also enters the mark in the report."""
    ours, theirs = own[-1] if own else Mark(), row.mark
    exercise = next((e for e in record.result.exercises if e.id == row.exercise), None)
    if theirs.is_blank:
        # They disagree if what they cleared is the mark that we still have.
        if exercise and not ours.is_blank and _identity(ours) in map(_identity, their):
            report.disagreements.append(Disagreement(row.student, exercise, ours, theirs))
        return False
    if exercise is None:
        if row.exercise != WHOLE or not has_files(record, theirs.files):
            report.unknown.append(row)
            return False
        is_news = not (ours.settles and has_files(record, ours.files))
    elif ours.is_blank or _completes(theirs, ours):
        is_news = True
    elif ours.decision == theirs.decision or _completes(ours, theirs):
        is_fresher = ours.is_stale(record, exercise) and not theirs.is_stale(record, exercise)
        is_news = is_fresher and ours.decision == theirs.decision
    else:
        report.disagreements.append(Disagreement(row.student, exercise, ours, theirs))
        return False
    if not is_news:
        report.already_here += 1
        return False
    report.taken.append(row)
    if exercise and theirs.is_stale(record, exercise):
        report.stale.append(row)
    return True


def _completes(mark: Mark, comment_alone: Mark) -> bool:
    """Whether it only adds points to a comment."""
    has_points = (mark.share is not None, comment_alone.share is not None)
    rest = [(each.comment, each.bonus) for each in (mark, comment_alone)]
    return has_points == (True, False) and rest[0] == rest[1]


def _identity(mark: Mark) -> tuple[object, ...]:
    """The same in every copy of the folder, which a row's number is not."""
    return mark.marker, mark.given_at, mark.decision, mark.settles, mark.apart
