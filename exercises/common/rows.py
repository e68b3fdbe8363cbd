"""Read the `(X_res, y_res)` that a sampler returns, and find its rows in the input."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from exercises.common.labels import numbers_in, to_zero_one
from grader.author import Fault, Text

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]

_RELATIVE = 2 * float(np.finfo(np.float32).eps)
# Rounding to six decimals is let through, also where float32 is finer than that.
_ABSOLUTE = 6e-7

_NOT_A_PAIR = Text(
    fr="On attend le couple `(X_res, y_res)` : un tableau de lignes, puis leurs étiquettes.",
    en="The pair `(X_res, y_res)` is wanted: an array of rows, then their labels.",
)
_SWAPPED = Text(
    fr="Votre fonction renvoie `(y_res, X_res)`, alors qu'on attend `(X_res, y_res)`.",
    en="Your function returns `(y_res, X_res)`, where `(X_res, y_res)` is wanted.",
)
_WRONG_SHAPE = Text(
    fr="`X_res` doit être un tableau de nombres à {columns} colonnes, comme `X`, et `y_res` un "
    "vecteur d'étiquettes.",
    en="`X_res` must be an array of numbers with {columns} columns, like `X`, and `y_res` a "
    "vector of labels.",
)
_LENGTHS = Text(
    fr="`X_res` a {rows} lignes, mais `y_res` a {labels} étiquettes.",
    en="`X_res` has {rows} rows, but `y_res` has {labels} labels.",
)
_NOT_FINITE = Text(
    fr="`X_res` contient NaN ou une valeur infinie.", en="`X_res` holds NaN or an infinite value."
)
_NOT_BINARY = Text(
    fr="Une étiquette vaut 0 ou 1, et `y_res` contient {given}.",
    en="A label is 0 or 1, and `y_res` holds {given}.",
)


@dataclass(frozen=True, eq=False)
class Resampled:
    """A sampler's result. `source` gives each row's index in the input, or -1 for a new row."""

    X: Floats
    y: Ints
    source: Ints

    def copies(self, count: int) -> Ints:
        """How many times each of the input's `count` rows appears."""
        return np.bincount(self.source[self.source >= 0], minlength=count)

    def relabelled(self, y: Ints) -> Mask:
        """The rows that come from the input, where they had another label."""
        return np.asarray((self.source >= 0) & (self.y != y[self.source]))


def read_resampled(case: tuple[Any, ...], value: Any) -> Resampled:
    """The `read` of a sampler whose first argument is `X`.

    It names `labels-not-returned`, `outputs-swapped`, `labels-not-resampled`,
    `label-column-left` and `minus-one-labels`.
    """
    X = case[0]
    columns = X.shape[1]
    is_pair = isinstance(value, list | tuple) and len(value) == 2
    if not is_pair:
        alone = numbers_in(value)
        rows_alone = alone is not None and alone.shape[1:] == (columns,)
        raise Fault(_NOT_A_PAIR, "labels-not-returned" if rows_alone else None, mend=_with_labels)
    rows, labels = map(numbers_in, value)
    if rows is None or labels is None:
        raise Fault(_WRONG_SHAPE.fill(columns=columns))
    if labels.shape[1:] == (columns,) and rows.size == len(labels):
        raise Fault(_SWAPPED, "outputs-swapped", mend=lambda _, pair: pair[::-1])
    if not rows.size and not labels.size:
        rows, labels = np.empty((0, columns)), np.empty(0)
    if rows.shape == (labels.size, columns + 1) and np.array_equal(rows[:, -1], labels.ravel()):
        message = _WRONG_SHAPE.fill(columns=columns)
        raise Fault(message, "label-column-left", mend=_without_last_column)
    if rows.shape[1:] != (columns,) or labels.squeeze().ndim > 1:
        raise Fault(_WRONG_SHAPE.fill(columns=columns))
    labels = labels.ravel()
    if len(rows) != len(labels):
        slug = "labels-not-resampled" if len(labels) == len(X) else None
        message = _LENGTHS.fill(rows=len(rows), labels=len(labels))
        raise Fault(message, slug, inferred=True, mend=_with_new_labels)
    if not np.isfinite(rows).all():
        raise Fault(_NOT_FINITE)
    strays = labels[(labels != 0) & (labels != 1)]
    if len(strays):
        slug = "minus-one-labels" if (np.abs(labels) == 1).all() else None
        message = _NOT_BINARY.fill(given=strays[0])
        raise Fault(message, slug, mend=lambda _, pair: (pair[0], to_zero_one(pair[1])))
    return Resampled(rows, labels.astype(np.int64), find_rows(rows, X))


def _with_labels(case: tuple[Any, ...], value: Any) -> tuple[Floats, Ints]:
    """These rows with the labels that go with them: 1 for a row that the input lacks."""
    X, y = case[:2]
    rows = np.asarray(value, dtype=float)
    source = find_rows(rows, X)
    return rows, np.where(source >= 0, y[source], 1)


def _without_last_column(_: tuple[Any, ...], pair: Any) -> tuple[Floats, Any]:
    return np.asarray(pair[0], dtype=float)[:, :-1], pair[1]


def _with_new_labels(case: tuple[Any, ...], pair: Any) -> tuple[Floats, Ints]:
    return _with_labels(case, pair[0])


def find_rows(rows: Floats, X: Floats) -> Ints:
    """Each row's index in `X`, to float32 precision, or -1. The rows of `X` are distinct."""
    if 0 < len(X) <= len(rows) and np.array_equal(rows[: len(X)], X):
        # As most over-samplers return them, which spares the search for these.
        return np.concatenate([np.arange(len(X)), _search(rows[len(X) :], X)])
    return _search(rows, X)


def _search(rows: Floats, X: Floats) -> Ints:
    # Sorting along one slanted direction leaves a row about one candidate to be compared with.
    direction = np.sqrt(np.arange(2.0, X.shape[1] + 2))
    slack = _RELATIVE * np.abs(X) + _ABSOLUTE
    reach = (slack @ direction).max()
    keys, wanted = X @ direction, rows @ direction
    order = keys.argsort()
    first = keys[order].searchsorted(wanted - reach)
    stop = keys[order].searchsorted(wanted + reach, side="right")
    source = np.full(len(rows), -1)
    for offset in range((stop - first).max(initial=0)):
        open_rows = np.flatnonzero((first + offset < stop) & (source < 0))
        candidates = order[first[open_rows] + offset]
        same = (np.abs(rows[open_rows] - X[candidates]) <= slack[candidates]).all(axis=1)
        source[open_rows[same]] = candidates[same]
    return source


def distances(X: Floats) -> Floats:
    """Between all rows. The diagonal is infinite, as a point is never its own neighbour."""
    squares = sum((column[:, None] - column) ** 2 for column in X.T)
    result: Floats = np.sqrt(squares)
    np.fill_diagonal(result, np.inf)
    return result
