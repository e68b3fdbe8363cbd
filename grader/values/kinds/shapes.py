"""See what a student gave as items or as numbers, whatever holds them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.values.labelled import as_table, items_of
from grader.values.standins import pandas_names

_LETTERS: dict[type, str] = {bool: "b", int: "i", float: "f", complex: "c"}


def as_items(value: Any) -> list[Any] | None:
    """The items of anything that has an order: for a frame, its rows."""
    if isinstance(value, list | tuple):
        return list(value)
    if (table := as_table(value)) is not None:
        return items_of(table.grid)
    if isinstance(value, range) or not pandas_names(type(value)).isdisjoint(
        {"Index", "ExtensionArray"}
    ):
        return list(value)
    if isinstance(value, set | frozenset) and len(value) <= 1:
        return list(value)
    return items_of(value) if isinstance(value, np.ndarray) and value.ndim else None


def has_axes(value: Any) -> bool:
    """Whether an array or a table shapes it. Libraries add axes of length one unasked.

    A plain list has the brackets that its author chose: `[[1, 2]]` is not `[1, 2]`.
    """
    while isinstance(value, list | tuple) and value:
        value = value[0]
    return isinstance(value, np.ndarray) or as_table(value) is not None


def alone(value: Any, typed: bool) -> Any:
    """The one value in `np.array([[x]])`, or in a typed `[x]`. Anything else is left as it is."""
    if (isinstance(value, np.ndarray) and value.size > 1) or not (typed or has_axes(value)):
        return value
    while (items := as_items(value)) is not None and len(items) == 1:
        value = items[0]
    return value.item() if isinstance(value, np.ndarray) and not value.ndim else value


def as_grid(value: Any) -> NDArray[Any] | None:
    """An array of the numbers, or None. Where floats would blur integers, it holds objects."""
    if (table := as_table(value)) is not None:
        value = table.grid
    if isinstance(value, np.ndarray) and value.dtype != object:
        return value if value.dtype.kind in "biufc" else None
    if isinstance(value, np.ndarray):
        value = value.tolist()
    types = _number_types(value)
    if types is None:
        return None
    try:
        array = np.asarray(value)
    except ValueError:
        return None
    blurs = len(types) > 1 or (types == {"i"} and array.dtype.kind != "i")
    return np.asarray(value, dtype=object) if blurs else array


def _number_types(value: Any) -> set[str] | None:
    """Numpy's letters for the types of the numbers in nested lists. None if any is no number."""
    if isinstance(value, np.ndarray | np.generic):
        return {value.dtype.kind} if value.dtype.kind in "biufc" else None
    if not isinstance(value, list | tuple):
        return {_LETTERS[type(value)]} if type(value) in _LETTERS else None
    if (types := set(map(type, value))) <= _LETTERS.keys():
        return {_LETTERS[cls] for cls in types}
    found: set[str] = set()
    for item in value:
        if (inner := _number_types(item)) is None:
            return None
        found |= inner
    return found
