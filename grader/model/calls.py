"""What calling an answer gave, wherever it ran."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from grader.model.figures import Image
from grader.model.judges import Case
from grader.model.results import Failure
from grader.text import Text


@dataclass(frozen=True, eq=False)
class Outcome:
    """One call: the plain value that it returned, or the exception that it raised."""

    value: Any = None
    failure: Failure | None = None
    printed: str = ""
    observed: Any = None
    drew: bool = False


@dataclass(frozen=True, eq=False)
class Calls:
    """An outcome for each case, unless another field says why there is not."""

    outcomes: Sequence[Outcome] = ()
    # Why the process ended.
    died: Text | None = None
    # The limit that ran out, in seconds. The outcomes stop before the case that was running.
    cut_off_after: float | None = None
    wrong_signature: bool = False
    library_called: str | None = None
    forbidden_called: str | None = None
    # The answer names its parameters in its own way, so it was called by position.
    by_position: bool = False
    # What the global generators were seeded with before the first case.
    seed: int = 0
    # A digest of all that the outcomes were read from. Empty where no two students would share
    # it: a call raised, or rules judge results that may be random.
    digest: bytes = b""


class Callee(Protocol):
    """One answer that can be called: in a worker, or in this process."""

    @property
    def code(self) -> str | None:
        """The answer's source, with that of its helpers. None if it is not known."""

    def call(self, cases: Sequence[Case], seconds: float | None = None) -> Calls:
        """`seconds` shortens the exercise's time limit, where there is one."""

    def figures(self, number: int) -> tuple[Image, ...]:
        """What the answer draws on the case of that number."""
