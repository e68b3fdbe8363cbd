"""Notice that a statement overwrote a typed answer, even through another name for it."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

import numpy as np

# Each part of each answer, by the answer's name and the part's key or position.
Snapshot: TypeAlias = dict[tuple[str, object], object]

_MOST_PARTS = 100


def snapshot(namespace: Mapping[str, object], names: Iterable[str]) -> Snapshot:
    """Only numbers and words are kept, so comparing them runs none of the student's code."""
    return {
        (name, key): part
        for name in names
        for key, part in _parts(namespace.get(name))
        if (type(part) in (bool, int, float, str) or isinstance(part, np.generic)) and part == part
    }


def overwritten(before: Snapshot, after: Snapshot) -> tuple[str, ...]:
    """Adding a key or an item goes on with an answer, and overwrites nothing."""
    changed = (name for (name, key), part in before.items() if after.get((name, key)) != part)
    return tuple(dict.fromkeys(changed))


def _parts(value: object) -> Iterable[tuple[object, object]]:
    if isinstance(value, np.ndarray) and value.size <= _MOST_PARTS:
        value = value.ravel().tolist()
    match value:
        case dict() if len(value) <= _MOST_PARTS:
            return dict.items(value)
        case set() if len(value) <= _MOST_PARTS:
            return ((member, member) for member in value)
        case list() | tuple() if len(value) <= _MOST_PARTS:
            return enumerate(value)
    return [(None, value)]
