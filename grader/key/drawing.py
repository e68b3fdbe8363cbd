"""Draw an exercise's cases, again until they tell every known answer from every other."""

import io
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import replace
from itertools import combinations, product
from typing import Any

import numpy as np

from grader.assignment.slips import place_of, slip
from grader.judging.close import read_outcomes, reproduces
from grader.key.travel import as_arguments, refusing
from grader.model.calls import Outcome
from grader.model.exercises import Choice, Function, Value
from grader.model.judges import Case, Close, Edge, Rules
from grader.model.key import KeyEntry, Known, KnownEdge
from grader.model.reference import Program, Reference
from grader.model.results import Failure
from grader.running.figures import own_figures
from grader.text import Text
from grader.values import wire

_DRAWS = 30

_NOT_TUPLES = Text(
    fr="`cases` doit produire au moins un cas, et chacun est un tuple : `yield ({example})`.",
    en="`cases` must yield a tuple for each call, and at least one: `yield ({example})`.",
)
_DRIVE_AND_CASES = Text(
    fr="`drive` doit prendre la réponse de l'étudiant, puis chaque élément d'un cas.",
    en="`drive` must take the student's answer, then each item of a case.",
)
_NOT_ALL_NAMES = Text(
    fr="`drive` lit plusieurs variables : renvoyez le tuple `({names})`.",
    en="`drive` reads several variables: return the tuple `({names})`.",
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
            return _compared(exercise, judge, reference, ((),))
        for _ in range(_DRAWS):
            cases, edges = _draw_cases(exercise, rng)
            if exercise.tied and any(exercise.tied(*case) for case in cases):
                continue
            if isinstance(exercise.judge, Rules):
                if entry := _ruled(reference, cases):
                    break
            else:
                entry = _compared(exercise, exercise.judge, reference, cases)
                if not any(confusions(entry, exercise.judge)):
                    break
        small = tuple(_small_entries(exercise, replace(reference, mistakes=()), rng))
    if entry is None:
        raise slip(place_of(exercise.cases), _NO_DRAW.fill(draws=_DRAWS))
    return replace(entry, edges=edges, small=small)


def confusions(entry: KeyEntry, judge: Close) -> Iterator[tuple[str, str]]:
    """The pairs of known answers that these cases do not tell apart."""
    mistakes = [known for known in entry.mistakes if known.outcomes]
    known_pairs = (*combinations(entry.accepted, 2), *product(mistakes, entry.accepted))
    for one, other in (*known_pairs, *combinations(mistakes, 2)):
        if one.slug != other.slug and reproduces(one.outcomes, other, judge):
            yield one.slug, other.slug


def _draw_cases(
    exercise: Function, rng: np.random.Generator
) -> tuple[tuple[Case, ...], tuple[KnownEdge, ...]]:
    drawn = list(exercise.cases(rng))
    cases = tuple(item.case if isinstance(item, Edge) else item for item in drawn)
    edges = (KnownEdge(n, e.text, e.credit) for n, e in enumerate(drawn) if isinstance(e, Edge))
    if not cases or not all(isinstance(case, tuple) and exercise.takes(case) for case in cases):
        if exercise.drive and cases and all(isinstance(case, tuple) for case in cases):
            raise slip(place_of(exercise.drive), _DRIVE_AND_CASES)
        names = exercise.case_names
        example = f"{names[0]}," if len(names) == 1 else ", ".join(names)
        raise slip(place_of(exercise.cases), _NOT_TUPLES.fill(example=example))
    return as_arguments(exercise, cases), tuple(edges)


def _small_entries(
    exercise: Function, reference: Reference, rng: np.random.Generator
) -> Iterator[KeyEntry]:
    """A case that has a tie, or that `@facts` refuses, is left out."""
    if not exercise.small_cases:
        return
    for case in _draw_cases(replace(exercise, cases=exercise.small_cases), rng)[0]:
        if exercise.tied and exercise.tied(*case):
            continue
        if isinstance(exercise.judge, Close):
            yield _compared(exercise, exercise.judge, reference, (case,))
        elif entry := _ruled(reference, (case,)):
            yield entry


def _ruled(reference: Reference, cases: tuple[Case, ...]) -> KeyEntry | None:
    facts = [reference.facts(*deepcopy(case)) for case in cases] if reference.facts else []
    if any(fact is None for fact in facts):
        return None
    if reference.facts:
        with refusing(reference.facts):
            facts = list(map(wire.as_expected, facts))

    def wrong(program: Program[..., Any]) -> Known:
        signs = [program.signs(*deepcopy(case)) for case in cases] if program.signs else []
        outcomes = tuple(map(Outcome, wire.as_sent(signs)))
        return Known(program.slug, program.text, outcomes, program.credit, program.inferred)

    return KeyEntry(
        cases,
        tuple(Known(program.slug, program.text) for program in _accepted(reference)),
        tuple(map(wrong, reference.mistakes)),
        tuple(facts),
    )


def _compared(
    exercise: Function | Value | Choice, judge: Close, reference: Reference, cases: tuple[Case, ...]
) -> KeyEntry:
    def right(program: Program[..., Any]) -> Known:
        with refusing(program):
            values = [_value_of(exercise, program, case) for case in cases]
            if judge.read:
                pairs = zip(cases, values, strict=True)
                values = [None if v is None else judge.read(case, v) for case, v in pairs]
            values = list(map(wire.as_expected, values))
        return Known(program.slug, program.text, tuple(map(Outcome, values)))

    def wrong(program: Program[..., Any]) -> Known:
        read = read_outcomes(judge, cases, [_outcome_of(exercise, program, c) for c in cases])
        outcomes = tuple(outcome for outcome in read if isinstance(outcome, Outcome))
        # One that raises on every case would match any student's unrelated error of that type.
        telling = len(outcomes) == len(cases) and not all(o.failure for o in outcomes)
        outcomes = outcomes if telling else ()
        return Known(program.slug, program.text, outcomes, program.credit, program.inferred)

    accepted = tuple(map(right, _accepted(reference)))
    return KeyEntry(cases, accepted, tuple(map(wrong, reference.mistakes)))


def _value_of(exercise: Function | Value | Choice, program: Program[..., Any], case: Case) -> Any:
    """What one of the assignment's own programs gives, reduced as a student's value would be."""
    arguments = deepcopy(case)
    with own_figures(None), redirect_stdout(io.StringIO()):
        if isinstance(exercise, Choice) or not exercise.drive:
            return wire.as_sent(program(*arguments))
        if isinstance(exercise, Function):
            return wire.as_sent(exercise.drive(program.function, *arguments))
        return wire.as_sent(exercise.drive(*variables_of(exercise, program).values()))


def variables_of(exercise: Value, program: Program[..., Any]) -> dict[str, Any]:
    """By name, the answer and then its companions."""
    names, made = (exercise.id, *exercise.companions), program()
    if not exercise.companions:
        return {exercise.id: made}
    if not (isinstance(made, tuple) and len(made) == len(names)):
        raise slip(place_of(program.function), _NOT_ALL_NAMES.fill(names=", ".join(names)))
    return dict(zip(names, made, strict=True))


def _outcome_of(
    exercise: Function | Value | Choice, program: Program[..., Any], case: Case
) -> Outcome:
    try:
        return Outcome(_value_of(exercise, program, case))
    except Exception as error:
        return Outcome(failure=Failure(type(error).__name__, str(error)))


def _accepted(reference: Reference) -> list[Program[..., Any]]:
    first, *others = reference.solutions
    return [first, *(program for program in others if program.text)]
