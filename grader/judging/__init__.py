"""Turn what an answer gave into a verdict. Self-checks, CI and batches all come through here."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from grader.judging.choice import judge_choice
from grader.judging.close import judge_close
from grader.judging.rules import judge_rules
from grader.judging.typed import judge_typed
from grader.judging.verdicts import gave_nothing, verdict
from grader.model.exercises import Choice, Function, Value
from grader.model.judges import Case, Close
from grader.model.key import KeyEntry, Outcome
from grader.model.results import ExerciseResult
from grader.text import Text

_NOT_JUDGED = Text(
    fr="Réponse bien lue. Ce kit d'examen ne dit pas si elle est juste.",
    en="Your answer was read. This exam kit does not say whether it is right.",
)


def judge(
    exercise: Function | Value | Choice, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    """`outcomes` has one item per case. A value or a choice has one case, with no argument."""
    if not entry.accepted:
        return _without_key(exercise, entry, outcomes)
    # A student's NaN or infinity fails comparisons, and is not worth a warning of ours.
    with np.errstate(all="ignore"):
        if isinstance(exercise, Choice):
            return judge_choice(exercise, entry, outcomes[0].value)
        if isinstance(exercise, Value):
            return judge_typed(exercise, entry, outcomes[0].value)
        if isinstance(exercise.judge, Close):
            return judge_close(exercise, exercise.judge, entry, outcomes)
        return judge_rules(exercise, exercise.judge, entry, outcomes)


def try_misreadings(
    result: ExerciseResult,
    exercise: Function,
    entry: KeyEntry,
    call: Callable[[Sequence[Case]], Sequence[Outcome]],
    code: str | None = None,
) -> ExerciseResult:
    """Name the convention under which a failing function would be right, if there is one."""
    if result.status not in ("failed", "error") or not entry.accepted:
        return result
    for misreading in exercise.misreadings:
        if code is not None and not re.search(misreading.clue, code):
            continue
        outcomes = call([misreading.before(case) for case in entry.cases])
        try:
            restored = [Outcome(misreading.after(o.value), o.failure) for o in outcomes]
        except (TypeError, ValueError, LookupError):
            continue
        if restored and judge(exercise, entry, restored).status == "passed":
            return replace(result, mistake=misreading.slug, explanation=misreading.explanation)
    return result


def _without_key(
    exercise: Function | Value | Choice, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    if isinstance(exercise, Function):
        for case, outcome in zip(entry.cases, outcomes, strict=True):
            if result := gave_nothing(exercise, case, outcome):
                return result
    return verdict(exercise, "review", _NOT_JUDGED)
