"""Read vectors of labels, and recognise code written for the sheet's labels, -1 and 1."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import Fault, Misreading, Text

# Other labels are a slip of format.
_HALF = 0.5

WRITTEN_FOR_MINUS_ONE = Text(
    fr="Votre code serait juste avec les étiquettes -1 et 1 du TD. Ici, comme dans scikit-learn, "
    "la classe majoritaire porte l'étiquette 0 : aucun exemple n'est étiqueté -1.",
    en="Your code would be right with the sheet's labels, -1 and 1. Here, as in scikit-learn, "
    "the majority class has the label 0: no example is labelled -1.",
)
_NOT_A_VECTOR = Text(
    fr="On attend un vecteur de {count} étiquettes, 0 ou 1, une par exemple.",
    en="A vector of {count} labels is wanted, 0 or 1, one for each example.",
)
_WRONG_LENGTH = Text(
    fr="On attend {count} étiquettes, une par exemple, et votre fonction en renvoie {given}.",
    en="{count} labels are wanted, one for each example, and your function returns {given}.",
)
_MINUS_ONE = Text(
    fr="Vos étiquettes valent -1 et 1, alors qu'on attend 0 et 1.",
    en="Your labels are -1 and 1, where 0 and 1 are wanted.",
)
_NOT_BINARY = Text(
    fr="Une étiquette vaut 0 ou 1, et votre résultat contient {given}.",
    en="A label is 0 or 1, and your result holds {given}.",
)


def numbers_in(value: Any) -> NDArray[np.float64] | None:
    """Any returned value as a float array, or None if it is not made of numbers."""
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


def read_labels(value: Any, count: int) -> NDArray[np.int64]:
    """`count` labels 0 or 1, from a list, a row or a column of bools, ints or floats.

    Its faults name `minus-one-labels` and `scores-not-labels`, which `reference/` should explain.
    """
    numbers = numbers_in(value)
    if numbers is None or numbers.squeeze().ndim > 1:
        raise Fault(_NOT_A_VECTOR.fill(count=count))
    labels = numbers.ravel()
    if len(labels) != count:
        raise Fault(_WRONG_LENGTH.fill(count=count, given=len(labels)))
    strays = labels[(labels != 0) & (labels != 1)]
    if not len(strays):
        return labels.astype(np.int64)
    if (np.abs(labels) == 1).all():
        raise Fault(_MINUS_ONE, "minus-one-labels", mend=lambda _, signs: to_zero_one(signs))
    are_scores = np.isfinite(strays).all() and (strays % 1 != 0).any()
    raise Fault(_NOT_BINARY.fill(given=strays[0]), "scores-not-labels" if are_scores else None)


def minus_one_labels(*positions: int, after: Callable[[Any], Any] = lambda v: v) -> Misreading:
    """For a function whose arguments at these positions are vectors of labels."""

    def before(case: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(2 * arg - 1 if i in positions else arg for i, arg in enumerate(case))

    clue = r"-\s*1\b|<\s*0\b|\bsign\b"
    return Misreading("minus-one-labels", WRITTEN_FOR_MINUS_ONE, before, after, clue, _HALF)


def to_zero_one(labels: Any) -> NDArray[np.float64]:
    numbers = np.asarray(labels, dtype=float)
    return np.where(numbers == -1, 0.0, numbers)


def _resampled_to_zero_one(resampled: Any) -> tuple[Any, NDArray[np.float64]]:
    rows, labels = resampled
    return rows, to_zero_one(labels)


# For `sampler(X, y, ...)`, which returns `(X_res, y_res)`.
SAMPLER_MINUS_ONE = minus_one_labels(1, after=_resampled_to_zero_one)
