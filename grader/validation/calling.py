"""Check, before anything runs, that an exercise's programs and its `drive` can be called."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import cloudpickle

from grader.assignment.slips import place_of
from grader.errors import summary_of
from grader.model.exercises import Choice, Function, Value
from grader.model.reference import Reference
from grader.text import Text

_PARAMETERS = Text(
    fr="{place} : cette fonction doit pouvoir être appelée ainsi : `{call}`.",
    en="{place}: this function must be one that can be called as `{call}`.",
)
_STAYS_HERE = Text(
    fr="{place} : ce `drive` utilise un objet qui ne peut pas être envoyé au processus de "
    "l'étudiant ({error}). Créez-le à l'intérieur du `drive`.",
    en="{place}: this `drive` uses an object that cannot be sent to the student's process "
    "({error}). Create it inside the `drive`.",
)


def calling_holes(exercise: Function | Value | Choice, reference: Reference) -> Iterator[Text]:
    drive = None if isinstance(exercise, Choice) else exercise.drive
    if drive:
        try:
            cloudpickle.dumps(drive)
        except Exception as error:
            yield _STAYS_HERE.fill(place=place_of(drive), error=summary_of(error))
        if isinstance(exercise, Value) and not _takes(drive, 1 + len(exercise.companions)):
            yield _PARAMETERS.fill(place=place_of(drive), call=f"drive({exercise.id})")
    if drive and isinstance(exercise, Function):
        return
    parameters = exercise.parameters if isinstance(exercise, Function) else ()
    for program in (*reference.solutions, *reference.mistakes):
        if not _takes(program.function, len(parameters)):
            call = f"{program.function.__name__}({', '.join(parameters)})"
            yield _PARAMETERS.fill(place=place_of(program.function), call=call)


def _takes(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # A built-in function may have no signature to read.
        pass
    return True
