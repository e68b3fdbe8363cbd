"""The two ways to judge an answer: against an expected value, or by its properties."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from grader.model.figures import Plot, Table
from grader.text import Text

# The arguments of one call, in the signature's order.
Case: TypeAlias = tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Edge:
    """A case at the edge of the task. An answer that is wrong on edges alone earns `credit`.

    yield Edge((0, 3, 2), Text(en="TP = 0"))  # "Your function is wrong only when TP = 0."
    """

    case: Case
    text: Text
    credit: float = 0.5


@dataclass(frozen=True, eq=False)
class Trial:
    """One call. `given` and `expected` are as the judge's `read` left them.

    Under `Rules`, `expected` is what the exercise's `@facts` gave for this case, or None.
    """

    args: Case
    given: Any
    expected: Any
    # What the exercise's `observe` noted during the call.
    observed: Any = None
    # Under `Rules`: for each `@mistake(signs=...)`, its slug and its signs on this case.
    signs: Sequence[tuple[str, Any]] = ()


@dataclass(eq=False)
class Fault(Exception):
    """Raised by a rule or a `read`: the answer is wrong, and `message` says what was seen.

    `mistake` is the slug of a `@mistake`, whose text then explains it. `trial` is the call to show.
    `credit` is the share of the points still earned. `detail` is for the exercise's `picture`.
    `inferred` says that the mistake was deduced from statistics or symptoms, and not proven.
    `possible` holds the slugs of several mistakes, any of which would give what was seen.
    `mend(case, value)` undoes a slip of format. The mistake's credit then needs its values to pass.
    """

    message: Text
    mistake: str | None = None
    trial: Trial | None = None
    credit: float = 0.0
    detail: Any = None
    inferred: bool = False
    possible: Sequence[str] = ()
    mend: Callable[[Case, Any], Any] | None = None

    @property
    def slugs(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (self.mistake, *self.possible))))


# Checks the form of one returned value, and reduces it to what is judged. May raise Fault.
Read: TypeAlias = Callable[[Case, Any], Any]

# Sees every trial. Raises Fault, or returns None, or the slug of the variant that it recognised.
Rule: TypeAlias = Callable[[Sequence[Trial]], str | None]

# Draws from the trials that could be read (never none), with the fault if there was one.
Picture: TypeAlias = Callable[[Sequence[Trial], Fault | None], Iterable[Plot | Table]]


@dataclass(frozen=True)
class Close:
    """Right when, on every case, it matches the reference, or on every case the same variant.

    `within` is absolute (a mapping gives it per key of a dict); `relative` adds to it.
    `show` words a value that `read` gave, for the failing example.
    A table's rows are matched by index label, in any order. For a top five with any index:

        Close(ordered=True, index=False)
    """

    within: float | Mapping[str, float] = 1e-4
    relative: float = 1e-6
    read: Read | None = None
    show: Callable[[Any], Text] | None = None
    # The rows of a table, or the keys of a dict, must come in the expected order.
    ordered: bool = False
    # If false, a table's index is ignored.
    index: bool = True


@dataclass(frozen=True)
class Rules:
    """Right when it breaks no rule. They run in order; the first one broken is the diagnosis.

    `advice` is what `validate` tells the author of a mistake that these rules do not name.
    """

    rules: Sequence[Rule]
    read: Read | None = None
    advice: Text | None = None


@dataclass(frozen=True)
class Invariance:
    """A change of case that leaves a right result as it was. Random draws are seeded alike.

    A failing answer with no known cause is called on `before(case)`. If `after(case, value)` is not
    what it gave on `case`, it is told `explanation`. Values are as the judge's `read` left them.
    """

    explanation: Text
    before: Callable[[Case], Case]
    after: Callable[[Case, Any], Any] = lambda _, value: value


@dataclass(frozen=True)
class Misreading:
    """Code that would be right under another convention, such as other labels.

    When a failing answer's code matches the pattern `clue`, it is called again on `before(case)`.
    If `after(value)` is then right on every case, the mistake is `slug`.
    """

    slug: str
    explanation: Text
    before: Callable[[Case], Case]
    after: Callable[[Any], Any] = lambda value: value
    clue: str = ""
    # The share of the points that such an answer keeps.
    credit: float = 0.0
