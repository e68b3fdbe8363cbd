"""Compare a student's value with an expected one, under an exercise's `Close`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.model.judges import Close
from grader.values import comparison
from grader.values.comparing import Comparison


def comparison_of(judge: Close, typed: bool = False) -> Comparison:
    """`typed` is for what a person typed, whose words and keys are read leniently."""
    return comparison(
        judge.within, judge.relative, ordered=judge.ordered, index=judge.index, typed=typed
    )


def matches(given: Any, expected: Any, judge: Close) -> bool:
    return comparison_of(judge).differ(given, expected) is None


def as_numbers(value: Any) -> NDArray[np.float64] | None:
    """The value as a float array without its axes of length one, if it is made of numbers."""
    if isinstance(value, dict):
        return None
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float).squeeze() if array.dtype.kind in "biuf" else None


def is_in_percent(given: Any, expected: Any, how: Comparison) -> bool:
    numbers = as_numbers(given)
    return numbers is not None and how.differ(numbers / 100, expected) is None
