"""Split an over-sampler's result into the input and the new rows, and check all but their place."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from exercises.common.rows import Floats, Ints, Mask, read_resampled
from exercises.common.signs import fitting
from grader.author import Fault, Text, Trial

_LOST = Text(
    fr="Votre résultat doit contenir les {rows} lignes d'origine ; il en manque {lost}.",
    en="Your result must hold all {rows} original rows, and it lacks {lost} of them.",
)
_RELABELLED = Text(
    fr="Des lignes d'origine ont changé d'étiquette : {count} sur {rows}.",
    en="Some original rows have changed label: {count} out of {rows}.",
)
_LABELLED_ZERO = Text(
    fr="Des lignes ajoutées portent l'étiquette 0 : {count} sur {rows}.",
    en="Some added rows have the label 0: {count} out of {rows}.",
)
_COUNT = Text(
    fr="Lignes ajoutées : {given}, alors qu'il en faut {wanted}. L'entrée compte {minority} lignes "
    "minoritaires et {majority} majoritaires.",
    en="Rows added: {given}, where {wanted} are wanted. The input has {minority} minority rows "
    "and {majority} majority rows.",
)
_BETWEEN = Text(fr="de {low} à {high}", en="{low} to {high}")


@dataclass(frozen=True, eq=False)
class Added:
    """The new rows, with the input row that each one copies (or -1), and the input's fate.

    `places` has each new row's index in the `X_res` that was returned.
    """

    X: Floats
    y: Ints
    source: Ints
    places: Ints
    lost: Mask
    relabelled: Mask


@dataclass(frozen=True, eq=False)
class Marks:
    """For the picture: masks or indices of the rows at fault, or values of α to plot.

    The rows that the message cites are numbered: `cited` of the input, `cited_new` of the new ones.
    """

    new: Mask | None = None
    original: Ints | Mask | None = None
    alphas: Floats | None = None
    cited: Sequence[int] = ()
    cited_new: Sequence[int] = ()


def read_added(case: tuple[Any, ...], value: Any) -> Added:
    y = case[1]
    result = read_resampled(case, value)
    intact = np.flatnonzero((result.source >= 0) & ~result.relabelled(y))
    kept, first = np.unique(result.source[intact], return_index=True)
    new = np.ones(len(result.y), dtype=bool)
    new[intact[first]] = False
    lost = result.copies(len(y)) == 0
    relabelled = ~lost
    relabelled[kept] = False
    places = np.flatnonzero(new)
    return Added(result.X[new], result.y[new], result.source[new], places, lost, relabelled)


def originals_are_kept(trials: Sequence[Trial]) -> None:
    for trial in trials:
        lost, relabelled = trial.given.lost, trial.given.relabelled
        if lost.any():
            message = _LOST.fill(rows=len(lost), lost=lost.sum())
            slug, marks = _what_was_lost(trials), Marks(original=lost)
            mend = _MENDS.get(slug or "")
            raise Fault(message, slug, trial, detail=marks, inferred=not mend, mend=mend)
        if relabelled.any():
            message = _RELABELLED.fill(rows=len(lost), count=relabelled.sum())
            marks = Marks(original=relabelled)
            raise Fault(message, "labels-misaligned", trial, detail=marks, inferred=True)


def new_rows_are_minority(trials: Sequence[Trial]) -> None:
    for trial in trials:
        wrong = trial.given.y == 0
        if wrong.any():
            message = _LABELLED_ZERO.fill(count=wrong.sum(), rows=len(wrong))
            raise Fault(
                message, "new-rows-mislabelled", trial, detail=Marks(new=wrong), inferred=True
            )


def count_fault(trials: Sequence[Trial], ranges: Sequence[Sequence[int]]) -> Fault | None:
    """`ranges` has the fewest and the most new rows for each trial."""
    for trial, (low, high) in zip(trials, ranges, strict=True):
        if not low <= len(trial.given.X) <= high:
            y = trial.args[1]
            message = _COUNT.fill(
                given=len(trial.given.X),
                wanted=low if low == high else _BETWEEN.fill(low=low, high=high),
                minority=y.sum(),
                majority=len(y) - y.sum(),
            )
            return Fault(message, trial=trial)
    return None


def target_is_missed(trials: Sequence[Trial]) -> Fault | None:
    return count_fault(trials, [trial.expected["range"] for trial in trials])


def miscounts(trials: Sequence[Trial]) -> list[str]:
    """The known wrong formulas that give every trial's number of new rows."""
    if not any(len(trial.given.X) for trial in trials):
        return ["nothing-added"]
    return fitting("count", trials, lambda trial, count: not count_fault([trial], [count]))


def has_enough_to_judge(trials: Sequence[Trial]) -> bool:
    """Whether a wrong count is no constant, and leaves the draws at least half of their sample."""
    counts = [len(trial.given.X) for trial in trials]
    return len(set(counts)) > 1 and 2 * counts[-1] >= trials[-1].expected["range"][0]


def _what_was_lost(trials: Sequence[Trial]) -> str | None:
    majority = np.concatenate([trial.given.lost[trial.args[1] == 0] for trial in trials])
    minority = np.concatenate([trial.given.lost[trial.args[1] == 1] for trial in trials])
    if not majority.any():
        return "minority-lost"
    if not majority.all() or not all(trial.given.y.all() for trial in trials):
        return None
    if not minority.any():
        return "majority-lost"
    returned = [len(trial.given.X) + (~trial.given.lost).sum() for trial in trials]
    ranges = [trial.expected["range"] for trial in trials]
    are_new = all(low <= size <= high for size, (low, high) in zip(returned, ranges, strict=True))
    return "only-new-rows" if are_new else None


def _after(rows: Mask | slice, case: tuple[Any, ...], value: Any) -> tuple[Floats, Ints]:
    """What was returned, after these rows of the input."""
    result = read_resampled(case, value)
    return np.vstack([case[0][rows], result.X]), np.concatenate([case[1][rows], result.y])


_MENDS: dict[str, Callable[[tuple[Any, ...], Any], Any]] = {
    "only-new-rows": lambda case, value: _after(slice(None), case, value),
    "majority-lost": lambda case, value: _after(case[1] == 0, case, value),
}
