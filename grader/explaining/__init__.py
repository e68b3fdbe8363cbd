"""Find the faulty lines of a wrong function, by repairing it."""

import os
from dataclasses import replace

from grader.explaining.agreement import agrees
from grader.model.results import ExerciseResult, Repair

_WRONG = ("failed", "partial", "error", "timeout")
# These slugs say what was seen, and not where it comes from.
_SYMPTOMS = (
    *(None, "no-return", "prints-result", "float-as-count"),
    *("edge-case", "wrong-helper", "result-varies"),
)


def is_turned_off() -> bool:
    """For the places that have no flag, such as a notebook or a platform's autograder."""
    return bool(os.environ.get("GRADER_NO_REPAIRS"))


def deserves_search(result: ExerciseResult) -> bool:
    is_unexplained = result.mistake in _SYMPTOMS or result.inferred
    return result.status in _WRONG and is_unexplained and not result.cause


def with_repair(result: ExerciseResult, repair: Repair) -> ExerciseResult:
    """An inferred cause keeps its slug, on which a near miss's credit rests, but not its text."""
    yields = result.inferred and result.explanation and not agrees(result.explanation, repair)
    return replace(result, repair=repair, explanation=None if yields else result.explanation)
