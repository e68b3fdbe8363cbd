"""The verdicts that every judge gives."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.errors import summary_of
from grader.judging.display import show_call, show_value
from grader.model.exercises import Exercise, Function
from grader.model.figures import Plot, Table
from grader.model.judges import Case, Fault, Trial
from grader.model.key import KeyEntry, Outcome
from grader.model.results import Example, ExerciseResult, Status
from grader.text import Text, verbatim

_RIGHT = Text(fr="C'est juste.", en="Correct.")
_RAISED = Text(fr="Votre fonction a levé `{kind}`.", en="Your function raised `{kind}`.")
_NOTHING = Text(fr="Votre fonction a renvoyé `None`.", en="Your function returned `None`.")
_NO_RETURN = Text(
    fr="Il manque un `return`, au moins pour cet appel : sans lui, le résultat est calculé "
    "puis perdu.",
    en="A `return` is missing, at least for this call: without it, the result is computed "
    "and then lost.",
)
_FLOAT_AS_COUNT = re.compile(
    r"float\d*' object cannot be interpreted as an integer"
    r"|sequence of integers .* got '[\w.(]*\d\.\d"
)
_COUNT_IS_INT = Text(
    fr="Un nombre de lignes ou de tirages doit être un entier. Une division, ou un produit par un "
    "flottant, donne un flottant : passez-le à `round(...)`.",
    en="A number of rows or of draws must be an int. A division, or a product with a float, gives "
    "a float: pass it through `round(...)`.",
)
NO_PICTURE = Text(
    fr="La figure n'a pas pu être tracée ({error}). Cela ne change rien au verdict.",
    en="The picture could not be drawn ({error}). That changes nothing in the verdict.",
)
_PRINTS = Text(
    fr="Elle affiche son résultat mais ne le renvoie pas. `print` écrit à l'écran ; seul "
    "`return` transmet une valeur à l'appelant.",
    en="It prints its result but does not return it. `print` writes to the screen; only "
    "`return` hands a value to the caller.",
)


def verdict(
    exercise: Exercise, status: Status, message: Text, credit: float = 0.0, **details: Any
) -> ExerciseResult:
    score = round(exercise.points * credit, 2)
    return ExerciseResult(exercise.id, status, score, exercise.points, message, **details)


def passed(exercise: Exercise, note: Text | None = None) -> ExerciseResult:
    return verdict(exercise, "passed", _RIGHT, 1.0, notes=(note,) if note else ())


def faulted(
    exercise: Exercise, entry: KeyEntry, fault: Fault, example: Example | None = None
) -> ExerciseResult:
    """The one rule for partial credit: the share of the answer's separate parts that are right."""
    credit = min(max(float(fault.credit), 0.0), 0.99)
    return verdict(
        exercise,
        "partial" if round(credit * exercise.points, 2) > 0 else "failed",
        fault.message,
        credit,
        mistake=fault.mistake,
        explanation=entry.explanation(fault.mistake),
        example=example,
    )


def gave_nothing(exercise: Function, case: Case, outcome: Outcome) -> ExerciseResult | None:
    """The verdict on a call that raised or returned None, if it did."""
    if outcome.failure is None and outcome.value is not None:
        return None
    shown = {"example": Example(show_call(exercise, case)), "printed": outcome.printed}
    if outcome.failure:
        message = _RAISED.fill(kind=outcome.failure.kind)
        result = verdict(exercise, "error", message, 0, failure=outcome.failure, **shown)
        if _FLOAT_AS_COUNT.search(outcome.failure.message):
            return replace(result, mistake="float-as-count", explanation=_COUNT_IS_INT)
        return result
    slug, why = ("prints-result", _PRINTS) if outcome.printed.strip() else ("no-return", _NO_RETURN)
    return verdict(exercise, "failed", _NOTHING, 0, mistake=slug, explanation=why, **shown)


def example_of(exercise: Function, case: Case, given: Any) -> Example:
    return Example(show_call(exercise, case), verbatim(show_value(given)))


def illustrated(
    result: ExerciseResult, exercise: Function, trials: Sequence[Trial], fault: Fault | None
) -> ExerciseResult:
    if not exercise.picture or not trials:
        return result
    try:
        figures = list(exercise.picture(trials, fault))
    except Exception as error:
        note = NO_PICTURE.fill(error=summary_of(error)[:200])
        return replace(result, notes=(*result.notes, note))
    return replace(
        result,
        plots=tuple(figure for figure in figures if isinstance(figure, Plot)),
        tables=tuple(figure for figure in figures if isinstance(figure, Table)),
    )
