"""A digest of what a wrong function gave, by which a class's answers are grouped."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from grader.model.calls import Outcome
from grader.values import wire


def digest(outcomes: Sequence[Outcome]) -> str:
    hashed = hashlib.sha256()
    for outcome in outcomes:
        parts = [outcome.failure.kind.encode()] if outcome.failure else _parts(outcome.value)
        hashed.update(b"\0".join([*parts, b"\n"]))
    return hashed.hexdigest()[:16]


def _parts(value: Any) -> Iterator[bytes]:
    """Equal for a list and an array, and for floats that differ by their rounding errors."""
    if isinstance(value, bool | int | float | list | tuple | np.ndarray):
        with suppress(ValueError, TypeError), np.errstate(all="ignore"):
            numbers = np.asarray(value)
            if numbers.dtype.kind in "biuf":
                # Single precision drops the errors, and adding zero turns -0.0 into 0.0.
                yield repr(numbers.shape).encode() + (numbers.astype(np.float32) + 0).tobytes()
                return
    if isinstance(value, list | tuple | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield b"(" + b",".join(_parts(item)) + b")"
        return
    with suppress(wire.WireError):
        yield wire.encode(value)
