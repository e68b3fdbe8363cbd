"""Refuse, by name, an author's value that would not reach the other process as it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from grader.assignment.slips import place_of, slip
from grader.model.exercises import Function
from grader.model.judges import Case
from grader.model.reference import Program
from grader.text import Text
from grader.values import wire

_ARGUMENT = Text(
    fr="un cas de `{exercise}` contient un `{name}`, qui ne peut pas être transmis au code de "
    "l'étudiant. Donnez des valeurs simples, et construisez cet objet dans `drive=`.",
    en="a case of `{exercise}` holds a `{name}`, which cannot be sent to the student's code. "
    "Yield plain values, and build that object in `drive=`.",
)
_RESULT = Text(
    fr="pour `{exercise}`, le résultat contient un `{name}`, qui ne peut pas être comparé. "
    "Tirez-en des valeurs simples avec `drive=`.",
    en="for `{exercise}`, the result holds a `{name}`, which cannot be compared. Turn it into "
    "plain values with `drive=`.",
)
_TOO_LARGE = Text(
    fr="les cas de `{exercise}`, ou l'un de ses résultats, dépassent {megabytes} Mo, {items} "
    "objets Python ou {depth} niveaux. Prenez un échantillon, ou résumez dans `drive=`.",
    en="the cases of `{exercise}`, or one of its results, exceed {megabytes} MB, {items} Python "
    "objects or {depth} levels. Take a sample, or sum it up in `drive=`.",
).fill(megabytes=wire.MAX_BYTES // 2**20, items=wire.MAX_ITEMS, depth=wire.MAX_DEPTH)


def as_arguments(exercise: Function, cases: tuple[Case, ...]) -> tuple[Case, ...]:
    """The cases as a student's code will receive them."""
    with _refused(exercise.cases, exercise.id, _ARGUMENT):
        return tuple(wire.as_given(cases))


@contextmanager
def refusing(program: Program[..., Any]) -> Iterator[None]:
    """Surrounds the sending of what this program returned."""
    with _refused(program.function, program.exercise, _RESULT):
        yield


@contextmanager
def _refused(function: object, exercise: str, unsendable: Text) -> Iterator[None]:
    try:
        yield
    except wire.Unsendable as error:
        fix = unsendable.fill(exercise=exercise, name=error.name)
        raise slip(place_of(function), fix) from error
    except wire.WireError as error:
        raise slip(place_of(function), _TOO_LARGE.fill(exercise=exercise)) from error
