"""Find a property of every right answer that a wrong one lacks. It narrows the fault down."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.judging.close import read_outcomes
from grader.judging.compare import matches
from grader.model.calls import Callee, Outcome
from grader.model.exercises import Function
from grader.model.judges import Case, Close, Invariance
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult

# Edges aside, an answer that is slower than this is not worth calling several times over.
_SECONDS = 3.0


def with_broken_invariance(
    result: ExerciseResult, exercise: Function, entry: KeyEntry, callee: Callee
) -> ExerciseResult:
    if result.explanation or result.status != "failed" or result.failure:
        return result
    broken = broken_invariance(exercise, entry, callee)
    return replace(result, explanation=broken.explanation, inferred=True) if broken else result


def broken_invariance(exercise: Function, entry: KeyEntry, callee: Callee) -> Invariance | None:
    if not exercise.invariances:
        return None
    judge = exercise.judge if isinstance(exercise.judge, Close) else Close(read=exercise.judge.read)
    edges = {edge.number for edge in entry.edges}
    cases = [case for number, case in enumerate(entry.cases) if number not in edges]
    usual = _values(judge, cases, callee)

    def is_broken_by(invariance: Invariance) -> bool:
        changed = _values(judge, [invariance.before(case) for case in cases], callee)
        for number in usual.keys() & changed.keys():
            try:
                restored = invariance.after(cases[number], changed[number])
            except (TypeError, ValueError, LookupError):
                continue
            if not matches(restored, usual[number], judge):
                return True
        return False

    broken = next(filter(is_broken_by, exercise.invariances), None)
    # A result that changes from one call to the next would seem to break them all.
    varies = broken and is_broken_by(Invariance(broken.explanation, lambda case: case))
    return None if varies else broken


def _values(judge: Close, cases: Sequence[Case], callee: Callee) -> dict[int, Any]:
    """By number, for the cases on which the answer returned something that the judge can read."""
    outcomes = callee.call(cases, _SECONDS).outcomes
    read = read_outcomes(judge, cases[: len(outcomes)], outcomes)
    return {
        number: outcome.value
        for number, outcome in enumerate(read)
        if isinstance(outcome, Outcome) and outcome.value is not None
    }
