"""The reference's answers, written as a student would hand them in."""

import math

import numpy as np

from grader.assignment import load_references
from grader.kit.inlining import Inliner
from grader.kit.sheet import Answers
from grader.model.exercises import Assignment, Function
from grader.text import Language
from grader.values import wire


def reference_answers(assignment: Assignment, lang: Language) -> Answers:
    references = load_references(assignment)
    inliner = Inliner(assignment.folders, assignment.exercises, assignment.imports)
    functions = [e.id for e in assignment.exercises.values() if isinstance(e, Function)]
    for name in functions:
        inliner.declare(name, references[name].solutions[0].function)
    answers = {}
    for name, reference in references.items():
        if name in functions:
            answers[name] = inliner.code(name)
        elif reference.solutions:
            value = wire.as_sent(reference.solutions[0]())
            answers[name] = f"{name} = {_literal(value)}"
        elif reference.rubric:
            answers[name] = reference.rubric.model.render(lang).strip()
    return Answers(answers, inliner.imports)


def _literal(value: object) -> str:
    match value:
        case np.ndarray() | np.generic():
            return _literal(value.tolist())
        case dict():
            return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
        case list():
            return f"[{', '.join(map(_literal, value))}]"
        case tuple():
            return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
        case float() if not math.isfinite(value):
            return f'float("{value}")'
    return repr(value)
