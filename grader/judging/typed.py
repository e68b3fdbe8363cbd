"""Judge a typed number, word or dict, without giving the answer away."""

from dataclasses import replace
from functools import reduce
from itertools import islice
from math import isfinite
from typing import Any

from grader.judging.close import PERCENT
from grader.judging.compare import as_numbers, comparison_of, is_in_percent
from grader.judging.differences import explain
from grader.judging.display import show_value
from grader.judging.verdicts import faulted, passed
from grader.model.exercises import Value
from grader.model.figures import Table
from grader.model.judges import Fault
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult
from grader.text import Text, joined, labelled
from grader.values.comparing import Comparison
from grader.values.grids import grid_of
from grader.values.kinds.mappings import pairs_of, parts_by_key
from grader.values.labelled import Labelled
from grader.values.words import parse_number

_MOST_KEYS = 8
_LONGEST_KEY = 80

DECIMAL_COMMA = Text(
    fr="En Python, la virgule sépare deux valeurs : `0,12` est le couple `(0, 12)`. Écrivez "
    "les décimales avec un point, comme dans `0.12`.",
    en="In Python a comma separates two values: `0,12` is the pair `(0, 12)`. Write decimals "
    "with a point, as in `0.12`.",
)
_WRONG = Text(fr="`{given}` n'est pas la bonne réponse.", en="`{given}` is not the right answer.")
_NOT_EXPECTED = Text(
    fr="`{name}` ne donne pas le résultat attendu.",
    en="`{name}` does not give the expected result.",
)
_NOT_A_NUMBER = Text(fr="On attend un nombre, pas `{given}`.", en="`{given}` is not a number.")
_NOT_A_DICT = Text(
    fr="On attend un dictionnaire avec les clés `{keys}`, pas `{given}`.",
    en="A dict with the keys `{keys}` is wanted, not `{given}`.",
)
_WRONG_KEYS = Text(fr="Valeur fausse pour `{keys}`.", en="Wrong value for `{keys}`.")
_MISSING_KEYS = Text(fr="Clé absente : `{keys}`.", en="Missing key: `{keys}`.")
_EXTRA_KEYS = Text(fr="Clé en trop : `{keys}`.", en="Extra key: `{keys}`.")
_ROUNDED = Text(
    fr="La valeur est proche mais trop arrondie : donnez quatre décimales, ou le calcul lui-même.",
    en="The value is near but rounded too far: give four decimals, or the calculation itself.",
)


def judge_typed(exercise: Value, entry: KeyEntry, value: Any) -> ExerciseResult:
    # What a `drive` returns was computed, so nothing in it is a way of typing.
    judge, how = exercise.judge, comparison_of(exercise.judge, typed=not exercise.drive)
    expected = entry.accepted[0].outcomes[0].value
    is_spelled = judge.read or (not _is_several(expected) and how.differ(value, expected))
    given = _parsed(value) if how.typed and is_spelled else value
    try:
        given = judge.read((), given) if judge.read else given
    except Fault as fault:
        return faulted(exercise, entry, fault)
    for accepted in entry.accepted:
        if not how.differ(given, accepted.outcomes[0].value):
            return passed(exercise, accepted.text)

    known = [(m.slug, m.outcomes[0].value) for m in entry.mistakes if m.outcomes]
    has_parts = isinstance(expected, dict) and (len(expected) > 1 or not exercise.drive)
    if has_parts and replace(how, ordered=False).differ(given, expected):
        return _judge_dict(exercise, entry, given, known, show_value(value), how)
    named = _only({slug for slug, wrong in known if not how.differ(given, wrong)})
    is_long = show_value(value).startswith(("<array", "<Series", "<DataFrame"))
    if isinstance(expected, Labelled | dict | set | frozenset) or exercise.drive or is_long:
        return _judge_computed(exercise, entry, given, named, how)
    is_number = isinstance(expected, int | float) and as_numbers(given) is None
    message = (_NOT_A_NUMBER if is_number else _WRONG).fill(given=show_value(value))
    return _with_form(faulted(exercise, entry, Fault(message, named)), given, expected, how)


def _is_several(expected: Any) -> bool:
    return isinstance(expected, set | frozenset | Labelled)


