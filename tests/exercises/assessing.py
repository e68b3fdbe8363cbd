"""Assess an answer in this process, as `validate` does."""

from grader.judging import assess
from grader.model.exercises import Function
from grader.running.callees import LocalCallee


def assessed(exercise, entry, answer, seed=0):
    """`answer` is a function, or for a typed value the value itself."""
    if isinstance(exercise, Function):
        answer = getattr(answer, "function", answer)
    return assess(
        exercise, entry, LocalCallee(exercise=exercise, entry=entry, seed=seed, answer=answer)
    )
