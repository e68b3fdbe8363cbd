"""Find a case's rows again in an array, whose columns may have been shifted and scaled.

It reads the numbers alone, so a student's own scaler or sampler is seen as a library's is.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from exercises.common.rows import Floats, Ints

# In standard deviations: well above the rounding of `float32`, and far below the gap between rows.
_SAME_ROW = 1e-3
# A column's extreme rows in a fold are among this many of its extreme rows in the whole case.
_EXTREMES = 50
_WITNESSES = 16
# Dividing by n or by n - 1 moves a standardised value by less than this.
_SAME_UNITS = 0.005


@dataclass(frozen=True, eq=False)
class Traced:
    """The array is `X[rows] * scale + shift`, but for the new rows, which `rows` gives as -1."""

    rows: Ints
    scale: Floats
    shift: Floats

    def has_units(
        self, scale: Floats | float, shift: Floats | float, X: Floats, within: float = _SAME_UNITS
    ) -> bool:
        ours, theirs = X * self.scale + self.shift, X * scale + shift
        return bool((np.abs(ours - theirs).mean(axis=0) <= within * ours.std(axis=0)).all())


def trace(array: Floats, X: Floats, like: Traced | None = None) -> Traced | None:
    """None if the array holds too few of the rows of `X`. The units of `like` are tried first."""
    if array.shape[1] != X.shape[1] or len(array) < _WITNESSES or not np.isfinite(array).all():
        return None
    for scale, shift in _likely_units(array, X, like):
        rows = _rows_of((array - shift) / scale, X)
        # Two rows fit any units, as do their copies.
        if len(set(rows.tolist()) - {-1}) >= _WITNESSES / 2:
            return Traced(rows, scale, shift)
    return None


def _likely_units(array: Floats, X: Floats, like: Traced | None) -> Iterator[tuple[Floats, Floats]]:
    if like:
        yield like.scale, like.shift
    yield np.ones(X.shape[1]), np.zeros(X.shape[1])
    for column, original in zip(array.T, X.T, strict=True):
        if np.ptp(column) > 0:
            low, high = _extreme_rows(column, original)
            scale = (array[column.argmax()] - array[column.argmin()]) / (X[high] - X[low])
            if (scale > 0).all():
                yield scale, array[column.argmin()] - X[low] * scale


def _extreme_rows(column: Floats, original: Floats) -> tuple[int, int]:
    """The two rows that, taken as the column's ends, put its other values on original ones."""
    order = original.argsort()
    values = original[order]
    witnesses = column[np.linspace(0, len(column) - 1, _WITNESSES).astype(int)]
    shares = (witnesses - column.min()) / np.ptp(column)
    lows, highs = values[:_EXTREMES, None, None], values[None, -_EXTREMES:, None]
    guesses = lows + shares * (highs - lows)
    hits = np.abs(values[_nearest(values, guesses)] - guesses) < _SAME_ROW / 50 * original.std()
    low, high = np.unravel_index(hits.sum(axis=2).argmax(), hits.shape[:2])
    return int(order[low]), int(order[high - _EXTREMES])


def _nearest(values: Floats, wanted: Floats) -> Ints:
    """Positions in `values`, which is sorted."""
    return np.searchsorted((values[1:] + values[:-1]) / 2, wanted)


def _rows_of(array: Floats, X: Floats) -> Ints:
    rows = np.full(len(array), -1)
    # Two rows may be within rounding of each other in one column, and hardly in two.
    for column in (0, 1):
        order = X[:, column].argsort()
        found = order[_nearest(X[order, column], array[:, column])]
        is_same = (np.abs(array - X[found]) < _SAME_ROW * X.std(axis=0)).all(axis=1)
        rows[is_same] = found[is_same]
    return rows
