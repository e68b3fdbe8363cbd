"""Explain an answer that is not there, or that an earlier error broke."""

import re
from dataclasses import replace
from difflib import get_close_matches

from grader.grading.misplaced import as_misplaced, with_misplaced_helper
from grader.judging.typed import DECIMAL_COMMA
from grader.judging.verdicts import verdict
from grader.model.exercises import Assignment, Exercise, Function, Value
from grader.model.results import ExerciseResult
from grader.running.loaded import Loaded
from grader.running.mishaps import Mishap
from grader.submission.statements import Statement
from grader.text import Text

NOT_ATTEMPTED = Text(fr="Pas encore de réponse.", en="Not attempted.")
_NOT_LOADED = Text(
    fr="Cette réponse n'a pas pu être chargée. {reason}",
    en="This answer could not be loaded. {reason}",
)
_MISNAMED = Text(
    fr="`{name}` est introuvable, mais votre fichier définit `{found}`.",
    en="`{name}` is not there, but your file defines `{found}`.",
)
_RENAME = Text(
    fr="Le nom doit être exactement `{name}`, majuscules comprises : renommez `{found}`.",
    en="The name must be exactly `{name}`, letter case included: rename `{found}`.",
)
_NOT_A_FUNCTION = Text(
    fr="`{name}` existe, mais ce n'est pas une fonction.",
    en="`{name}` exists, but it is not a function.",
)
_DEFINE = Text(
    fr="Elle sera appelée sur d'autres données : définissez-la avec `def {signature}:`. Si une "
    "variable a pris son nom depuis, renommez celle-ci et exécutez de nouveau la définition.",
    en="It will be called on other data: define it with `def {signature}:`. If a variable has "
    "taken its name since, rename that one and run the definition again.",
)
_UNREACHED = Text(
    fr="`{name}` est défini dans un bloc qui ne s'est pas exécuté, tel que "
    '`if __name__ == "__main__":`. Sortez-le de ce bloc.',
    en='`{name}` is defined in a block that did not run, such as `if __name__ == "__main__":`. '
    "Move it out of that block.",
)
_EARLIER = Text(
    fr="`{name}` n'existe pas parce qu'une autre instruction a échoué. Corrigez d'abord celle-ci.",
    en="`{name}` does not exist because another statement failed. Fix that one first.",
)
_UNFINISHED = Text(
    fr="Une instruction qui agit sur `{name}` a échoué. Corrigez d'abord celle-ci.",
    en="A statement that acts on `{name}` failed. Fix that one first.",
)
_NEEDS_ANSWER = Text(
    fr="Cette réponse utilise `{name}`, que vous n'avez pas encore écrit.",
    en="This answer uses `{name}`, which you have not written yet.",
)
_LEFTOVER = Text(
    fr="La ligne `raise NotImplementedError` du fichier de départ est encore là, et elle arrête "
    "la fonction. Supprimez-la, et vérifiez que chaque cas mène à un `return`.",
    en="The starter's `raise NotImplementedError` is still there, and it stops the function. "
    "Delete that line, and check that every case reaches a `return`.",
)


def explain_absence(exercise: Exercise, loaded: Loaded, assignment: Assignment) -> ExerciseResult:
    name = exercise.id
    attempts = [s for s in loaded.submission.steps if name in s.binds and not s.is_stub]
    # An import fails because the statement in its module did.
    failed = sorted((s for s in attempts if s in loaded.mishaps), key=lambda s: not s.is_import)
    if failed:
        result = not_loaded(exercise, loaded.mishaps[failed[-1]], failed[-1])
        return with_cause(result, loaded.mishaps[failed[-1]].undefined_name, loaded, assignment)
    if not attempts and (misplaced := as_misplaced(exercise, loaded.submission.cells, assignment)):
        return misplaced
    if twin := _near_miss(exercise, loaded, assignment):
        found, statement = twin
        return verdict(
            exercise,
            "missing",
            _MISNAMED.fill(name=name, found=found),
            mistake="misnamed",
            explanation=_RENAME.fill(name=name, found=found),
            code=statement.excerpt,
        )
    if not attempts:
        return verdict(exercise, "missing", NOT_ATTEMPTED)
    if isinstance(exercise, Function) and name in loaded.bindings:
        return replace(not_a_function(exercise), code=attempts[-1].excerpt)
    return verdict(exercise, "missing", _UNREACHED.fill(name=name), code=attempts[-1].excerpt)


