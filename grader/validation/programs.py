"""Run an exercise's right and wrong programs through its judge, and list the holes."""

import random
import traceback
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from grader.assignment.importing import authors_error
from grader.assignment.slips import place_of, slip
from grader.errors import UserError
from grader.judging import judge, try_misreadings
from grader.judging.choice import letters_of
from grader.judging.compare import as_numbers
from grader.judging.verdicts import NO_PICTURE
from grader.key.drawing import draw_entry
from grader.model.exercises import Assignment, Choice, Exercise, Function, Value, Written
from grader.model.key import KeyEntry, Outcome, run_trusted
from grader.model.reference import Program, Reference
from grader.model.results import ExerciseResult
from grader.text import Language, Text, verbatim
from grader.validation.languages import untranslated

_RIGHT_FAILS = Text(
    fr="{place} : la solution `{slug}` est refusée (graine {seed}) : {message}",
    en="{place}: the solution `{slug}` does not pass (seed {seed}): {message}",
)
_WRONG_PASSES = Text(
    fr="{place} : l'erreur `{slug}` passe (graine {seed}). Ajoutez un cas qui la révèle.",
    en="{place}: the mistake `{slug}` passes (seed {seed}). Add a case that exposes it.",
)
_MISNAMED = Text(
    fr="{place} : l'erreur `{slug}` est diagnostiquée `{named}` (graine {seed}). {message} Ajoutez "
    'un cas qui la distingue, ou donnez `mistake="{slug}"` à la `Fault` qui la voit.',
    en="{place}: the mistake `{slug}` is diagnosed as `{named}` (seed {seed}). {message} Add a "
    'case that tells it apart, or give `mistake="{slug}"` to the `Fault` that sees it.',
)
_RAISES = Text(
    fr="{place} : l'erreur `{slug}` lève une exception (graine {seed}) : {message}. Faites-lui "
    "renvoyer un résultat faux.",
    en="{place}: the mistake `{slug}` raises (seed {seed}): {message}. Have it return a wrong "
    "result.",
)
_MATHS = Text(
    fr="{place} : ce texte va aussi au terminal. Remplacez `$...$` par des caractères Unicode.",
    en="{place}: this text also goes to the terminal. Write Unicode in place of `$...$`.",
)
_UNRECOGNISED = Text(
    fr="{place} : la variante `{slug}` n'est pas reconnue (graine {seed}). Ajoutez un cas qui "
    "la distingue, ou retirez son texte.",
    en="{place}: the variant `{slug}` is not recognised (seed {seed}). Add a case that tells it "
    "apart, or remove its text.",
)
_UNEXPLAINED = Text(
    fr="{place} : l'erreur `{slug}` n'a pas d'explication. Ajoutez `fr=` ou `en=` à `@mistake`.",
    en="{place}: the mistake `{slug}` has no explanation. Add `en=` or `fr=` to `@mistake`.",
)
_UNDEFINED = Text(
    fr="{place} : la solution donne NaN, l'infini ou `None` (graine {seed}). Écartez ce cas.",
    en="{place}: the solution gives NaN, infinity or `None` (seed {seed}). Leave that case out.",
)
_FALSE_UNEXPLAINED = Text(
    fr="L'affirmation fausse `{letter}` a besoin d'un `@mistake` qui renvoie sa lettre.",
    en="The false statement `{letter}` needs a `@mistake` that returns its letter.",
)
_NOTHING_FALSE = Text(
    fr="Il faut au moins une affirmation vraie et une fausse.",
    en="At least one statement must be true, and one false.",
)


@dataclass(frozen=True)
class Audit:
    """One exercise's row: how many right and wrong programs were tried, and the holes found."""

    id: str
    right: int
    wrong: int
    holes: tuple[Text, ...]


def audit(
    assignment: Assignment, exercise: Exercise, reference: Reference, seeds: Iterable[int]
) -> Audit:
    holes = list(untranslated((exercise, reference), assignment.languages))
    if not isinstance(exercise, Written):
        for seed in seeds:
            try:
                with warnings.catch_warnings(action="ignore"):
                    found = list(_holes(exercise, reference, seed, assignment.languages))
            except UserError as error:
                found = [error.text]
            except Exception as error:
                found = [_crash(error, assignment)]
            holes += found
            # Without parameters there is nothing to draw, and one failing seed is enough.
            if found or not (isinstance(exercise, Function) and exercise.parameters):
                break
    return Audit(exercise.id, len(reference.solutions), len(reference.mistakes), tuple(holes))


def _holes(
    exercise: Function | Value | Choice,
    reference: Reference,
    seed: int,
    languages: Sequence[Language],
) -> Iterator[Text]:
    entry = draw_entry(exercise, reference, seed)
    if not all(_is_defined(o.value) for known in entry.accepted for o in known.outcomes):
        yield _UNDEFINED.fill(place=place_of(reference.solutions[0].function), seed=str(seed))
    if isinstance(exercise, Choice):
        yield from _choice_holes(exercise, entry)
    for program in (*reference.solutions, *reference.mistakes):
        result = _try(exercise, entry, program, seed)
        yield from untranslated((result.message, result.plots, result.tables), languages)
        for note in result.notes:
            if note.en == NO_PICTURE.en and isinstance(exercise, Function):
                yield slip(place_of(exercise.picture), note).text
        if program.text and "$" in program.text.fr + program.text.en:
            yield _MATHS.fill(place=place_of(program.function))
        if hole := _hole_in(program, result):
            message = verbatim(result.failure.message) if result.failure else result.message
            yield hole.fill(
                place=place_of(program.function),
                slug=program.slug,
                seed=str(seed),
                named=result.mistake or "null",
                message=message,
            )


def _try(
    exercise: Function | Value | Choice, entry: KeyEntry, program: Program[..., Any], seed: int
) -> ExerciseResult:
    random.seed(seed)
    np.random.seed(seed % 2**32)
    outcomes: Sequence[Outcome] = run_trusted(program, entry.cases)
    result = judge(exercise, entry, outcomes)
    if isinstance(exercise, Function) and any(m.slug == program.slug for m in exercise.misreadings):
        return try_misreadings(result, exercise, entry, partial(run_trusted, program))
    return result


def _hole_in(program: Program[..., Any], result: ExerciseResult) -> Text | None:
    if program.role == "solution":
        if result.status != "passed":
            return _RIGHT_FAILS
        return _UNRECOGNISED if program.text and program.text not in result.notes else None
    if result.status == "passed":
        return _WRONG_PASSES
    if result.mistake != program.slug:
        return _RAISES if result.failure else _MISNAMED
    return None if result.explanation else _UNEXPLAINED


def _choice_holes(exercise: Choice, entry: KeyEntry) -> Iterator[Text]:
    true = letters_of(entry.accepted[0].outcomes[0].value)
    if not true or not true < set(exercise.options):
        yield _NOTHING_FALSE
    explained = [letters_of(known.outcomes[0].value) for known in entry.mistakes]
    for letter in exercise.options:
        if letter not in true and {letter} not in explained:
            yield _FALSE_UNEXPLAINED.fill(letter=letter)


def _crash(error: Exception, assignment: Assignment) -> Text:
    files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
    folders = [f for f in assignment.folders if any(file.startswith(str(f)) for file in files)]
    return authors_error(error, (folders or assignment.folders)[-1]).text


def _is_defined(value: Any) -> bool:
    if (numbers := as_numbers(value)) is not None:
        return bool(np.isfinite(numbers).all())
    if isinstance(value, dict | list | tuple):
        return all(map(_is_defined, value.values() if isinstance(value, dict) else value))
    return value is not None
