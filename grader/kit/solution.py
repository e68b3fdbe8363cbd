"""The reference's answers, written as a student would hand them in."""

import io
import math
from contextlib import redirect_stdout
from decimal import Decimal
from fractions import Fraction

import numpy as np

from grader.assignment import beside_course_files, load_references
from grader.assignment.importing import authors_error
from grader.kit.inlining import Inliner
from grader.kit.sheet import Answers
from grader.model.exercises import Assignment, Choice, Function, Value
from grader.model.reference import Reference
from grader.text import Language


def reference_answers(assignment: Assignment, lang: Language) -> Answers:
    references = load_references(assignment)
    inliner = Inliner(assignment.folders, assignment.exercises, assignment.imports)
    answers: dict[str, str] = {}
    # The name of the function or class to print, for each answer that is not a literal.
    defined: dict[str, str] = {}
    for name, exercise in assignment.exercises.items():
        reference = references[name]
        if isinstance(exercise, Function):
            defined[name] = name
        elif isinstance(exercise, Value | Choice):
            try:
                with beside_course_files(assignment), redirect_stdout(io.StringIO()):
                    literal = _typed(exercise, reference)
            except Exception as error:
                raise authors_error(error, assignment.folders[-1]) from error
            if literal is None:
                defined[name] = inliner.free_name(f"make_{name}")
            names = [name, *(exercise.companions if isinstance(exercise, Value) else ())]
            answers[name] = f"{', '.join(names)} = {literal or defined[name] + '()'}"
        elif reference.rubric:
            answers[name] = reference.rubric.model.render(lang).strip()
    for name, printed_as in defined.items():
        inliner.declare(printed_as, references[name].solutions[0].function)
    for name, printed_as in defined.items():
        parts = (inliner.code(printed_as), answers.get(name))
        answers[name] = "\n\n\n".join(filter(None, parts))
    return Answers(answers, inliner.imports)


class _NoLiteral(Exception):
    """A table, a date or a fitted model is printed as the code that makes it."""


def _typed(exercise: Value | Choice, reference: Reference) -> str | None:
    if isinstance(exercise, Value) and exercise.drive:
        return None
    try:
        return _literal(reference.solutions[0]())
    except _NoLiteral:
        return None


def _literal(value: object) -> str:
    match value:
        case np.ndarray() | np.generic() if value.dtype.kind in "biufU":
            return _literal(value.tolist())
        case dict():
            return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
        case list():
            return f"[{', '.join(map(_literal, value))}]"
        case tuple():
            return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
        case set() | frozenset() if value:
            return "{" + ", ".join(sorted(map(_literal, value))) + "}"
        case Fraction() | Decimal():
            return _literal(float(value))
        case float() if not math.isfinite(value):
            return f'float("{value}")'
    if type(value) not in (bool, int, float, str, type(None)):
        raise _NoLiteral
    return repr(value)
