"""The secret half of an assignment: solutions, known mistakes, facts for rules, and rubrics."""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, Literal, ParamSpec, Protocol, TypeAlias, TypeVar, cast

from grader.text import Text

P = ParamSpec("P")
R = TypeVar("R")
Role: TypeAlias = Literal["solution", "mistake", "facts"]
_ON_CLASS = "__grader_program__"
# A module's list of its programs, so that none is lost when two have the same name.
IN_MODULE = "__grader_programs__"


@dataclass(frozen=True, eq=False)
class Program(Generic[P, R]):
    """A decorated function or class of `reference/`. It can still be called."""

    role: Role
    exercise: str
    slug: str
    text: Text | None
    function: Callable[P, R]
    credit: float = 0.0
    inferred: bool = False
    signs: Callable[..., Any] | None = None

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(*args, **kwargs)


def program_of(decorated: object) -> object:
    """The program of a decorated class, which its subclasses do not inherit. Else, the object."""
    return vars(decorated).get(_ON_CLASS) if isinstance(decorated, type) else decorated


class Decorator(Protocol):
    def __call__(self, function: Callable[P, R], /) -> Program[P, R]: ...


@dataclass(frozen=True, eq=False)
class Rubric:
    """How a person marks a written answer: each criterion is worth an equal share."""

    exercise: str
    _: KW_ONLY
    criteria: Sequence[Text]
    model: Text


@dataclass(frozen=True)
class Reference:
    """All that `reference/` holds on one exercise. The first solution is the reference."""

    solutions: tuple[Program[..., Any], ...] = ()
    mistakes: tuple[Program[..., Any], ...] = ()
    facts: Program[..., Any] | None = None
    rubric: Rubric | None = None


def solution(
    exercise: str, text: Text | None = None, *, fr: str = "", en: str = "", slug: str = ""
) -> Decorator:
    """A right answer. The one named after the exercise is the reference.

    With a text, it is an accepted variant, and a student who wrote it is told so in those words.
    Any other one runs in `validate` alone. For a `Value` or a `Choice`, it takes no argument.
    """
    return _decorator("solution", exercise, text or Text(fr, en), slug)


def mistake(
    exercise: str,
    text: Text | None = None,
    *,
    fr: str = "",
    en: str = "",
    slug: str = "",
    credit: float = 0.0,
    inferred: bool = False,
    signs: Callable[..., Any] | None = None,
) -> Decorator:
    """A wrong answer, and why it is wrong. The slug defaults to the function's name, hyphenated.

    Several forms of one mistake may share a slug, and then one text is enough.
    For a `Choice`, it returns the letter of a false statement.
    `credit` is the share of the points that an answer keeps when this is its only fault.
    `inferred` says that other faults give the same result, so a repair is sought all the same.
    `signs(*case)` gives the plain data by which `Rules` know it, and find in `trial.signs`.
    """
    traits = {"credit": credit, "inferred": inferred, "signs": signs}
    return _decorator("mistake", exercise, text or Text(fr, en), slug, **traits)


def facts(exercise: str) -> Decorator:
    """Plain data about one case for the `Rules` to use, or None to have the cases redrawn."""
    return _decorator("facts", exercise, Text(), "")


def _decorator(role: Role, exercise: str, text: Text, slug: str, **traits: Any) -> Decorator:
    def decorate(function: Callable[P, R], /) -> Program[P, R]:
        name = slug or _hyphenated(function)
        written = text if text.fr or text.en else None
        program = Program(role, exercise, name, written, function, **traits)
        caller = sys._getframe(1)
        if caller.f_locals is caller.f_globals:
            caller.f_globals.setdefault(IN_MODULE, []).append(program)
        if not isinstance(function, type):
            return program
        # A class stays a class, for `isinstance`, its own attributes and its subclasses.
        setattr(function, _ON_CLASS, program)
        return cast("Program[P, R]", function)

    return decorate


def _hyphenated(function: Callable[..., Any]) -> str:
    name = function.__name__.strip("_")
    if isinstance(function, type):
        name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()
    return name.replace("_", "-")
