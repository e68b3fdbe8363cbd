"""Split an over-sampler's result into the input and the new rows, and check all but their place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from exercises.common.rows import Floats, Ints, Mask, read_resampled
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
    """The new rows, with the input row that each one copies (or -1), and the input's fate."""

    X: Floats
    y: Ints
    source: Ints
    lost: Mask
    relabelled: Mask


@dataclass(frozen=True, eq=False)
class Marks:
    """For the picture: masks or indices of the rows at fault, or values of α to plot."""

    new: Mask | None = None
    original: Ints | Mask | None = None
    alphas: Floats | None = None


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
    return Added(result.X[new], result.y[new], result.source[new], lost, relabelled)


def originals_are_kept(trials: Sequence[Trial]) -> None:
    for trial in trials:
        lost, relabelled = trial.given.lost, trial.given.relabelled
        if lost.any():
            message = _LOST.fill(rows=len(lost), lost=lost.sum())
            raise Fault(message, _what_was_lost(trials), trial, detail=Marks(original=lost))
        if relabelled.any():
            message = _RELABELLED.fill(rows=len(lost), count=relabelled.sum())
            raise Fault(message, "labels-misaligned", trial, detail=Marks(original=relabelled))


def new_rows_are_minority(trials: Sequence[Trial]) -> None:
    for trial in trials:
        wrong = trial.given.y == 0
        if wrong.any():
            message = _LABELLED_ZERO.fill(count=wrong.sum(), rows=len(wrong))
            raise Fault(message, "new-rows-mislabelled", trial, detail=Marks(new=wrong))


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


def miscount(trials: Sequence[Trial]) -> str | None:
    """The known wrong formula that gives every trial's number of new rows, if just one does."""
    if not any(len(trial.given.X) for trial in trials):
        return "nothing-added"
    slugs = {
        forms[0]["slug"]
        for forms in zip(*(trial.expected["miscounts"] for trial in trials), strict=True)
        if not count_fault(trials, [form["range"] for form in forms])
    }
    return slugs.pop() if len(slugs) == 1 else None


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
