"""Read and change the marks of one output folder."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from grader.classroom.marks import file, tables
from grader.classroom.marks.applying import with_marks
from grader.classroom.marks.mark import Mark, dropped
from grader.classroom.marks.tables import Row
from grader.classroom.storage.store import Record
from grader.model.results import Result


class Conflict(Exception):
    """Somebody saved first. `rows` hold what they saved."""

    def __init__(self, rows: list[Row]) -> None:
        super().__init__(rows)
        self.rows = rows


class Marks:
    """Any thread or process may use them at any time. A cleared mark stays, as a blank one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def check(self) -> None:
        """Refuse a lost or damaged file, and migrate an old one. It comes before any regrade."""
        file.check(self._folder)

    def of(self, student: str) -> dict[str, Mark]:
        return {row.exercise: row.mark for row in self._select(student=student)}

    def everyone(self, **wanted: str) -> dict[str, dict[str, Mark]]:
        found: dict[str, dict[str, Mark]] = defaultdict(dict)
        for student, exercise, mark in self._select(**wanted):
            found[student][exercise] = mark
        return dict(found)

    def histories(self, **wanted: str) -> dict[tuple[str, str], list[Mark]]:
        with file.reading(self._folder) as database:
            return tables.histories(database, **wanted)

    def comments(self, **wanted: str) -> dict[str, list[tuple[str, int]]]:
        """By exercise, each line of comment in use and its number of uses, oldest first."""
        uses: dict[str, Counter[str]] = defaultdict(Counter)
        with file.reading(self._folder) as database:
            # Lines that were once used hold their place, so that the others keep their numbers.
            for table, count in (("history", 0), ("marks", 1)):
                for exercise, comment in tables.comments(database, table, **wanted):
                    uses[exercise].update(dict.fromkeys(filter(None, comment.split("\n")), count))
        return {exercise: list((+lines).items()) for exercise, lines in uses.items()}

    def apply(self, record: Record) -> Result:
        """The automatic result with people's marks and comments in place."""
        marks = self.of(record.student)
        return with_marks(record, marks) if marks else record.result

    def stale(self, record: Record) -> list[str]:
        """The exercises whose answer changed after a person marked it or commented on it."""
        marks = self.of(record.student)
        marked = (e for e in record.result.exercises if e.id in marks)
        return [e.id for e in marked if marks[e.id].is_stale(record, e)]

    def dropped(self, record: Record) -> list[str]:
        """The marked exercises that the batch no longer grades, and whose marks do not count."""
        return dropped(record, self.of(record.student))

    def save(self, student: str, exercise: str, mark: Mark) -> None:
        self.save_all([Row(student, exercise, mark)])

    def save_all(self, rows: Sequence[Row]) -> list[Mark]:
        """All or none, on disk when it returns. Each mark's version is the one that it replaces."""
        given_at = _now()
        with file.writing(self._folder) as database:
            unseen = [
                latest
                for student, exercise, mark in rows
                for latest in tables.select(database, "marks", student=student, exercise=exercise)
                if latest.mark.version != mark.version
            ]
            if unseen:
                raise Conflict(unseen)
            dated = [row._replace(mark=replace(row.mark, given_at=given_at)) for row in rows]
            return [replace(row.mark, version=tables.insert(database, row)) for row in dated]

    def reword(self, exercise: str, old: str, new: str, marker: str) -> list[str]:
        """Change one line of comment in every mark that has it. Returns their students."""
        given_at = _now()
        with file.writing(self._folder) as database:
            marks = tables.select(database, "marks", exercise=exercise)
            rows = [row for row in marks if old in row.mark.comment.split("\n")]
            for row in rows:
                lines = (new if line == old else line for line in row.mark.comment.split("\n"))
                comment = "\n".join(filter(None, lines))
                mark = replace(row.mark, comment=comment, marker=marker, given_at=given_at)
                tables.insert(database, row._replace(mark=mark))
        return [row.student for row in rows]

    def _select(self, **wanted: str) -> list[Row]:
        if not file.exists(self._folder):
            return []
        with file.reading(self._folder) as database:
            return list(tables.select(database, "marks", **wanted))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
