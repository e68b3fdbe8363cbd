"""Judge a function against expected values, and name the known mistake that it reproduces."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from grader.judging.compare import as_numbers, comparison_of, is_in_percent, matches
from grader.judging.differences import explain
from grader.judging.display import show_result, show_sides
from grader.judging.examples import example_at
from grader.judging.near_misses import with_credit, with_mending
from grader.judging.verdicts import blamed, faulted, gave_nothing, illustrated, passed
from grader.model.calls import Outcome
from grader.model.exercises import Function
from grader.model.judges import Case, Close, Fault, Trial
from grader.model.key import KeyEntry, Known
from grader.model.results import ExerciseResult
from grader.text import Text, joined

_DIFFERS = Text(
    fr="Le résultat est faux sur {wrong} des {total} cas.",
    en="The result is wrong on {wrong} of the {total} cases.",
)
_ALWAYS = Text(fr="Le résultat est faux sur tous les cas.", en="The result is wrong on every case.")
_WRONG = Text(fr="Le résultat est faux.", en="The result is wrong.")
_TEXT_FOR_NUMBER = Text(
    fr="Elle renvoie du texte : renvoyez le nombre lui-même, sans le mettre en forme.",
    en="It returns text: return the number itself, without formatting it.",
)
_TEXT_FOR_BOOLEAN = Text(
    fr="Elle renvoie du texte : renvoyez `True` ou `False`, sans guillemets.",
    en="It returns text: return `True` or `False`, without quotes.",
)
PERCENT = Text(
    fr="La valeur est en pourcentage, alors qu'on attend une proportion : 12 % s'écrit `0.12`.",
    en="The value is in percent, where a proportion is wanted: 12% is written `0.12`.",
)


def read_outcomes(
    judge: Close, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> list[Outcome | Fault]:
    """Each outcome with its value as the judge reads it, or the fault in its form."""
    read: list[Outcome | Fault] = []
    for case, outcome in zip(cases, outcomes, strict=True):
        try:
            if judge.read and outcome.value is not None:
                outcome = replace(outcome, value=judge.read(case, outcome.value))
            read.append(outcome)
        except Fault as fault:
            read.append(fault)
    return read


def is_right(given: Outcome | Fault, expected: Outcome, judge: Close) -> bool:
    returned = isinstance(given, Outcome) and not given.failure
    return returned and agrees(given, expected, judge)


def agrees(given: Outcome | Fault, known: Outcome, judge: Close) -> bool:
    if isinstance(given, Fault):
        return False
    if given.failure or known.failure:
        return _failure_kind(given) == _failure_kind(known)
    return matches(given.value, known.value, judge)


def reproduces(given: Sequence[Outcome | Fault], known: Known, judge: Close) -> bool:
    pairs = zip(given, known.outcomes, strict=True)
    return bool(known.outcomes) and all(agrees(g, k, judge) for g, k in pairs)


def judge_close(
    exercise: Function, judge: Close, entry: KeyEntry, outcomes: Sequence[Outcome]
) -> ExerciseResult:
    given = read_outcomes(judge, entry.cases, outcomes)

    def trials_against(known: Known) -> dict[int, Trial]:
        return {
            n: Trial(entry.cases[n], outcome.value, known.outcomes[n].value, outcome.observed)
            for n, outcome in enumerate(given)
            if isinstance(outcome, Outcome) and outcome.value is not None
        }

    def wrong_against(known: Known) -> Iterator[int]:
        return (n for n, k in enumerate(known.outcomes) if not is_right(given[n], k, judge))

    for accepted in entry.accepted:
        if next(wrong_against(accepted), None) is None:
            trials = list(trials_against(accepted).values())
            return illustrated(passed(exercise, accepted.text), exercise, trials, None)

    # The variant that the student was nearest to is the one to compare with.
    nearest = min(entry.accepted, key=lambda known: len(list(wrong_against(known))))
    wrong = list(wrong_against(nearest))
    first = _most_telling(wrong, given, entry)
    seen, trials_by_case = given[first], trials_against(nearest)
    if isinstance(seen, Fault):
        example = example_at(exercise, entry, first, show_result(outcomes[first].value))
        result = faulted(exercise, entry, seen, example)
        judge_again = partial(judge_close, replace(exercise, picture=None), judge)
        return with_mending(result, entry, seen, outcomes, judge_again)

    slugs = list(dict.fromkeys(m.slug for m in entry.mistakes if reproduces(given, m, judge)))
    wanted = nearest.outcomes[first].value
    shown, expected, where = _contrast(seen.value, wanted, judge, exercise.has_one_result)
    if seen.value is None:
        example = example_at(exercise, entry, first, None, expected)
        result = replace(gave_nothing(exercise, entry, first, seen), example=example)
    else:
        message = _DIFFERS.fill(wrong=len(wrong), total=len(given))
        if len(wrong) == len(given):
            message = _ALWAYS if len(given) > 1 else _WRONG
        # The sentence is about this case, and a smaller one may yet be shown in its place.
        message = joined(message, where) if where and not entry.small else message
        fault = Fault(message, slugs[0] if len(slugs) == 1 else None, trials_by_case[first])
        example = example_at(exercise, entry, first, shown, expected)
        result = faulted(exercise, entry, fault, example)
        trials = list(trials_by_case.values())
        if not slugs and len(trials) == len(given) and (form := _wrong_form(trials, judge)):
            result = replace(result, mistake=form[0], explanation=form[1])
            result = with_credit(result, entry, entry.credit([form[0]]))
        result = illustrated(result, exercise, trials, fault)
    return with_credit(blamed(result, entry, slugs), entry, entry.credit(slugs))


def _most_telling(wrong: Sequence[int], given: Sequence[Outcome | Fault], entry: KeyEntry) -> int:
    """A fault of form before a wrong value, an ordinary case before an edge, then the smallest."""
    edges = {edge.number for edge in entry.edges}
    return min(wrong, key=lambda n: (not isinstance(given[n], Fault), n in edges))


def _contrast(
    given: Any, expected: Any, judge: Close, is_secret: bool
) -> tuple[Text, Text | None, Text | None]:
    """The two values as they are shown, and a sentence on where they differ."""
    if judge.show:
        sides = (show_result(v) if v is None else judge.show(v) for v in (given, expected))
        return next(sides), None if is_secret else next(sides), None
    how = comparison_of(judge)
    difference = how.differ(given, expected)
    said = explain(difference, how, secret=is_secret) if difference else None
    shown, wanted = show_sides(given, expected, difference)
    return shown, None if is_secret else wanted, said


def _wrong_form(trials: Sequence[Trial], judge: Close) -> tuple[str, Text] | None:
    if all(is_in_percent(trial.given, trial.expected, comparison_of(judge)) for trial in trials):
        return "percent", PERCENT
    if all(isinstance(t.given, str) and isinstance(t.expected, bool) for t in trials):
        return "returns-text", _TEXT_FOR_BOOLEAN
    if all(isinstance(t.given, str) and as_numbers(t.expected) is not None for t in trials):
        return "returns-text", _TEXT_FOR_NUMBER
    return None


def _failure_kind(outcome: Outcome) -> str | None:
    """Dividing by zero raises with Python's numbers and gives NaN with numpy's: one mistake."""
    if outcome.failure:
        return outcome.failure.kind
    undefined = isinstance(outcome.value, float) and not math.isfinite(outcome.value)
    return "ZeroDivisionError" if undefined else None
