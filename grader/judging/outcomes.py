"""Judge the outcomes of an answer's calls, with the judge that its exercise has."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from grader.judging.choice import judge_choice, unreadable_choice
from grader.judging.close import judge_close
from grader.judging.near_misses import with_credit, with_edges
from grader.judging.rules import judge_rules
from grader.judging.typed import judge_typed
from grader.judging.verdicts import gave_nothing, verdict
from grader.model.calls import Calls, Outcome
from grader.model.exercises import Choice, Function, Value
from grader.model.judges import Close
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult, Failure
from grader.text import Text

_MOST_REMEMBERED = 32

_NOT_JUDGED = Text(
    fr="Réponse bien lue. Ce kit ne dit pas si elle est juste.",
    en="Your answer was read. This kit does not say whether it is right.",
)
_UNREADABLE = Text(
    fr="Cette valeur ne peut pas être lue : {kind}, {message}.",
    en="This value cannot be read: {kind}, {message}.",
)
_LACKS_A_FITTED_ATTRIBUTE = re.compile(r"object has no attribute '(?:coef|intercept)_'$")
_NOT_FITTED = Text(
    fr="Ce que le modèle apprend n'y est pas : a-t-il été ajusté, avec sa méthode `fit` ?",
    en="What the model learns is not there: was it fitted, with its `fit` method?",
)


def judge_calls(
    exercise: Function | Value | Choice, entry: KeyEntry, calls: Calls
) -> ExerciseResult:
    result = entry.verdicts.get(calls.digest) or judge(exercise, entry, calls.outcomes)
    if calls.digest and len(entry.verdicts) < _MOST_REMEMBERED:
        entry.verdicts[calls.digest] = result
    return result


def judge(
    exercise: Function | Value | Choice, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    """`outcomes` has one item per case. A value or a choice has one case, with no argument."""
    if not isinstance(exercise, Function) and (failure := outcomes[0].failure):
        return _unreadable(exercise, failure)
    if not entry.accepted:
        return _without_key(exercise, entry, outcomes)
    # A student's NaN or infinity fails comparisons, and is not worth a warning of ours.
    with np.errstate(all="ignore"):
        if isinstance(exercise, Choice):
            return judge_choice(exercise, entry, outcomes[0].value)
        if isinstance(exercise, Value):
            result = judge_typed(exercise, entry, outcomes[0].value)
            is_whole = result.status == "failed" and result.mistake
            return (
                with_credit(result, entry, entry.credit([str(result.mistake)]))
                if is_whole
                else result
            )
        return _judge_function(exercise, entry, outcomes)


def _unreadable(exercise: Value | Choice, failure: Failure) -> ExerciseResult:
    message = _UNREADABLE.fill(kind=failure.kind, message=failure.message)
    is_told = failure.frames or failure.undefined_name
    result = verdict(exercise, "error", message, failure=failure if is_told else None)
    if failure.kind == "NotFittedError" or _LACKS_A_FITTED_ATTRIBUTE.search(failure.message):
        return replace(result, mistake="not-fitted", explanation=_NOT_FITTED)
    return result


def _judge_function(
    exercise: Function, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    def passes_on(numbers: Sequence[int]) -> bool:
        some = [outcomes[number] for number in numbers]
        unillustrated = replace(exercise, picture=None)
        return _judge_cases(unillustrated, entry.restricted(numbers), some).status == "passed"

    return with_edges(_judge_cases(exercise, entry, outcomes), entry, passes_on)


def _judge_cases(
    exercise: Function, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    if isinstance(exercise.judge, Close):
        return judge_close(exercise, exercise.judge, entry, outcomes)
    return judge_rules(exercise, exercise.judge, entry, outcomes)


def _without_key(
    exercise: Function | Value | Choice, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    # None may be the right result of some cases, and nothing here says which.
    if isinstance(exercise, Function):
        returns = any(outcome.value is not None for outcome in outcomes)
        for number, outcome in enumerate(outcomes):
            if outcome.failure or not returns:
                return gave_nothing(exercise, entry, number, outcome)
    not_judged = verdict(exercise, "review", _NOT_JUDGED)
    if isinstance(exercise, Choice):
        return unreadable_choice(exercise, entry, outcomes[0].value) or not_judged
    return not_judged
