"""Show a settled failure on a case that is small enough to work through by hand."""

from dataclasses import replace

from grader.judging.outcomes import judge_calls
from grader.judging.pasting import with_code
from grader.model.calls import Callee
from grader.model.exercises import Function
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult

# An answer that takes longer on so small a case is caught in a loop.
_SECONDS = 2.0


def on_a_small_case(
    result: ExerciseResult, exercise: Function, entry: KeyEntry, callee: Callee
) -> ExerciseResult | None:
    """Take the example and the pictures from the first small case that fails in the same way."""
    if not result.example or any(edge.number == result.example.number for edge in entry.edges):
        return None
    for small in entry.small:
        calls = callee.call(small.cases, _SECONDS)
        if not calls.outcomes:
            break
        try:
            shown = judge_calls(exercise, small, calls)
        except Exception:  # A rule may count on the usual cases, whose example then stays.
            continue
        if shown.example and _fail_alike(result, shown):
            # A rule's message cites the rows of its case. The other judge's counts the cases.
            is_tally = shown.example.expected is not None
            return replace(
                result,
                message=result.message if is_tally else shown.message,
                example=with_code(shown, exercise, small, callee, calls).example,
                failure=shown.failure,
                printed=shown.printed,
                plots=shown.plots,
                tables=shown.tables,
            )
    return None


def _fail_alike(one: ExerciseResult, other: ExerciseResult) -> bool:
    """A small case may trip an answer up for a reason of its own, such as too few neighbours."""
    if one.failure and other.failure:
        return (one.failure.kind, one.failure.frames) == (other.failure.kind, other.failure.frames)
    if one.failure or other.failure:
        return False
    if all(result.example and result.example.expected for result in (one, other)):
        return True
    return one.message.template("en") == other.message.template("en")
