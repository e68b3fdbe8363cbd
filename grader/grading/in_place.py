"""Grade an answer where it lives, in a notebook's kernel. Nothing is contained here."""

import linecache
import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from grader.grading.absence import NOT_ATTEMPTED, not_a_function
from grader.grading.answers import AWAITS_MARK
from grader.grading.replies import call_seed, forced_verdict, outcomes_of
from grader.judging import judge, try_misreadings
from grader.judging.verdicts import verdict
from grader.key import Key
from grader.model.exercises import Exercise, Function, Written
from grader.model.judges import Case
from grader.model.key import Outcome
from grader.model.results import Excerpt, ExerciseResult, Failure
from grader.running.calls import Recorder, adapt, is_function
from grader.running.messages import Raised, Reply
from grader.running.surroundings import generator_rewinds
from grader.values import wire


def grade_in_place(namespace: dict[str, Any], exercise: Exercise, key: Key) -> ExerciseResult:
    """The random generators are left as they were found."""
    answer = namespace.get(exercise.id)
    if isinstance(exercise, Written):
        return verdict(exercise, "review", AWAITS_MARK, written=str(answer or ""))
    if answer is None or answer is ...:
        return verdict(exercise, "missing", NOT_ATTEMPTED)
    recorder = Recorder(namespace, None, KeyboardInterrupt)
    rewinds = generator_rewinds(list(namespace.values()))
    python_state, numpy_state = random.getstate(), np.random.get_state()
    try:
        if not isinstance(exercise, Function):
            outcomes = outcomes_of([recorder.record(lambda: answer)], _failure_of)
            return judge(exercise, key.entry(exercise), outcomes)
        if not is_function(answer):
            return not_a_function(exercise)
        return _function(exercise, answer, recorder, key)
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)
        for rewind in rewinds:
            rewind()


def _function(
    exercise: Function, answer: Callable[..., Any], recorder: Recorder, key: Key
) -> ExerciseResult:
    entry, function = key.entry(exercise), adapt(answer, exercise.parameters)

    def call(cases: bytes) -> Reply:
        if function is None:
            return Reply(wrong_signature=True)
        return Reply(
            tuple(recorder.record_calls(function, cases, call_seed(key.seed, exercise.id)))
        )

    def call_again(cases: Sequence[Case]) -> list[Outcome]:
        return outcomes_of(call(wire.encode(cases)).returned, _failure_of)

    reply = call(entry.encoded_cases)
    if forced := forced_verdict(exercise, entry, reply, seconds=0):
        return forced
    outcomes = outcomes_of(reply.returned, _failure_of)
    if outcomes and all(o.failure and o.failure.kind == "NotImplementedError" for o in outcomes):
        return verdict(exercise, "missing", NOT_ATTEMPTED)
    return try_misreadings(judge(exercise, entry, outcomes), exercise, entry, call_again)


def _failure_of(raised: Raised) -> Failure:
    lines = (
        Excerpt("", None, number, linecache.getline(filename, number).rstrip())
        for filename, number in raised.frames
    )
    return Failure(raised.kind, raised.message, tuple(lines))
