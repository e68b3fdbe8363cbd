"""Run an exercise's right and wrong programs through its judge, and list the holes."""

import math
import traceback
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from grader.assignment import beside_course_files
from grader.assignment.importing import authors_error
from grader.assignment.slips import place_of, slip
from grader.errors import UserError
from grader.judging import assess
from grader.judging.choice import letters_of
from grader.judging.invariances import broken_invariance
from grader.judging.verdicts import NO_PICTURE
from grader.key.drawing import draw_entry, variables_of
from grader.model.exercises import Assignment, Choice, Exercise, Function, Value, Written
from grader.model.judges import Rules
from grader.model.key import KeyEntry
from grader.model.reference import Program, Reference
from grader.model.results import ExerciseResult
from grader.running.callees import LocalCallee
from grader.text import Language, Text, verbatim
from grader.validation.calling import calling_holes
from grader.validation.cautions import lenient_judge_warnings, replay_warning
from grader.validation.languages import untranslated

_RIGHT_FAILS = Text(
    fr="{place} : la solution `{slug}` est refusée (graine {seed}) : {message}",
    en="{place}: the solution `{slug}` does not pass (seed {seed}): {message}",
)
_NOT_INVARIANT = Text(
    fr="{place} : la solution `{slug}` enfreint l'invariance n° {number} (graine {seed}), dont le "
    "texte serait donc une fausse cause.",
    en="{place}: the solution `{slug}` breaks invariance no. {number} (seed {seed}), whose text "
    "would thus be a false cause.",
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
_NOT_NAMED_BY_RULES = Text(
    fr="{place} : l'erreur `{slug}` échoue, mais {diagnosis} (graine {seed}). {message} Des "
    "`Rules` ne comparent pas les résultats : un cas de plus ne la nommera pas. {advice}",
    en="{place}: the mistake `{slug}` fails, but {diagnosis} (seed {seed}). {message} `Rules` do "
    "not compare results, so one more case will not name it. {advice}",
)
_NO_NAME = Text(fr="aucune règle ne la nomme", en="no rule names it")
_OTHER_NAME = Text(fr="sous le nom `{named}`", en="under the name `{named}`")
_NAME_IT = Text(
    fr='Donnez `mistake="{slug}"` à la `Fault` qui la voit, ou placez avant elle une règle qui la '
    "distingue.",
    en='Give `mistake="{slug}"` to the `Fault` that sees it, or put before it a rule that tells it '
    "apart.",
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
    fr="{place} : la solution ne donne que NaN, l'infini ou `None` (graine {seed}). Manque-t-il un "
    "`return` ? Ce qui est affiché, tracé ou modifié sur place se lit avec `drive=`.",
    en="{place}: the solution gives only NaN, infinity or `None` (seed {seed}). Is a `return` "
    "missing? What is printed, drawn or changed in place is read with `drive=`.",
)
_DRIVE_UNDEFINED = Text(
    fr="{place} : avec la solution, ce `drive` ne donne que NaN, l'infini ou `None` (graine "
    "{seed}). Il doit renvoyer les valeurs à juger.",
    en="{place}: with the solution, this `drive` gives only NaN, infinity or `None` (seed {seed}). "
    "It must return the values to judge.",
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
    warnings: tuple[Text, ...] = ()


def audit(
    assignment: Assignment, exercise: Exercise, reference: Reference, seeds: Sequence[int]
) -> Audit:
    holes = list(untranslated((exercise, reference), assignment.languages))
    cautions: list[Text] = []
    if not isinstance(exercise, Written):
        try:
            with warnings.catch_warnings(action="ignore"), beside_course_files(assignment):
                found, cautions = _on_seeds(exercise, reference, seeds, assignment.languages)
            holes += found
        except UserError as error:
            holes.append(error.text)
        except Exception as error:
            holes.append(_crash(error, assignment))
    counts = len(reference.solutions), len(reference.mistakes)
    return Audit(exercise.id, *counts, tuple(holes), tuple(cautions))


def _on_seeds(
    exercise: Function | Value | Choice,
    reference: Reference,
    seeds: Sequence[int],
    languages: Sequence[Language],
) -> tuple[list[Text], list[Text]]:
    """The holes of the first seed that has any, and the warnings."""
    if holes := list(calling_holes(exercise, reference)):
        return holes, []
    entry_of = lru_cache(maxsize=2)(partial(draw_entry, exercise, reference))
    cautions = list(lenient_judge_warnings(exercise, reference, entry_of(seeds[0])))
    replayed = None
    for seed in seeds:
        entry = entry_of(seed)
        holes = list(_holes(exercise, reference, entry, seed, languages))
        # Without arguments there is nothing to draw again.
        if holes or not (isinstance(exercise, Function) and any(entry.cases)):
            return holes, cautions
        if not replayed and (seed == seeds[0] or seed != seeds[-1]):
            right = callee_of(exercise, entry, reference.solutions[0], seed).call(entry.cases)
            if replayed := replay_warning(exercise, right.outcomes, seed, entry_of(seed + 1)):
                cautions.append(replayed)
    return [], cautions


def _holes(
    exercise: Function | Value | Choice,
    reference: Reference,
    entry: KeyEntry,
    seed: int,
    languages: Sequence[Language],
) -> Iterator[Text]:
    if any(k.outcomes and all(_is_undefined(o.value) for o in k.outcomes) for k in entry.accepted):
        drive = None if isinstance(exercise, Choice) else exercise.drive
        place = place_of(drive or reference.solutions[0].function)
        yield (_DRIVE_UNDEFINED if drive else _UNDEFINED).fill(place=place, seed=str(seed))
    if isinstance(exercise, Choice):
        yield from _choice_holes(exercise, entry)
    if isinstance(exercise, Function):
        yield from _false_invariances(exercise, reference, entry, seed)
    for program in (*reference.solutions, *reference.mistakes):
        result = _try(exercise, entry, program, seed)
        yield from untranslated((result.message, result.plots, result.tables), languages)
        for note in result.notes:
            if note.en == NO_PICTURE.en and isinstance(exercise, Function):
                yield slip(place_of(exercise.picture), note).text
        if program.text and "$" in program.text.fr + program.text.en:
            yield _MATHS.fill(place=place_of(program.function))
        if hole := _hole_in(program, result, exercise):
            message = verbatim(result.failure.message) if result.failure else result.message
            yield hole.fill(
                place=place_of(program.function),
                slug=program.slug,
                seed=str(seed),
                named=result.mistake or "null",
                message=message,
            )


def _false_invariances(
    exercise: Function, reference: Reference, entry: KeyEntry, seed: int
) -> Iterator[Text]:
    for program in reference.solutions:
        if broken := broken_invariance(exercise, entry, callee_of(exercise, entry, program, seed)):
            number = exercise.invariances.index(broken) + 1
            yield _NOT_INVARIANT.fill(
                place=place_of(program.function), slug=program.slug, number=number, seed=str(seed)
            )


def callee_of(
    exercise: Function | Value | Choice, entry: KeyEntry, program: Program[..., Any], seed: int
) -> LocalCallee:
    if isinstance(exercise, Value):
        variables = variables_of(exercise, program)
        answer = variables[exercise.id]
    else:
        variables, answer = {}, program.function if isinstance(exercise, Function) else program()
    return LocalCallee(
        exercise=exercise, entry=entry, seed=seed, answer=answer, namespace=variables
    )


def _try(
    exercise: Function | Value | Choice, entry: KeyEntry, program: Program[..., Any], seed: int
) -> ExerciseResult:
    if isinstance(exercise, Function):
        # A student's code is searched for a misreading's clue. Here its slug is the clue.
        own = [misreading for misreading in exercise.misreadings if misreading.slug == program.slug]
        exercise = replace(exercise, misreadings=own)
    return assess(exercise, entry, callee_of(exercise, entry, program, seed))


def _hole_in(
    program: Program[..., Any], result: ExerciseResult, exercise: Function | Value | Choice
) -> Text | None:
    if program.role == "solution":
        if result.status != "passed":
            return _RIGHT_FAILS
        return _UNRECOGNISED if program.text and program.text not in result.notes else None
    if result.status == "passed":
        return _WRONG_PASSES
    # A rule may offer several causes. Expected values that do so need a case more.
    judge = exercise.judge if isinstance(exercise, Function) else None
    rules = judge if isinstance(judge, Rules) else None
    if result.mistake != program.slug and not (rules and program.slug in result.possible):
        if result.failure:
            return _RAISES
        if not rules:
            return _MISNAMED
        named = result.mistake or ", ".join(result.possible)
        return _NOT_NAMED_BY_RULES.fill(
            diagnosis=_OTHER_NAME.fill(named=named) if named else _NO_NAME,
            advice=rules.advice or _NAME_IT.fill(slug=program.slug),
        )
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


def _is_undefined(value: Any) -> bool:
    return value is None or (isinstance(value, float) and not math.isfinite(value))
