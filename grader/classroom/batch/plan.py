"""Read the hand-ins one at a time, and pass on what could have changed in each."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from hashlib import sha256

from grader.classroom.batch import format1
from grader.classroom.batch.jobs import Job
from grader.classroom.batch.rules import rules_of
from grader.classroom.reports import pages
from grader.classroom.sources import Handin
from grader.classroom.storage.store import Record, Store, with_grading_of
from grader.errors import UserError
from grader.model.exercises import Assignment
from grader.text import Text

_UNREADABLE = Text(fr="Lecture impossible : {reason}.", en="It could not be read: {reason}.")


class Plan:
    def __init__(self, store: Store, assignment: Assignment, on_skip: Callable[[], None]) -> None:
        self.unchanged = 0
        # The exercises that were graded again in a submission whose other results were kept.
        self.regraded: set[str] = set()
        self._store, self._assignment, self._on_skip = store, assignment, on_skip
        self._rules = rules_of(store.settings, assignment)

    def jobs(self, handins: list[Handin], blanks: list[Record]) -> Iterator[Job]:
        for handin, blank in zip(handins, blanks, strict=True):
            content, old = _read(handin), self._earlier(blank.student)
            record = self._identified(blank, handin, content, old)
            if not old or (old.files_digest, old.digest) != (record.files_digest, record.digest):
                yield Job(record, content, self._rules.passing)
            elif outdated := _outdated(old, record):
                if len(outdated) < len(record.exercise_digests):
                    self.regraded.update(outdated)
                yield Job(with_grading_of(old, record), content, self._rules.passing, outdated)
            else:
                self._keep(old, with_grading_of(old, record))

    def _earlier(self, student: str) -> Record | None:
        try:
            return self._store.record(student)
        except UserError:
            return None

    def _identified(
        self, blank: Record, handin: Handin, content: dict[str, bytes] | Text, old: Record | None
    ) -> Record:
        """The record with its digests. The files are copied now, for the review to open."""
        files = {} if isinstance(content, Text) else content
        checksums = _checksums(files)
        files_digest = sha256(ascii(checksums or _checksums(handin.sample())).encode()).hexdigest()
        self._store.keep_files(blank.student, {checksum: files[n] for n, checksum in checksums})
        if old and not old.files_digest:
            same = old.digest == format1.record_digest(self._store.settings.format1_rules, content)
        else:
            same = bool(old and old.same_as_release and old.files_digest == files_digest)
        return replace(
            blank,
            files=checksums,
            files_digest=files_digest,
            same_as_release=same,
            # A file that could not be opened last time may be readable now.
            digest=self._rules.common + " unread" * isinstance(content, Text),
            exercise_digests=self._rules.exercises,
            layout_digest=self._rules.layout,
        )

    def _keep(self, old: Record, new: Record) -> None:
        if new != old or not pages.are_current(self._store, new):
            pages.write_student(self._store, new, self._assignment)
        self.unchanged += 1
        self._on_skip()


def _outdated(old: Record, new: Record) -> tuple[str, ...]:
    """The exercises whose rules changed, and those on which the grader failed."""
    failed = {exercise.id for exercise in old.result.exercises if exercise.status == "internal"}
    before = dict(old.exercise_digests)
    changed = tuple(n for n, rules in new.exercise_digests if n in failed or before.get(n) != rules)
    # Moving an exercise changes no digest, but a result lists them in order.
    moved = list(before) != [name for name, _ in new.exercise_digests]
    return tuple(before) if moved else changed


def _checksums(files: Mapping[str, bytes]) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((name, sha256(data).hexdigest()) for name, data in files.items()))


def _read(handin: Handin) -> dict[str, bytes] | Text:
    try:
        return handin.read()
    except UserError as error:
        return error.text
    except OSError as error:
        return _UNREADABLE.fill(reason=error.strerror or str(error))
