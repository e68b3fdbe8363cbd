"""Other draws of an exercise's cases. A repair must pass them too, or it only fits the first."""

import hashlib
from dataclasses import replace
from itertools import count

from grader.key.drawing import draw_entry
from grader.model.exercises import Function
from grader.model.key import KeyEntry
from grader.model.reference import Reference

# A few small cases are easily passed by luck, and large ones are slow to run and to ship.
_MOST_DRAWS = 12
_ENOUGH_CASES = 150
_ENOUGH_BYTES = 100_000


def draw_held_out(exercise: Function, reference: Reference, seed: int) -> tuple[KeyEntry, ...]:
    draws: list[KeyEntry] = []
    for number in count():
        cases = sum(len(entry.cases) for entry in draws)
        size = sum(len(entry.encoded_cases) for entry in draws)
        if number == _MOST_DRAWS or cases >= _ENOUGH_CASES or size >= _ENOUGH_BYTES:
            break
        # Hashed, so that a kit's draws are not those of a seed that a teacher might choose.
        other = int.from_bytes(hashlib.sha256(f"held out {seed} {number}".encode()).digest()[:16])
        draws.append(draw_entry(exercise, replace(reference, mistakes=()), other))
    return tuple(draws)


def held_out_name(exercise_id: str, number: int) -> str:
    """Where a frozen key keeps one. No exercise's id has a space."""
    return f"{exercise_id} {number}"
