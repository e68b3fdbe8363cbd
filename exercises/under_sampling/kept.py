"""Read, word and draw which rows an under-sampler kept."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from exercises.common.rows import Ints, Mask, read_resampled
from grader.author import Fault, Plot, Text, Trial

_MOST_LISTED = 12
_MOST_DRAWN = 300

LIST_ITS_RESULTS = Text(
    fr="Déclarez-la par tous ses résultats possibles, avec le `listed_mistake` de "
    "reference/under_sampling/shared_mistakes.py.",
    en="Declare it by every result that it can give, with the `listed_mistake` of "
    "reference/under_sampling/shared_mistakes.py.",
)
_ALTERED = Text(
    fr="Des lignes renvoyées ne figurent pas dans `X` : {count} sur {total}.",
    en="Some returned rows are not in `X`: {count} of {total}.",
)
_RELABELLED = Text(
    fr="La ligne {row} de `X` revient avec l'autre étiquette.",
    en="Row {row} of `X` comes back with the other label.",
)
_MINORITY_DROPPED = Text(
    fr="Il manque des lignes minoritaires. Leurs indices : {rows}.",
    en="Some minority rows are missing. Their indices: {rows}.",
)
_REPEATED = Text(
    fr="Des lignes reviennent plusieurs fois. Leurs indices : {rows}.",
    en="Some rows come back more than once. Their indices: {rows}.",
)
_DROPS = Text(fr="lignes retirées : {rows}", en="rows dropped: {rows}")
_DROPS_AND_REPEATS = Text(
    fr="lignes retirées : {rows} ; répétées : {repeated}",
    en="rows dropped: {rows}; repeated: {repeated}",
)
_NONE = Text(fr="aucune", en="none")
_INPUT = Text(fr="Entrée", en="Input")
_OUTPUT = Text(fr="Votre résultat", en="Your result")
_PROJECTED = Text(fr="{title} (deux premières colonnes)", en="{title} (first two columns)")
_MAJORITY = Text(fr="majoritaire (0)", en="majority (0)")
_MINORITY = Text(fr="minoritaire (1)", en="minority (1)")
_REMOVED = Text(fr="retiré", en="dropped")
_WRONGLY_KEPT = Text(fr="gardé à tort", en="wrongly kept")
_WRONGLY_DROPPED = Text(fr="retiré à tort", en="wrongly dropped")


def read_kept(case: tuple[Any, ...], value: Any) -> Ints:
    """How many times each row of the input comes back."""
    y = case[1]
    result = read_resampled(case, value)
    if (altered := result.source < 0).any():
        message = _ALTERED.fill(count=altered.sum(), total=len(altered))
        raise Fault(message, "rows-altered", inferred=True)
    if (relabelled := result.relabelled(y)).any():
        message = _RELABELLED.fill(row=result.source[relabelled][0])
        raise Fault(message, "labels-misaligned", inferred=True)
    return result.copies(len(y))


def listed(rows: Mask) -> Text | str:
    indices = np.flatnonzero(rows)
    shown = [str(index) for index in indices[:_MOST_LISTED]]
    if len(indices) > _MOST_LISTED:
        shown.append("…")
    return ", ".join(shown) or _NONE


def show_kept(copies: Ints) -> Text:
    wording = _DROPS_AND_REPEATS if (copies > 1).any() else _DROPS
    return wording.fill(rows=listed(copies == 0), repeated=listed(copies > 1))


def keeps_the_minority(trials: Sequence[Trial]) -> None:
    for trial in trials:
        if (lost := (trial.args[1] == 1) & (trial.given == 0)).any():
            message = _MINORITY_DROPPED.fill(rows=listed(lost))
            raise Fault(message, "minority-dropped", trial, detail=lost, inferred=True)


def repeats_no_row(trials: Sequence[Trial]) -> None:
    for trial in trials:
        if (repeated := trial.given > 1).any():
            message = _REPEATED.fill(rows=listed(repeated))
            raise Fault(message, "rows-repeated", trial, detail=repeated, inferred=True)


def gaps(trial: Trial, results: Mask) -> Mask:
    """The rows on which a result differs from the nearest of these, one mask of kept rows each."""
    differences = results != (trial.given > 0)
    return np.asarray(differences[differences.sum(axis=1).argmin()])


def is_among(trial: Trial, results: Mask) -> bool:
    return not gaps(trial, results).any()


def draw_kept(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Plot]:
    """The input beside the output. A fault's `detail` is the mask of the rows to mark."""
    trial = (fault and fault.trial) or trials[0]
    X, y = trial.args[:2]
    kept = trial.given > 0
    faulty = np.zeros_like(kept)
    # Each of the lists of rows that the feedback gives.
    lists = []
    if fault and fault.detail is not None:
        faulty = fault.detail
    elif fault and isinstance(trial.expected, np.ndarray):
        faulty = trial.given != trial.expected
        lists = [~kept, trial.expected == 0]
    lists += [faulty & kept, faulty & ~kept]
    cited = np.unique(np.concatenate([np.flatnonzero(rows)[:_MOST_LISTED] for rows in lists]))

    def points(rows: Mask) -> Any:
        step = 1 + len(X) // _MOST_DRAWN
        return X[::step, :2][rows[::step]]

    def plot(title: Text, rows: Mask) -> Plot:
        return (
            Plot(title if X.shape[1] == 2 else _PROJECTED.fill(title=title), equal_axes=True)
            .add("secondary", _MAJORITY, points(rows & (y == 0)))
            .add("primary", _MINORITY, points(rows & (y == 1)))
            .add("removed", _REMOVED, points(~rows))
        )

    yield plot(_INPUT, np.ones_like(kept))
    yield (
        plot(_OUTPUT, kept)
        .add("faulty", _WRONGLY_KEPT, X[faulty & kept, :2][:_MOST_DRAWN])
        .add("missing", _WRONGLY_DROPPED, X[faulty & ~kept, :2][:_MOST_DRAWN])
        .name(cited.tolist(), X[cited, :2])
    )
