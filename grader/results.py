"""What grading found, as frozen data in no particular language."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from grader.text import Text

Status: TypeAlias = Literal[
    "passed", "partial", "failed", "missing", "error", "timeout", "review", "internal"
]

# Points: background (small, grey), primary and secondary (two colours and shapes), added, removed
# (hollow) and faulty (crossed, on top). Curves: line and dashed.
Style: TypeAlias = Literal[
    "background", "primary", "secondary", "added", "removed", "faulty", "line", "dashed"
]


@dataclass(frozen=True)
class Series:
    style: Style
    label: Text
    x: tuple[float, ...]
    y: tuple[float, ...]


@dataclass(frozen=True)
class Plot:
    """Points and curves in the plane. With `equal_axes`, distances on the page are true."""

    title: Text
    x_label: Text | None = None
    y_label: Text | None = None
    equal_axes: bool = False
    series: tuple[Series, ...] = ()

    def add(self, style: Style, label: Text, points: ArrayLike) -> "Plot":
        """The same plot with one more series, from rows of `(x, y)`. An empty one is left out."""
        rows = np.asarray(points, dtype=float).reshape(-1, 2)
        x, y = rows[np.isfinite(rows).all(axis=1)].T.tolist()
        series = (Series(style, label, tuple(x), tuple(y)),) if x else ()
        return replace(self, series=self.series + series)


@dataclass(frozen=True)
class Table:
    """A small table. The first row and the first column are headers."""

    title: Text
    rows: tuple[tuple[Text | str | int | float, ...], ...]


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

    @property
    def score(self) -> float:
        return round(sum(exercise.score for exercise in self.exercises), 2)

    @property
    def max_score(self) -> float:
        return round(sum(exercise.max_score for exercise in self.exercises), 2)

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