def _parsed(value: Any) -> Any:
    """Replace the strings that spell a number, alone or as a dict's values, by that number."""
    if isinstance(value, dict):
        return {key: _parsed(item) for key, item in value.items()}
    pairs = pairs_of(value) if isinstance(value, Labelled) else None
    if pairs and any(isinstance(item, str) and parse_number(item) is not None for _, item in pairs):
        return _parsed(dict(pairs)) if len(dict(pairs)) == len(pairs) else value
    if isinstance(value, list | set) and len(value) == 1:
        return _parsed(next(iter(value)))
    number = parse_number(value) if isinstance(value, str) else None
    return value if number is None else number


def _judge_computed(
    exercise: Value, entry: KeyEntry, given: Any, named: str | None, how: Comparison
) -> ExerciseResult:
    """A table, or what a `drive` made of an object: say where it is wrong, and show no more."""
    difference = how.differ(given, entry.accepted[0].outcomes[0].value)
    message = _NOT_EXPECTED.fill(name=exercise.id)
    if difference and (where := explain(difference, how, secret=True)):
        message = joined(message, where)
    result = faulted(exercise, entry, Fault(message, named))
    if not (difference and isinstance(difference.given, Labelled)):
        return result
    grid = grid_of(difference.given, difference.rows[0], difference.columns[0])
    table = Table(labelled(exercise.id, grid.summary), tuple(map(tuple, grid.rows)))
    return replace(result, tables=(table,))


def _right_keys(given: Any, expected: dict[Any, Any], how: Comparison) -> list[Any]:
    parts = parts_by_key(given, expected, how.typed) or {}
    return [
        k for k, item in expected.items() if k in parts and not how.at(k).differ(parts[k], item)
    ]


def _judge_dict(
    exercise: Value,
    entry: KeyEntry,
    given: Any,
    known: list[tuple[str, Any]],
    shown: str,
    how: Comparison,
) -> ExerciseResult:
    expected = entry.accepted[0].outcomes[0].value
    parts = parts_by_key(given, expected, how.typed)
    if parts is None:
        fault = Fault(_NOT_A_DICT.fill(keys=_listed(expected), given=shown))
        return faulted(exercise, entry, fault)
    right = _right_keys(given, expected, how)
    absent = [key for key in expected if key not in parts]
    wrong = [key for key in expected if key not in right and key not in absent]
    extra = [key for key in parts if key not in expected]
    faults = [(_WRONG_KEYS, wrong), (_MISSING_KEYS, absent), (_EXTRA_KEYS, extra)]
    lines = [text.fill(keys=_listed(keys)) for text, keys in faults if keys]
    if not lines:
        return _judge_computed(exercise, entry, given, None, how)
    message = reduce(joined, lines)

    # A mistake is named when the student has it in every part that it spoils.
    explained: dict[str, set[Any]] = {}
    for slug, value in known:
        spoiled = set(expected) - set(_right_keys(value, expected, how))
        shared = _right_keys(given, value, how) if isinstance(value, dict) else []
        if spoiled and spoiled <= set(shared) - set(right):
            explained[slug] = spoiled
    best = max(explained.values(), key=len, default=None)
    named = _only({slug for slug, keys in explained.items() if keys == best})
    named = named or _only({slug for slug, value in known if not how.differ(given, value)})
    credit = len(right) / (len(expected) + len(extra))
    result = faulted(exercise, entry, Fault(message, named, credit=credit))
    for key in wrong:
        result = _with_form(result, parts[key], expected[key], how.at(key))
    return result


def _with_form(
    result: ExerciseResult, given: Any, expected: Any, how: Comparison
) -> ExerciseResult:
    """Where no mistake is named yet, name a fault in how the number is written."""
    if result.mistake or not how.typed or not isinstance(expected, int | float):
        return result
    if isinstance(given, tuple) and [type(part) for part in given] == [int, int]:
        return replace(result, mistake="decimal-comma", explanation=DECIMAL_COMMA)
    if expected and is_in_percent(given, expected, how):
        return replace(result, mistake="percent", explanation=PERCENT)
    has_decimals = isinstance(given, float) and isinstance(expected, float) and isfinite(expected)
    if has_decimals and given in (round(expected, 2), int(expected * 100) / 100):
        return replace(result, mistake="rounded-too-far", explanation=_ROUNDED)
    return result


def _only(slugs: set[str]) -> str | None:
    return slugs.pop() if len(slugs) == 1 else None


def _listed(keys: Any) -> str:
    shown = [str(key)[:_LONGEST_KEY] for key in islice(keys, _MOST_KEYS)]
    return ", ".join([*shown, "…"] if len(keys) > _MOST_KEYS else shown)
