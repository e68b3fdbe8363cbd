"""What grading found, as frozen data in no particular language."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from grader.model.figures import Image, Plot, Table
from grader.text import Text

Status: TypeAlias = Literal[
    "passed", "partial", "failed", "missing", "error", "timeout", "review", "internal"
]


@dataclass(frozen=True)
class Excerpt:
    """Lines of the student's code. `line` counts from the top of the cell, or of the file."""

    file: str
    cell: int | None
    line: int
    code: str


@dataclass(frozen=True)
class Failure:
    """An exception, with the student's own frames alone, outermost first."""

    kind: str
    message: str
    frames: tuple[Excerpt, ...] = ()
    # The name that a `NameError` did not find.
    undefined_name: str | None = None


@dataclass(frozen=True)
class Skipped:
    """A top-level statement that did not run to its end."""

    excerpt: Excerpt
    reason: Text


@dataclass(frozen=True)
class Example:
    """The smallest failing call. `given` is None if it raised, `expected` if many are right."""

    call: str
    given: Text | None = None
    expected: Text | None = None
    # Python that makes the call, and runs as it is after the student's file.
    code: str = ""
    # Which case it is, counted from 0.
    number: int = 0


@dataclass(frozen=True)
class Change:
    """One edit of a repair. `kind` reads like "the comparison"; `place` holds the line as it is."""

    place: Excerpt
    kind: Text


@dataclass(frozen=True)
class Repair:
    """Small edits after which the answer passes every case.

    `before` and `code` hold the changed definitions, old and new, only where the edit is shown.
    """

    changes: tuple[Change, ...]
    before: str | None = None
    code: str | None = None


@dataclass(frozen=True)
class Criterion:
    """One line of a rubric, and whether the marker ticked it."""

    text: Text
    met: bool


@dataclass(frozen=True)
class ExerciseResult:
    id: str
    status: Status
    score: float
    max_score: float
    message: Text
    mistake: str | None = None
    explanation: Text | None = None
    notes: tuple[Text, ...] = ()
    code: Excerpt | None = None
    example: Example | None = None
    failure: Failure | None = None
    # The earlier statement whose error made this answer fail.
    cause: Skipped | None = None
    printed: str = ""
    plots: tuple[Plot, ...] = ()
    tables: tuple[Table, ...] = ()
    # A written answer's text ("" if missing). None on an exercise that is graded automatically.
    written: str | None = None
    # What a person said when giving or overriding the mark.
    comment: str = ""
    # The figures that a failing answer drew, or a written answer's pictures.
    drawn: tuple[Image, ...] = ()
    # Whether a rule only inferred the mistake from what it saw. A repair may then contradict it.
    inferred: bool = False
    # The mistakes that would each give what was seen, where none of them can be named.
    possible: tuple[str, ...] = ()
    repair: Repair | None = None
    # A digest of what a wrong function gave on the cases: equal for answers that behave alike.
    behaviour: str = ""
    # Empty unless a person marked by the rubric.
    criteria: tuple[Criterion, ...] = ()


@dataclass(frozen=True)
class Result:
    student: str
    file: str
    seed: int
    sandboxed: bool
    exercises: tuple[ExerciseResult, ...]
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[Text, ...] = ()
    # Why the submission as a whole needs a person: it is unreadable, or holds no answer.
    problem: Text | None = None
    # How many more statements were skipped than `skipped` lists.
    unlisted_skipped: int = 0

    @property
    def score(self) -> float:
        return round(sum(exercise.score for exercise in self.exercises), 2)

    @property
    def max_score(self) -> float:
        return round(sum(exercise.max_score for exercise in self.exercises), 2)

    @property
    def skipped_count(self) -> int:
        return len(self.skipped) + self.unlisted_skipped

    @property
    def pending(self) -> float:
        """The points that wait for a person's mark."""
        return round(sum(e.max_score for e in self.exercises if e.status == "review"), 2)

    @property
    def graded(self) -> tuple[ExerciseResult, ...]:
        """The exercises that are not written answers."""
        return tuple(exercise for exercise in self.exercises if exercise.written is None)

    def __getitem__(self, exercise_id: str) -> ExerciseResult:
        return {exercise.id: exercise for exercise in self.exercises}[exercise_id]
