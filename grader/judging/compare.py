"""Compare a student's value with an expected one. Values count, not types."""

import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.model.judges import Close
from grader.values.wire import Labelled

_DECIMAL = r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,3})?"
_TYPED_NUMBER = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?(%)?")


def parse_number(text: str) -> float | None:
    """A number as people type it: `0,25`, `1/4` or `25 %`."""
    compact = "".join(unicodedata.normalize("NFKC", text[:100]).lower().split())
    match = _TYPED_NUMBER.fullmatch(compact.replace("−", "-").replace("⁄", "/"))
    if not match:
        return None
    top, bottom = (float(part.replace(",", ".")) for part in (match[1], match[2] or "1"))
    return top / bottom / (100 if match[3] else 1) if bottom else None


def parse_typed(value: Any) -> Any:
    """Replace the strings that spell a number, alone or as a dict's values, by that number."""
    if isinstance(value, dict):
        return {key: parse_typed(item) for key, item in value.items()}
    if isinstance(value, list) and len(value) == 1:
        return parse_typed(value[0])
    number = parse_number(value) if isinstance(value, str) else None
    return value if number is None else number


def as_numbers(value: Any) -> NDArray[np.float64] | None:
    """The value as a float array without its axes of length one, if it is made of numbers."""
    if isinstance(value, dict):
        return None
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float).squeeze() if array.dtype.kind in "biuf" else None


def simplify(word: object) -> object:
    """Letter case, spaces and punctuation do not count in a word or a key."""
    return _simplified(word[:200]) if isinstance(word, str) else word


@lru_cache(maxsize=1024)
def _simplified(word: str) -> object:
    number = parse_number(word)
    if number is not None:
        return number
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", word).casefold()) or word.strip()


def by_key(value: Any) -> dict[object, Any] | None:
    if isinstance(value, Labelled):
        value = zip(value.labels, value.array.T, strict=True)
        return {simplify(k): v for k, v in value if isinstance(k, str | int | float)}
    return {simplify(k): v for k, v in value.items()} if isinstance(value, dict) else None


def right_keys(given: Any, expected: Mapping[Any, Any], judge: Close) -> list[Any]:
    parts = by_key(given) or {}
    return [
        key
        for key, value in expected.items()
        if simplify(key) in parts and matches(parts[simplify(key)], value, judge, key)
    ]


def matches(given: Any, expected: Any, judge: Close, key: Any = None) -> bool:
    if isinstance(expected, dict):
        return isinstance(given, Mapping) and len(right_keys(given, expected, judge)) == len(
            expected
        )
    if isinstance(expected, str):
        return isinstance(given, str) and simplify(given) == simplify(expected)
    within = judge.within.get(key, 0.0) if isinstance(judge.within, Mapping) else judge.within
    # The last term keeps a value that lies exactly on the tolerance inside it.
    if type(given) in (int, float) and type(expected) in (int, float) and math.isfinite(expected):
        return bool(abs(given - expected) <= within + judge.relative * abs(expected) + 1e-12)
    wanted = as_numbers(expected)
    if wanted is None:
        if not isinstance(expected, list | tuple):
            return given is None and expected is None
        return (
            isinstance(given, list | tuple)
            and len(given) == len(expected)
            and all(matches(g, e, judge, key) for g, e in zip(given, expected, strict=True))
        )
    numbers = as_numbers(given)
    # An expected NaN belongs to a known mistake: the reference never gives one.
    return (
        numbers is not None
        and numbers.shape == wanted.shape
        and np.allclose(numbers, wanted, judge.relative, within + 1e-12, equal_nan=True)
    )
