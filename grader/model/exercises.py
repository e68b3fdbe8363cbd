"""The public half of an assignment: its exercises."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

from numpy.random import Generator

from grader.model.judges import Case, Close, Edge, Invariance, Misreading, Picture, Rules
from grader.text import Language, Text


@dataclass(frozen=True, eq=False, kw_only=True)
class _Question:
    title: Text
    statement: Text
    points: float
    # Accepted variants, tolerances and controls: Markdown that is folded below the statement.
    details: Text | None = None
    # Where the question stands in the handout, such as "1.2 Q2".
    sheet: str = ""


@dataclass(frozen=True, eq=False)
class Function(_Question):
    """The student writes a function or a class, which is called on generated cases, smallest first.

    Function("mean(values)", cases=lists, title=..., statement=..., points=1)
    Function("Scaler", cases=tables, drive=lambda Scaler, X: Scaler().fit(X).transform(X), ...)
    """

    signature: str
    _: KW_ONLY
    cases: Callable[[Generator], Iterable[Case | Edge]]
    judge: Close | Rules = field(default_factory=Close)
    picture: Picture | None = None
    # Tried one by one once an answer has failed, for a smaller example. No verdict rests on them.
    small_cases: Callable[[Generator], Iterable[Case]] | None = None
    # Given a case's arguments, whether its result would rest on a tie. The cases are then redrawn.
    tied: Callable[..., bool] | None = None
    misreadings: Sequence[Misreading] = ()
    # The modules that would do the work for the student, which --from-scratch forbids.
    libraries: Sequence[str] = ()
    # CPU seconds for all the cases, where the usual limit is too short. --timeout overrides it.
    seconds: float | None = None
    # `drive(answer, *case)` runs beside the student's code, and returns the values to judge.
    drive: Callable[..., Any] | None = None
    # `with observe(*case) as notes:` surrounds each call there. The rules get `notes`.
    observe: Callable[..., AbstractContextManager[Any]] | None = None
    # The stub in the starter, such as a class's skeleton.
    starter: str = ""
    # The functions that neither the answer nor its helpers may call.
    forbidden: Sequence[str] = ()
    # The first that an unexplained answer breaks is its lead.
    invariances: Sequence[Invariance] = ()

    @cached_property
    def id(self) -> str:
        return self.signature.partition("(")[0].strip()

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        return tuple(self.signature.partition("(")[2].rstrip(") ").replace(",", " ").split())

    @cached_property
    def case_names(self) -> tuple[str, ...]:
        """What a case's items are called. There is no name for those that `*args` takes."""
        if not self.drive:
            return self.parameters
        after_answer = list(inspect.signature(self.drive).parameters.values())[1:]
        return tuple(p.name for p in after_answer if p.kind == p.POSITIONAL_OR_KEYWORD)

    @cached_property
    def has_one_result(self) -> bool:
        """Whether it takes nothing, so that to show its result is to give the answer away."""
        return not (self.parameters or self.drive)

    def takes(self, case: Case) -> bool:
        if not self.drive:
            return len(case) == len(self.parameters)
        try:
            inspect.signature(self.drive).bind("the answer", *case)
        except TypeError:
            return False
        return True


@dataclass(frozen=True, eq=False)
class Value(_Question):
    """The student types a number, a word or a dict. Feedback never shows the expected one."""

    id: str
    _: KW_ONLY
    judge: Close = field(default_factory=lambda: Close(within=0.005))
    # `drive(answer)` turns an object, such as a fitted model, into the values to judge.
    drive: Callable[..., Any] | None = None

    @cached_property
    def companions(self) -> tuple[str, ...]:
        """The student's other variables, which `drive` names as its further parameters."""
        if not inspect.isfunction(self.drive):
            return ()
        further = list(inspect.signature(self.drive).parameters.values())[1:]
        plain = (p for p in further if p.kind == p.POSITIONAL_OR_KEYWORD)
        return tuple(p.name for p in plain if p.default is p.empty)


@dataclass(frozen=True, eq=False)
class Choice(_Question):
    """The student gives the letters of the true statements. `options` is keyed by letter."""

    id: str
    _: KW_ONLY
    options: Mapping[str, Text]


@dataclass(frozen=True, eq=False)
class Written(_Question):
    """The student writes a few sentences, which a person marks against a rubric."""

    id: str


Exercise: TypeAlias = Function | Value | Choice | Written


@dataclass(frozen=True, eq=False)
class Note:
    """Teaching cells among a section's exercises: Markdown, then code, either of them optional.

        Note(Text(en="Load the rents."), code='rents = pd.read_csv("data/rents.csv")')

    A shorter sheet keeps it with any of the exercises that it is `about`: by default, those that
    follow it in its section.
    """

    text: Text | None = None
    _: KW_ONLY
    # A `Text` if its comments come in two languages.
    code: Text | str = ""
    about: Sequence[str] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Assignment:
    """What `exercises/__init__.py` names `ASSIGNMENT`."""

    title: Text
    sections: Mapping[Text, Sequence[Exercise | Note]] = field(default_factory=dict)
    languages: Sequence[Language] = ()
    # The conventions that hold for every exercise.
    introduction: Text | None = None
    credit: Text | None = None
    # The starter's first cell.
    imports: str = "import numpy as np"
    # Slow modules that students import. Each is loaded once for a class, outside any time limit.
    preload: Sequence[str] = ()
    # Files under `exercises/` that students have at the same relative path: in the kit, and beside
    # every graded submission.
    files: Sequence[str] = ()
    # Those of `files` that an exam's kit leaves out, along with the notes whose code names them.
    not_in_exams: Sequence[str] = ()
    # Named sets of exercises, such as `{"core": [...]}`. `--only` takes them, and sheets mark them.
    sets: Mapping[str, Sequence[str]] = field(default_factory=dict)
    # Has each `vary` give other numbers than its usual ones.
    edition: int | None = None
    # Start from the built-in assignment. An exercise of `sections` is added to it, or replaces the
    # one that has its id.
    extends_built_in: bool = False
    keep: Sequence[str] = ()
    drop: Sequence[str] = ()
    points: Mapping[str, float] = field(default_factory=dict)
    # New fields by exercise, as in `{"statement": Text(...)}`, or a tolerance: `{"within": 0.01}`.
    change: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Set on loading: the folders it came from, its own one last, and the built-in ids it replaces.
    folders: tuple[Path, ...] = ()
    replaced: frozenset[str] = frozenset()

    @cached_property
    def paths(self) -> Mapping[str, Sequence[str]]:
        """The sets that are worth marking: those that hold some of the exercises, but not all."""
        return {name: ids for name, ids in self.sets.items() if 0 < len(ids) < len(self.exercises)}

    def stars(self, exercise: str) -> list[str]:
        return [f"★ {name}" for name, ids in self.paths.items() if exercise in ids]

    @cached_property
    def exercises(self) -> Mapping[str, Exercise]:
        return {exercise.id: exercise for part in self.by_section.values() for exercise in part}

    @cached_property
    def by_section(self) -> Mapping[Text, Sequence[Exercise]]:
        """`sections` without the notes."""
        return {
            title: [item for item in part if not isinstance(item, Note)]
            for title, part in self.sections.items()
        }
