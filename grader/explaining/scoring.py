"""How near to right some outcomes are, from 0 to 1. It guides the search, and decides nothing."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from grader.judging.close import is_right, read_outcomes, reproduces
from grader.judging.outcomes import judge
from grader.model.calls import Outcome
from grader.model.exercises import Function
from grader.model.judges import Close, Fault, Rules, Trial
from grader.model.key import KeyEntry

RAISES, RIGHT = 0.0, 1.0
_RETURNS_NONE, _WRONG_FORM, _WRONG_VALUE = 0.1, 0.2, 0.3
# The most that a wrong value gains by resembling the right one.
_LIKENESS = 0.4


class Nearness(NamedTuple):
    """`symptoms` are the known mistakes that the outcomes match, or what a rule says of them."""

    score: float
    symptoms: frozenset[str] = frozenset()


def passes(exercise: Function, entry: KeyEntry, outcomes: Sequence[Outcome]) -> bool:
    # An edit can return what no author's rule was written for.
    with suppress(Exception):
        bare = replace(entry, mistakes=(), edges=())
        return judge(replace(exercise, picture=None), bare, outcomes).status == "passed"
    return False


def nearness(exercise: Function, entry: KeyEntry, outcomes: Sequence[Outcome]) -> Nearness:
    if any(outcome.failure for outcome in outcomes):
        return Nearness(RAISES)
    with suppress(Exception), np.errstate(all="ignore"):
        if isinstance(exercise.judge, Close):
            return _to_values(exercise.judge, entry, outcomes)
        return _to_rules(exercise.judge, entry, outcomes)
    return Nearness(_WRONG_FORM)


def _to_values(close: Close, entry: KeyEntry, outcomes: Sequence[Outcome]) -> Nearness:
    def near(given: Outcome | Fault, expected: Outcome) -> float:
        if isinstance(given, Fault):
            return _WRONG_FORM
        if is_right(given, expected, close):
            return RIGHT
        if given.value is None:
            return _RETURNS_NONE
        return _WRONG_VALUE + _LIKENESS * _likeness(given.value, expected.value)

    read = read_outcomes(close, entry.cases, outcomes)
    score = max(min(map(near, read, known.outcomes)) for known in entry.accepted)
    matched = (m.slug for m in entry.mistakes if score < RIGHT and reproduces(read, m, close))
    return Nearness(score, frozenset(matched))


def _likeness(given: Any, expected: Any) -> float:
    """Half for the right size, and the rest for the items that are right."""
    if isinstance(given, dict) and isinstance(expected, dict):
        given, expected = [given.get(key) for key in expected], list(expected.values())
    if hasattr(given, "to_numpy") and hasattr(expected, "to_numpy"):
        given, expected = given.to_numpy(), expected.to_numpy()
    with suppress(ValueError, TypeError, OverflowError):
        ours, theirs = np.asarray(expected, float), np.asarray(given, float)
        if ours.shape != theirs.shape:
            return 0
        return (1 + float(np.isclose(ours, theirs).mean())) / 2 if ours.size else 0
    sequences = (list, tuple, np.ndarray)
    if isinstance(given, sequences) and isinstance(expected, sequences):
        if len(given) != len(expected) or not len(given):
            return 0
        return (1 + sum(map(_likeness, given, expected)) / len(given)) / 2
    return float(isinstance(given, str) and isinstance(expected, str) and given == expected)


def _to_rules(rules: Rules, entry: KeyEntry, outcomes: Sequence[Outcome]) -> Nearness:
    trials = []
    for number, (case, outcome) in enumerate(zip(entry.cases, outcomes, strict=True)):
        if outcome.value is None:
            return Nearness(_RETURNS_NONE)
        try:
            given = rules.read(case, outcome.value) if rules.read else outcome.value
        except Fault:
            return Nearness(_WRONG_FORM)
        trials.append(
            Trial(case, given, entry.facts[number] if entry.facts else None, outcome.observed)
        )
    for position, rule in enumerate(rules.rules):
        try:
            rule(trials)
        except Fault as fault:
            score = _WRONG_VALUE + _LIKENESS * (position + 1) / len(rules.rules)
            return Nearness(score, frozenset([fault.message.template("en")]))
        except Exception:  # It may need the cases that were left out. The full verdict will say.
            continue
    return Nearness(RIGHT)
