"""The verdicts that every judge gives."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from grader.errors import summary_of
from grader.judging.examples import example_at
from grader.judging.near_misses import MOST_CREDIT
from grader.model.calls import Outcome
from grader.model.exercises import Exercise, Function
from grader.model.figures import Plot, Table
from grader.model.judges import Fault, Trial
from grader.model.key import KeyEntry
from grader.model.results import Example, ExerciseResult, Status
from grader.text import Text, joined

_RIGHT = Text(fr="C'est juste.", en="Correct.")
_RAISED = Text(fr="Votre fonction a levé `{kind}`.", en="Your function raised `{kind}`.")
_USE_RAISED = Text(
    fr="Le test a levé `{kind}` en se servant de votre réponse.",
    en="The test raised `{kind}` while it was using your answer.",
)
_NOTHING = Text(fr="Votre fonction a renvoyé `None`.", en="Your function returned `None`.")
_NO_RETURN = Text(
    fr="Soit il manque un `return`, au moins pour cet appel, soit la valeur renvoyée vaut "
    "elle-même `None`, comme celle de `liste.sort()` ou de `liste.append(x)`.",
    en="Either a `return` is missing, at least for this call, or the value returned is itself "
    "`None`, as that of `items.sort()` or `items.append(x)` is.",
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
    fr="Elle affiche du texte mais ne renvoie rien. `print` écrit à l'écran ; seul "
    "`return` transmet une valeur à l'appelant.",
    en="It prints something but returns nothing. `print` writes to the screen; only "
    "`return` hands a value to the caller.",
)
_POSSIBLE = Text(
    fr="Plusieurs erreurs donnent ce résultat, et rien ici ne dit laquelle est la vôtre.",
    en="Several mistakes give this result, and nothing here says which one is yours.",
)
_UNPROVEN = Text(
    fr="Ce n'est qu'une piste : une autre faute peut donner les mêmes résultats.",
    en="This is only a lead: another fault can give the same results.",
)
_POSSIBILITY = Text(fr="Possibilité {number} : {text}", en="Possibility {number}: {text}")


def verdict(
    exercise: Exercise, status: Status, message: Text, credit: float = 0.0, **details: Any
) -> ExerciseResult:
    score = exercise.points * credit
    return ExerciseResult(exercise.id, status, score, exercise.points, message, **details)


def passed(exercise: Exercise, *notes: Text | None) -> ExerciseResult:
    return verdict(exercise, "passed", _RIGHT, 1.0, notes=tuple(filter(None, notes)))


def faulted(
    exercise: Exercise, entry: KeyEntry, fault: Fault, example: Example | None = None
) -> ExerciseResult:
    """`fault.credit` is the share of the answer's separate parts that are right."""
    credit = min(max(float(fault.credit), 0.0), MOST_CREDIT)
    status: Status = "partial" if round(credit * exercise.points, 2) > 0 else "failed"
    result = verdict(exercise, status, fault.message, credit, example=example)
    return blamed(result, entry, fault.slugs, fault.inferred or bool(fault.possible))


def blamed(
    result: ExerciseResult, entry: KeyEntry, slugs: Sequence[str], inferred: bool = False
) -> ExerciseResult:
    """Name the one mistake that gives this result, or offer several as possibilities."""
    if not slugs:
        return result
    if len(slugs) == 1:
        why = entry.explanation(slugs[0])
        inferred |= any(known.inferred for known in entry.mistakes if known.slug == slugs[0])
        why = joined(why, _UNPROVEN) if why and inferred else why
        return replace(result, mistake=slugs[0], explanation=why, inferred=inferred)
    texts = filter(None, map(entry.explanation, slugs))
    offers = (_POSSIBILITY.fill(number=number, text=text) for number, text in enumerate(texts, 1))
    why = reduce(joined, offers, _POSSIBLE)
    return replace(result, mistake=None, explanation=why, inferred=True, possible=tuple(slugs))


def gave_nothing(
    exercise: Function, entry: KeyEntry, number: int, outcome: Outcome
) -> ExerciseResult:
    """The verdict on a call that raised, or that returned None."""
    shown = {"example": example_at(exercise, entry, number), "printed": outcome.printed}
    if outcome.failure:
        in_drive = exercise.drive and not outcome.failure.frames
        message = (_USE_RAISED if in_drive else _RAISED).fill(kind=outcome.failure.kind)
        result = verdict(exercise, "error", message, 0, failure=outcome.failure, **shown)
        if _FLOAT_AS_COUNT.search(outcome.failure.message):
            return replace(result, mistake="float-as-count", explanation=_COUNT_IS_INT)
        return result
    slug, why = ("prints-result", _PRINTS) if outcome.printed.strip() else ("no-return", _NO_RETURN)
    return verdict(exercise, "failed", _NOTHING, 0, mistake=slug, explanation=why, **shown)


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
