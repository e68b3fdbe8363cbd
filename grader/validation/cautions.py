"""Warn of wrong answers that would pass, though the author listed none of them."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from grader.judging import judge
from grader.judging.compare import matches
from grader.model.calls import Outcome
from grader.model.exercises import Choice, Function, Value
from grader.model.judges import Close
from grader.model.key import KeyEntry
from grader.model.reference import Reference
from grader.text import Text
from grader.values.labelled import Labelled

_REPLAYED = Text(
    fr="Les valeurs justes de la graine {seed} le sont aussi pour une autre : les recopier d'une "
    "page de correction suffirait. Tirez de `rng` des cas dont le résultat varie plus que la "
    "tolérance.",
    en="The right values of seed {seed} are right on another seed too, so copying them from a "
    "feedback page would pass. Draw from `rng` cases whose results vary by more than the "
    "tolerance.",
)
_ZERO_PASSES = Text(
    fr="La réponse `0` passe aussi : donnez `judge=Close(within=...)`, bien plus petit que la "
    "valeur attendue.",
    en="The answer `0` passes too: give `judge=Close(within=...)`, well below the expected value.",
)
_ANY_ORDER = Text(
    fr="La solution appelle `{name}`, mais les lignes passent dans n'importe quel ordre. Si "
    "l'ordre est demandé, donnez `judge=Close(ordered=True)`.",
    en="The solution calls `{name}`, but the rows pass in any order. If the order is asked for, "
    "give `judge=Close(ordered=True)`.",
)
_SORTS = ("sort_values", "nlargest", "nsmallest")
# Below this, an expected value is a zero with its rounding errors.
_NOISE = 1e-12


def lenient_judge_warnings(
    exercise: Function | Value | Choice, reference: Reference, entry: KeyEntry
) -> Iterator[Text]:
    if isinstance(exercise, Choice) or not isinstance(exercise.judge, Close):
        return
    expected = entry.accepted[0].outcomes[-1].value
    is_small = (
        isinstance(exercise, Value) and isinstance(expected, float) and abs(expected) > _NOISE
    )
    if is_small and matches(0, expected, exercise.judge):
        yield _ZERO_PASSES
    if isinstance(expected, Labelled) and not exercise.judge.ordered:
        code = getattr(reference.solutions[0].function, "__code__", None)
        if sorts := [name for name in _SORTS if code and name in code.co_names]:
            yield _ANY_ORDER.fill(name=sorts[0])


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
