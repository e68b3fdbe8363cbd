"""Draw an exercise's cases, again until they tell every known answer from every other."""

import warnings
from collections.abc import Iterator
from copy import deepcopy
from itertools import combinations, product
from typing import Any

import numpy as np

from grader.assignment.slips import place_of, slip
from grader.judging.close import read_outcomes, reproduces
from grader.model.exercises import Choice, Function, Value
from grader.model.judges import Case, Close, Edge, Rules
from grader.model.key import KeyEntry, Known, Outcome, run_trusted
from grader.model.reference import Program, Reference
from grader.text import Text
from grader.values import wire

_DRAWS = 30

_NOT_TUPLES = Text(
    fr="`cases` doit produire au moins un cas, et chacun est un tuple : `yield ({example})`.",
    en="`cases` must yield a tuple for each call, and at least one: `yield ({example})`.",
)
_NO_DRAW = Text(
    fr="en {draws} tirages, `tied` ou `@facts` a toujours refusé un cas : rendez cela plus rare.",
    en="each of {draws} draws had a tie, or a case that `@facts` refused: make those rarer.",
)


def draw_entry(exercise: Function | Value | Choice, reference: Reference, seed: int) -> KeyEntry:
    """The same seed gives an exercise the same entry, whichever others are drawn."""
    rng = np.random.default_rng([seed % 2**128, *exercise.id.encode()])
    entry = None
    # Known mistakes divide by zero on purpose.
    with warnings.catch_warnings(action="ignore"):
        if not isinstance(exercise, Function):
            judge = exercise.judge if isinstance(exercise, Value) else Close()
            return _compared(judge, reference, ((),))
        for _ in range(_DRAWS):
            cases = _draw_cases(exercise, rng)
            if exercise.tied and any(exercise.tied(*case) for case in cases):
                continue
            if isinstance(exercise.judge, Rules):
                if entry := _ruled(reference, cases):
                    break
            else:
                entry = _compared(exercise.judge, reference, cases)
                if not any(confusions(entry, exercise.judge)):
                    break
    if entry is None:
        raise slip(place_of(exercise.cases), _NO_DRAW.fill(draws=_DRAWS))
    return entry


def confusions(entry: KeyEntry, judge: Close) -> Iterator[tuple[str, str]]:
    """The pairs of known answers that these cases do not tell apart."""
    mistakes = [known for known in entry.mistakes if known.outcomes]
    known_pairs = (*combinations(entry.accepted, 2), *product(mistakes, entry.accepted))
    for one, other in (*known_pairs, *combinations(mistakes, 2)):
        if one.slug != other.slug and reproduces(one.outcomes, other, judge):
            yield one.slug, other.slug


def _draw_cases(exercise: Function, rng: np.random.Generator) -> tuple[Case, ...]:
    cases = tuple(c.case if isinstance(c, Edge) else c for c in exercise.cases(rng))
    count = len(exercise.parameters)
    if not cases or not all(isinstance(case, tuple) and len(case) == count for case in cases):
        example = ", ".join(exercise.parameters) + "," * (count == 1)
        raise slip(place_of(exercise.cases), _NOT_TUPLES.fill(example=example))
    return tuple(wire.as_sent(cases))


def _ruled(reference: Reference, cases: tuple[Case, ...]) -> KeyEntry | None:
    facts = [reference.facts(*deepcopy(case)) for case in cases] if reference.facts else []
    if any(fact is None for fact in facts):
        return None
    return KeyEntry(
        cases,
        tuple(Known(program.slug, program.text) for program in _accepted(reference)),
        tuple(Known(program.slug, program.text) for program in reference.mistakes),
        tuple(wire.as_sent(facts)),
    )


def _compared(judge: Close, reference: Reference, cases: tuple[Case, ...]) -> KeyEntry:
    def right(program: Program[..., Any]) -> Known:
        values = [wire.as_sent(program(*deepcopy(case))) for case in cases]
        if judge.read:
            values = [judge.read(case, value) for case, value in zip(cases, values, strict=True)]
        return Known(program.slug, program.text, tuple(map(Outcome, values)))

    def wrong(program: Program[..., Any]) -> Known:
        read = read_outcomes(judge, cases, run_trusted(program, cases))
        outcomes = tuple(outcome for outcome in read if isinstance(outcome, Outcome))
        # One that raises on every case would match any student's unrelated error of that type.
        telling = len(outcomes) == len(cases) and not all(o.failure for o in outcomes)
        return Known(program.slug, program.text, outcomes if telling else ())

    accepted = tuple(map(right, _accepted(reference)))
    return KeyEntry(cases, accepted, tuple(map(wrong, reference.mistakes)))


def _accepted(reference: Reference) -> list[Program[..., Any]]:
    first, *others = reference.solutions
    return [first, *(program for program in others if program.text)]
