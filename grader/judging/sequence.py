"""Call an answer and judge it. The command, the notebook and `validate` all come through here."""

import re
from collections.abc import Sequence
from dataclasses import replace

from grader.judging.behaviour import digest
from grader.judging.close import read_outcomes
from grader.judging.halts import forced_verdict
from grader.judging.invariances import with_broken_invariance
from grader.judging.near_misses import with_credit
from grader.judging.outcomes import judge, judge_calls
from grader.judging.pasting import with_code
from grader.judging.small_cases import on_a_small_case
from grader.judging.verdicts import gave_nothing
from grader.model.calls import Callee, Outcome
from grader.model.exercises import Choice, Function, Value
from grader.model.figures import Image
from grader.model.judges import Close, Fault
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult
from grader.text import Text

_VARIES = Text(
    fr="Appelée deux fois avec les mêmes arguments, votre fonction donne deux résultats. "
    "Cherchez un tirage au hasard, ou ce qu'elle garde d'un appel à l'autre : une liste en valeur "
    "par défaut, une variable globale, un attribut de classe.",
    en="Called twice with the same arguments, your function gives two different results. Look for "
    "a random draw, or for what it keeps between calls: a list as a default value, a global "
    "variable, an attribute of a class.",
)


def assess(exercise: Function | Value | Choice, entry: KeyEntry, callee: Callee) -> ExerciseResult:
    calls = callee.call(entry.cases)
    if forced := forced_verdict(exercise, entry, calls):
        if isinstance(exercise, Function):
            return with_code(forced, exercise, entry, callee, calls)
        return forced
    result = judge_calls(exercise, entry, calls)
    if result.status in ("passed", "review"):
        return result
    if not isinstance(exercise, Function):
        return replace(result, drawn=_drawn(result, calls.outcomes, callee))
    result = _undefined_name_first(result, exercise, entry, calls.outcomes)
    result = _try_misreadings(result, exercise, entry, callee)
    result = _with_memory_of_calls(result, exercise, entry, calls.outcomes[0], callee)
    result = with_broken_invariance(result, exercise, entry, callee)
    drawn = _drawn(result, calls.outcomes, callee)
    result = replace(result, behaviour=digest(calls.outcomes), drawn=drawn)
    small = None if drawn else on_a_small_case(result, exercise, entry, callee)
    return small or with_code(result, exercise, entry, callee, calls)


def _undefined_name_first(
    result: ExerciseResult, exercise: Function, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    """A name that does not exist is a surer cause than any that the other cases suggest."""
    for number, outcome in enumerate(outcomes):
        is_undefined = outcome.failure and outcome.failure.undefined_name
        if is_undefined and not result.score and result.mistake != "edge-case":
            return gave_nothing(exercise, entry, number, outcome)
    return result


def _with_memory_of_calls(
    result: ExerciseResult, exercise: Function, entry: KeyEntry, first: Outcome, callee: Callee
) -> ExerciseResult:
    """Where one value is right, an answer that gives two for the same call is proven at fault."""
    if result.explanation or result.status != "failed" or not isinstance(exercise.judge, Close):
        return result
    # A `drive` may keep something itself.
    again = () if exercise.drive else callee.call(entry.cases[:1]).outcomes
    if len(again) != 1 or first.failure or again[0].failure:
        return result
    one, other = read_outcomes(exercise.judge, entry.cases[:1] * 2, [first, *again])
    if isinstance(one, Fault) or isinstance(other, Fault) or digest([one]) == digest([other]):
        return result
    return replace(result, mistake="result-varies", explanation=_VARIES)


def _drawn(
    result: ExerciseResult, outcomes: Sequence[Outcome], callee: Callee
) -> tuple[Image, ...]:
    number = result.example.number if result.example else 0
    return callee.figures(number) if outcomes[number].drew else ()


def _try_misreadings(
    result: ExerciseResult, exercise: Function, entry: KeyEntry, callee: Callee
) -> ExerciseResult:
    """Name the convention under which a failing function would be right, if there is one."""
    is_undefined = result.failure and result.failure.undefined_name
    if result.status not in ("failed", "error") or is_undefined or not entry.accepted:
        return result
    for misreading in exercise.misreadings:
        if callee.code is not None and not re.search(misreading.clue, callee.code):
            continue
        calls = callee.call([misreading.before(case) for case in entry.cases])
        if forced_verdict(exercise, entry, calls):
            continue
        try:
            restored = [replace(o, value=misreading.after(o.value)) for o in calls.outcomes]
        except (TypeError, ValueError, LookupError):
            continue
        if judge(exercise, entry, restored).status == "passed":
            named = replace(
                result,
                mistake=misreading.slug,
                explanation=misreading.explanation,
                inferred=False,
                possible=(),
            )
            return with_credit(
                named, entry, max(misreading.credit, entry.credit([misreading.slug]))
            )
    return result
