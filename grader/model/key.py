"""One exercise's part of the answer key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.model.calls import Outcome
from grader.model.judges import Case
from grader.model.results import ExerciseResult
from grader.text import Text
from grader.values import wire


@dataclass(frozen=True, eq=False)
class Known:
    """An accepted variant or a known mistake. Without `outcomes`, only a `Fault` can name it.

    Under `Rules`, the values of `outcomes` are the mistake's signs.
    """

    slug: str
    text: Text | None
    outcomes: tuple[Outcome, ...] = ()
    credit: float = 0.0
    inferred: bool = False


@dataclass(frozen=True)
class KnownEdge:
    """The case of this number, counted from 0, is an edge."""

    number: int
    text: Text
    credit: float


@dataclass(frozen=True, eq=False)
class KeyEntry:
    """Plain data. Where a kit withholds the exercise, it has the cases alone.

    `accepted` starts with the reference. `facts` has one item per case, or none.
    """

    cases: tuple[Case, ...]
    accepted: tuple[Known, ...] = ()
    mistakes: tuple[Known, ...] = ()
    facts: tuple[Any, ...] = ()
    edges: tuple[KnownEdge, ...] = ()
    # A near miss is named as usual, and earns nothing.
    strict: bool = False
    # An entry for each of the exercise's `small_cases`.
    small: tuple["KeyEntry", ...] = ()

    @cached_property
    def encoded_cases(self) -> bytes:
        return wire.encode_exact(self.cases)

    @cached_property
    def verdicts(self) -> dict[bytes, ExerciseResult]:
        """Those already given, by the digest of the calls. Much of a class returns the same."""
        return {}

    def explanation(self, slug: str | None) -> Text | None:
        return next((m.text for m in self.mistakes if m.slug == slug and m.text), None)

    def credit(self, slugs: Sequence[str]) -> float:
        """What an answer keeps if its only fault is one of these, and nothing says which."""
        credits = (
            max((known.credit for known in self.mistakes if known.slug == slug), default=0.0)
            for slug in slugs
        )
        return min(credits, default=0.0)

    def restricted(self, numbers: Sequence[int]) -> "KeyEntry":
        """What decides whether an answer passes, on these cases alone."""

        def kept(items: tuple[Any, ...]) -> tuple[Any, ...]:
            return tuple(items[number] for number in numbers) if items else ()

        accepted = tuple(replace(known, outcomes=kept(known.outcomes)) for known in self.accepted)
        return KeyEntry(kept(self.cases), accepted, facts=kept(self.facts))
