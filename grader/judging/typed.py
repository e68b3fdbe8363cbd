"""Judge a typed number, word or dict, without giving the answer away."""

from dataclasses import replace
from typing import Any

from grader.judging.close import PERCENT, is_in_percent
from grader.judging.compare import as_numbers, by_key, matches, parse_typed, right_keys, simplify
from grader.judging.display import show_value
from grader.judging.verdicts import faulted, passed
from grader.model.exercises import Value
from grader.model.judges import Close, Fault
from grader.model.key import KeyEntry
from grader.model.results import ExerciseResult
from grader.text import Text, joined

DECIMAL_COMMA = Text(
    fr="En Python, la virgule sépare deux valeurs : `0,12` est le couple `(0, 12)`. Écrivez "
    "les décimales avec un point, comme dans `0.12`.",
    en="In Python a comma separates two values: `0,12` is the pair `(0, 12)`. Write decimals "
    "with a point, as in `0.12`.",
)
_WRONG = Text(fr="`{given}` n'est pas la bonne réponse.", en="`{given}` is not the right answer.")
_NOT_A_NUMBER = Text(fr="On attend un nombre, pas `{given}`.", en="`{given}` is not a number.")
_NOT_A_DICT = Text(
    fr="On attend un dictionnaire avec les clés `{keys}`, pas `{given}`.",
    en="A dict with the keys `{keys}` is wanted, not `{given}`.",
)
_WRONG_KEYS = Text(fr="Valeur fausse pour `{keys}`.", en="Wrong value for `{keys}`.")
_MISSING_KEYS = Text(fr="Clé absente : `{keys}`.", en="Missing key: `{keys}`.")
_ROUNDED = Text(
    fr="La valeur est proche mais trop arrondie : donnez quatre décimales, ou le calcul lui-même.",
    en="The value is near but rounded too far: give four decimals, or the calculation itself.",
)


def judge_typed(exercise: Value, entry: KeyEntry, value: Any) -> ExerciseResult:
    judge, given = exercise.judge, parse_typed(value)
    try:
        given = judge.read((), given) if judge.read else given
    except Fault as fault:
        return faulted(exercise, entry, fault)
    for accepted in entry.accepted:
        if matches(given, accepted.outcomes[0].value, judge):
            return passed(exercise, accepted.text)

    expected, shown = entry.accepted[0].outcomes[0].value, show_value(value)
    known = [(m.slug, m.outcomes[0].value) for m in entry.mistakes if m.outcomes]
    if isinstance(expected, dict):
        return _judge_dict(exercise, entry, given, known, shown)
    is_number = as_numbers(expected) is not None and as_numbers(given) is None
    fault_found = Fault((_NOT_A_NUMBER if is_number else _WRONG).fill(given=shown))
    fault_found.mistake = _only({slug for slug, wrong in known if matches(given, wrong, judge)})
    return _with_form(faulted(exercise, entry, fault_found), given, expected, judge)


def _judge_dict(
    exercise: Value, entry: KeyEntry, given: Any, known: list[tuple[str, Any]], shown: str
) -> ExerciseResult:
    judge, expected, parts = exercise.judge, entry.accepted[0].outcomes[0].value, by_key(given)
    if parts is None:
        fault = Fault(_NOT_A_DICT.fill(keys=_listed(expected), given=shown))
        return faulted(exercise, entry, fault)
    right = right_keys(given, expected, judge)
    absent = [key for key in expected if simplify(key) not in parts]
    wrong = [key for key in expected if key not in right and key not in absent]
    lines = [
        t.fill(keys=_listed(k)) for t, k in [(_WRONG_KEYS, wrong), (_MISSING_KEYS, absent)] if k
    ]
    message = joined(*lines) if lines[1:] else lines[0]

    # A mistake is named when the student has it in every part that it spoils.
    explained: dict[str, set[Any]] = {}
    for slug, value in known:
        spoiled = set(expected) - set(right_keys(value, expected, judge))
        if spoiled and spoiled <= set(right_keys(given, value, judge)) - set(right):
            explained[slug] = spoiled
    best = max(explained.values(), key=len, default=None)
    named = _only({slug for slug, keys in explained.items() if keys == best})
    result = faulted(exercise, entry, Fault(message, named, credit=len(right) / len(expected)))
    for key in wrong:
        result = _with_form(result, parts[simplify(key)], expected[key], judge, key)
    return result


def _with_form(
    result: ExerciseResult, given: Any, expected: Any, judge: Close, key: Any = None
) -> ExerciseResult:
    """Where no mistake is named yet, name a fault in how the number is written."""
    if result.mistake or not isinstance(expected, int | float):
        return result
    if isinstance(given, tuple) and [type(part) for part in given] == [int, int]:
        return replace(result, mistake="decimal-comma", explanation=DECIMAL_COMMA)
    if expected and is_in_percent(given, expected, judge, key):
        return replace(result, mistake="percent", explanation=PERCENT)
    if isinstance(given, float) and given in (round(expected, 2), int(expected * 100) / 100):
        return replace(result, mistake="rounded-too-far", explanation=_ROUNDED)
    return result


def _only(slugs: set[str]) -> str | None:
    return slugs.pop() if len(slugs) == 1 else None


def _listed(keys: Any) -> str:
    return ", ".join(map(str, keys))
