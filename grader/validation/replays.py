"""Check that the values which pass on one seed fail on another."""

from collections.abc import Sequence
from itertools import cycle, islice

from grader.judging import judge
from grader.model.calls import Outcome
from grader.model.exercises import Function
from grader.model.key import KeyEntry
from grader.text import Text

_REPLAYED = Text(
    fr="Les valeurs justes de la graine {seed} le sont aussi pour une autre : les recopier d'une "
    "page de correction suffirait. Tirez de `rng` des cas dont le résultat varie plus que la "
    "tolérance.",
    en="The right values of seed {seed} are right on another seed too, so copying them from a "
    "feedback page would pass. Draw from `rng` cases whose results vary by more than the "
    "tolerance.",
)


def replay_warning(
    exercise: Function, outcomes: Sequence[Outcome], seed: int, other: KeyEntry
) -> Text | None:
    """`outcomes` are the reference's on `seed`, and `other` the entry of another seed."""
    replayed = list(islice(cycle(outcomes), len(other.cases)))
    try:
        result = judge(exercise, other, replayed)
    except Exception:  # A judge that these values crash does not pass them.
        return None
    is_rewarded = result.status == "passed" or result.mistake == "edge-case"
    return _REPLAYED.fill(seed=str(seed)) if is_rewarded else None
