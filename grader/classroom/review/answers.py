"""A class's answers beside their marks, as the review pages show them."""

import hmac
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

from grader.classroom.lists.spreadsheet import fold
from grader.classroom.marks import Mark
from grader.classroom.marks.mark import FORMAT_1_FILES, files_of, has_files, used_by
from grader.classroom.storage.store import Record, Store
from grader.model.results import ExerciseResult


@dataclass(frozen=True)
class Answer:
    handle: str
    name: str
    record: Record
    result: ExerciseResult
    # A blank one if there is none.
    mark: Mark

    @cached_property
    def stale(self) -> bool:
        return self.mark.is_stale(self.record, self.result)

    @property
    def waiting(self) -> bool:
        is_ungraded = self.result.status in ("review", "internal")
        return self.stale or (is_ungraded and self.mark.share is None)

    @property
    def is_listed(self) -> bool:
        """Whether it shows among the class's answers to its exercise."""
        return self.result.status != "missing" or not self.mark.is_blank

    @property
    def used_code(self) -> tuple[str, ...]:
        return used_by(self.record, self.result)

    @property
    def digest(self) -> str:
        """Sent back with a mark, to tell whether the student changed the answer meanwhile."""
        return _short(files_of(self.record)) + self._content_digest

    def is_as_shown(self, digest: str) -> bool:
        known = (files_of(self.record), FORMAT_1_FILES)
        same_files = tuple(_short(files) for files in known if has_files(self.record, files))
        return digest.startswith(same_files) or digest.endswith(self._content_digest)

    @property
    def _content_digest(self) -> str:
        shown = replace(Mark().given_to(self.record, self.result), files="")
        return _short(shown)


def _short(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def handle_of(store: Store, student: str) -> str:
    """Stands for a student in addresses, and on screen when names are hidden."""
    return hmac.new(str(store.settings.seed).encode(), student.encode(), "sha256").hexdigest()[:12]


def shown_name(store: Store, record: Record, anonymous: bool) -> str:
    if anonymous:
        return f"#{handle_of(store, record.student)[:6]}"
    numbered = record.platform_id and record.platform_id not in record.name
    return f"{record.name} ({record.platform_id})" if numbered else record.name


def in_order(store: Store, students: Iterable[str], anonymous: bool) -> Iterator[Record]:
    # The alphabetical order would give hidden names away.
    order = sorted(students, key=lambda s: handle_of(store, s) if anonymous else fold(s))
    return map(store.record, order)


def answers_of(
    store: Store,
    record: Record,
    marks: Mapping[str, Mark],
    anonymous: bool = False,
    only: str | None = None,
) -> list[Answer]:
    handle, name = handle_of(store, record.student), shown_name(store, record, anonymous)
    wanted = tuple(exercise for exercise in record.result.exercises if only in (None, exercise.id))
    # A page that holds a whole class does not keep the other exercises in memory.
    record = replace(record, result=replace(record.result, exercises=wanted))
    return [Answer(handle, name, record, each, marks.get(each.id, Mark())) for each in wanted]
