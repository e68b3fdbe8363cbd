"""Point a wrong function, for want of a better cause, to a parameter that it never reads."""

import ast
from dataclasses import replace

from grader.grading.usage import parsed
from grader.model.exercises import Function
from grader.model.results import Excerpt, ExerciseResult
from grader.text import Text

# A right answer may well do without these.
_FOR_CHANCE = {"seed", "rng", "random_state"}
_READS_EVERY_NAME = {"locals", "vars", "eval", "exec"}

_UNREAD = Text(
    fr="Votre fonction ne lit jamais son paramètre `{name}`. Si le résultat doit en dépendre, "
    "cherchez ce qui tient sa place : une constante, une variable globale, un autre paramètre ou "
    "la valeur par défaut d'une fonction appelée.",
    en="Your function never reads its parameter `{name}`. If the result should depend on it, look "
    "for what stands in its place: a constant, a global variable, another parameter, or the "
    "default value of a function that you call.",
)


def with_unread_parameter(result: ExerciseResult, exercise: Function) -> ExerciseResult:
    is_unexplained = result.status == "failed" and not (result.mistake or result.possible)
    if not (is_unexplained and result.code) or exercise.drive:
        return result
    unread = _unread_in(result.code).intersection(exercise.parameters) - _FOR_CHANCE
    if not unread:
        return result
    name = min(unread, key=exercise.parameters.index)
    return replace(result, explanation=_UNREAD.fill(name=name), inferred=True)


def _unread_in(definition: Excerpt) -> set[str]:
    match parsed(definition.code).body:
        case [ast.FunctionDef(args=arguments, decorator_list=[]) as function]:
            used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
            names = {parameter.arg for parameter in (*arguments.args, *arguments.kwonlyargs)}
            return set() if used & _READS_EVERY_NAME else names - used
    return set()
