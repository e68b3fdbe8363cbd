"""The failing call as Python that runs, as it is, after the student's file."""

import re
from dataclasses import replace
from functools import lru_cache
from textwrap import indent

from grader.judging.drive_source import name_of, statements_for
from grader.judging.examples import written_call
from grader.model.calls import Callee, Calls
from grader.model.exercises import Function
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult
from grader.values import imports_for, source_of

# Past this, a page would be too heavy to open, and an editor would refuse the paste.
LONGEST_CODE = 2_000_000
_DRAWS_AT_RANDOM = re.compile(r"random|shuffle|sample|sklearn|imblearn")


def with_code(
    result: ExerciseResult, exercise: Function, entry: KeyEntry, callee: Callee, calls: Calls
) -> ExerciseResult:
    if not result.example:
        return result
    number = result.example.number
    *lines, call = _statements(exercise, entry, number, calls.by_position)
    if _DRAWS_AT_RANDOM.search(callee.code or ""):
        seed = (calls.seed + number) % 2**32
        lines = ["import random", "import numpy as np", *lines]
        lines += [f"random.seed({seed})", f"np.random.seed({seed})"]
    code = f"print({call})"
    if lines:
        # In a function, so that no name of the student's is replaced, and none that they forgot
        # to import is supplied.
        body = indent("\n".join([*dict.fromkeys(lines), f"return {call}"]), "    ")
        parameter, argument = ("answer", exercise.id) if exercise.drive else ("", "")
        code = f"def failing_call({parameter}):\n{body}\n\n\nprint(failing_call({argument}))"
    if len(code) > LONGEST_CODE:
        return result
    return replace(result, example=replace(result.example, code=code))


@lru_cache(maxsize=32)
def _statements(
    exercise: Function, entry: KeyEntry, number: int, by_position: bool
) -> tuple[str, ...]:
    """What the call needs, then the call. Its arguments get no variable, which the answer might
    read by mistake."""
    case = entry.cases[number]
    arguments = [source_of(value) for value in case]
    if exercise.drive:
        call = written_call(name_of(exercise.drive), ["answer", *arguments])
        return *imports_for(case), *statements_for(exercise.drive), call
    if not by_position:
        arguments = [f"{n}={a}" for n, a in zip(exercise.parameters, arguments, strict=True)]
    return *imports_for(case), written_call(exercise.id, arguments)
