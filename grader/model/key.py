"""What a judge works from: the key's entry, and what each call of the answer gave."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.model.judges import Case
from grader.model.results import Failure
from grader.text import Text
from grader.values import wire


@dataclass(frozen=True, eq=False)
class Outcome:
    """One call: the plain value that it returned, or the exception that it raised."""

    value: Any = None
    failure: Failure | None = None
    printed: str = ""


@dataclass(frozen=True, eq=False)
class Known:
    """An accepted variant or a known mistake. Without `outcomes`, only a `Fault` can name it."""

    slug: str
    text: Text | None
    outcomes: tuple[Outcome, ...] = ()


@dataclass(frozen=True, eq=False)
class KeyEntry:
    """One exercise's part of the answer key, as plain data. In an exam's kit: the cases alone.

    `accepted` starts with the reference. `facts` has one item per case, or none.
    """

    cases: tuple[Case, ...]
    accepted: tuple[Known, ...] = ()
    mistakes: tuple[Known, ...] = ()
    facts: tuple[Any, ...] = ()

    @cached_property
    def encoded_cases(self) -> bytes:
        return wire.encode(self.cases)

    def explanation(self, slug: str | None) -> Text | None:
        return next((m.text for m in self.mistakes if m.slug == slug and m.text), None)


def run_trusted(function: Callable[..., Any], cases: Sequence[Case]) -> list[Outcome]:
    """Call one of the assignment's own programs, and reduce its values as a student's would be."""
    outcomes = []
    for case in cases:
        try:
            outcomes.append(Outcome(wire.as_sent(function(*deepcopy(case)))))
        except Exception as error:
            outcomes.append(Outcome(failure=Failure(type(error).__name__, str(error))))
    return outcomes
