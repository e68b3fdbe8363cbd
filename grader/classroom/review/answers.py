"""A class's answers beside their marks, as the review pages show them."""

import hashlib
import hmac
from collections.abc import Mapping
from dataclasses import dataclass, replace

from grader.classroom.marks import Mark, seen
from grader.classroom.storage.store import Record, Store
from grader.model.results import ExerciseResult


@dataclass(frozen=True)
class Answer:
    handle: str
    name: str
    result: ExerciseResult
    mark: Mark | None
    stale: bool
    # Sent back with a mark, to tell whether a regrade changed the answer while it was on screen.
    digest: str

    @property
    def share(self) -> float | None:
        return self.mark.share if self.mark else None

    @property
    def waiting(self) -> bool:
        return self.stale or (self.share is None and self.result.status in ("review", "internal"))

    @property
    def score(self) -> float:
        return self.result.score if self.share is None else self.share * self.result.max_score

    @property
    def state(self) -> dict[str, object]:
        """What the page's script needs to draw the mark."""
        return {"share": self.share, "stale": self.stale, "waiting": self.waiting}


def handle_of(store: Store, student: str) -> str:
    """Stands for a student in addresses, and on screen when names are hidden."""
    return hmac.new(str(store.settings.seed).encode(), student.encode(), "sha256").hexdigest()[:12]


def shown_name(store: Store, record: Record, anonymous: bool) -> str:
    if anonymous:
        return f"#{handle_of(store, record.student)[:6]}"
    numbered = record.platform_id and record.platform_id not in record.name
    return f"{record.name} ({record.platform_id})" if numbered else record.name


def answers_of(
    store: Store,
    record: Record,
    marks: Mapping[str, Mark],
    anonymous: bool = False,
    only: str | None = None,
) -> list[Answer]:
    handle, name = handle_of(store, record.student), shown_name(store, record, anonymous)
    return [
        Answer(
            handle,
            name,
            replace(exercise, plots=()) if exercise.plots else exercise,
            mark := marks.get(exercise.id),
            mark is not None and mark.is_stale(record, exercise),
            hashlib.sha256(repr(seen(record.result, exercise)).encode()).hexdigest()[:16],
        )
        for exercise in record.result.exercises
        if only in (None, exercise.id)
    ]