def not_a_function(exercise: Function) -> ExerciseResult:
    message, why = (
        _NOT_A_FUNCTION.fill(name=exercise.id),
        _DEFINE.fill(signature=exercise.signature),
    )
    return verdict(exercise, "missing", message, mistake="not-a-function", explanation=why)


def not_loaded(exercise: Exercise, mishap: Mishap, statement: Statement | None) -> ExerciseResult:
    result = verdict(
        exercise,
        "timeout" if mishap.out_of_time else "error",
        _NOT_LOADED.fill(reason=mishap.reason),
        failure=mishap.failure,
        code=statement and statement.excerpt,
    )
    error = statement and statement.syntax_error
    if error and isinstance(exercise, Value) and re.search(r"\b0,\d", error.frames[0].code):
        return replace(result, mistake="decimal-comma", explanation=DECIMAL_COMMA)
    return result


def with_leftover_raise(result: ExerciseResult) -> ExerciseResult:
    frames = result.failure.frames if result.failure else ()
    if frames and re.fullmatch(r"\s*+raise NotImplementedError *+(?:#.*)?", frames[-1].code):
        return replace(result, mistake="leftover-raise", explanation=_LEFTOVER)
    return result


def with_cause(
    result: ExerciseResult, undefined: str | None, loaded: Loaded, assignment: Assignment
) -> ExerciseResult:
    """Follow a `NameError` back to the first statement that failed."""
    failed = {name: s for s in reversed(list(loaded.mishaps)) for name in s.binds}
    chain: dict[Statement, None] = {}
    name = undefined
    while name and (culprit := failed.get(name) or failed.get("*")) and culprit not in chain:
        chain[culprit] = None
        name = loaded.mishaps[culprit].undefined_name
    if name and (explained := with_misplaced_helper(result, name, loaded.submission, assignment)):
        return explained
    if chain and undefined:
        why, cause = _EARLIER.fill(name=undefined), loaded.skipped([*chain][-1])
        return replace(result, mistake="earlier-error", explanation=why, cause=cause)
    if undefined in assignment.exercises and undefined not in loaded.submission.defined:
        why = _NEEDS_ANSWER.fill(name=str(undefined))
        return replace(result, mistake="needs-another-answer", explanation=why)
    blocks = (s for s in loaded.submission.statements if s.excerpt.code.startswith("if "))
    if undefined and any(undefined in block.binds for block in blocks):
        why = _UNREACHED.fill(name=undefined)
        return replace(result, mistake="block-not-run", explanation=why)
    return result


def with_failed_step(result: ExerciseResult, loaded: Loaded) -> ExerciseResult:
    """An object may be there and unfinished, as a model is when its `fit` line has failed."""
    steps = (s for s in loaded.mishaps if result.id in s.receivers | s.fills)
    # Such a line may only have read the object, so it is blamed only if that is unusable.
    if result.status != "error" or result.cause or not (step := next(steps, None)):
        return result
    why, cause = _UNFINISHED.fill(name=result.id), loaded.skipped(step)
    return replace(result, mistake="earlier-error", explanation=why, cause=cause)


def _near_miss(
    exercise: Exercise, loaded: Loaded, assignment: Assignment
) -> tuple[str, Statement] | None:
    """A name of the student's own that is nearer to this exercise's id than to any other."""
    own = {
        name.lower(): (name, statement)
        for statement in loaded.submission.steps
        if not (statement.is_import or statement.is_stub)
        and (statement.is_definition or "lambda" in statement.excerpt.code)
        == isinstance(exercise, Function)
        for name in statement.binds - assignment.exercises.keys()
    }
    for found in get_close_matches(exercise.id.lower(), own, cutoff=0.8):
        if get_close_matches(found, assignment.exercises, n=1, cutoff=0) == [exercise.id]:
            return own[found]
    return None
