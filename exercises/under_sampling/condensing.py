"""Condensed nearest neighbours: is there a visiting order that gives this store?

A row *covers* a majority row when it is nearer to it than any minority row is. The facts give that
relation as `covers[i, j]`, true when majority row j covers majority row i.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.invariances import DISTANCES_ALONE
from exercises.common.labels import SAMPLER_MINUS_ONE
from exercises.common.rows import Mask
from exercises.common.samplers import details, statement
from exercises.common.signs import fitting
from exercises.under_sampling.clouds import (
    cloud,
    diagonal,
    has_tie,
    infiltrated,
    new_seed,
    overlapping,
    separated,
    small_seeded_clouds,
)
from exercises.under_sampling.kept import (
    LIST_ITS_RESULTS,
    draw_kept,
    is_among,
    keeps_the_minority,
    listed,
    read_kept,
    repeats_no_row,
)
from grader.author import Fault, Function, Rules, Text, Trial

# A coincidence is ruled out once this many kept rows, and as many dropped ones, agree with a guess.
_CONVINCING = 3

_MISCLASSIFIED = Text(
    fr="Vous retirez des lignes majoritaires dont la plus proche voisine, parmi les lignes "
    "gardées, est minoritaire. Mal classées, elles devaient rejoindre la réserve. Leurs indices : "
    "{rows}.",
    en="You drop majority rows whose nearest kept row is of the minority. Being misclassified, "
    "they should have joined the store. Their indices: {rows}.",
)
_REDUNDANT = Text(
    fr="Aucun ordre de visite ne garde ensemble les lignes {rows} : la dernière visitée serait "
    "déjà bien classée grâce aux autres.",
    en="No visiting order keeps rows {rows} together: whichever came last would already be "
    "classified well thanks to the others.",
)


def _cases(rng: Generator) -> Iterator[tuple[Any, ...]]:
    layouts = (
        overlapping(4, 12, 2, gap=0.4),
        separated(4, 9),
        infiltrated(7, 24, 2),
        overlapping(10, 26, 3),
        overlapping(14, 36, 5),
        diagonal(5.6),
        diagonal(3.3),
    )
    for layout in layouts:
        yield *cloud(rng, layout), new_seed(rng)


def _uncovered(kept: Mask, covers: Mask, majority: Mask) -> Mask:
    return np.asarray(majority & ~kept & ~covers[:, kept].any(axis=1))


def _unorderable(kept: Mask, covers: Mask) -> Mask:
    """What is left once every row that could have come first, or last, has been set aside."""
    while True:
        stuck = kept & covers[:, kept].any(axis=1) & covers[kept].any(axis=0)
        if np.array_equal(stuck, kept):
            return kept
        kept = stuck


def _is_a_store(kept: Mask, covers: Mask, majority: Mask) -> bool:
    return not (_uncovered(kept, covers, majority).any() or _unorderable(kept, covers).any())


def _has_a_visiting_order(trials: Sequence[Trial]) -> str | None:
    for trial in trials:
        kept, covers, majority = trial.given > 0, trial.expected["covers"], trial.args[1] == 0
        if _is_a_store(kept, covers, majority):
            continue
        if all(is_among(each, each.expected["library"]) for each in trials):
            return "library"
        message, rows = _MISCLASSIFIED, _uncovered(kept, covers, majority)
        if not rows.any():
            message, rows = _REDUNDANT, _unorderable(kept, covers)
        message = message.fill(rows=listed(rows))
        raise Fault(message, trial=trial, detail=rows, possible=_explanations(trials))
    return None


def _explanations(trials: Sequence[Trial]) -> list[str]:
    """The known mistakes that account for every trial. The plainest symptom stands alone."""
    views = [(t.given > 0, t.expected["covers"], t.args[1] == 0) for t in trials]
    if all((kept & majority).sum() <= 1 for kept, _, majority in views):
        return ["store-never-grows"]
    if all((kept & majority).sum() <= 2 for kept, _, majority in views):
        return ["store-grows-once"]
    if slugs := fitting("results", trials, is_among):
        return slugs
    slugs = fitting(
        "covers", trials, lambda t, covers: _is_a_store(t.given > 0, covers, t.args[1] == 0)
    )
    if all(_is_a_store(~kept, covers, majority) for kept, covers, majority in views):
        slugs.append("store-discarded")
    # Under the opposite test every row but the first is covered, and a tight group is kept whole.
    if any(trial.given.all() for trial in trials) and all(
        (kept & majority & ~covers[:, kept].any(axis=1)).sum() <= 1
        for kept, covers, majority in views
    ):
        slugs.append("condition-inverted")
    layouts = range(len(trials[0].expected["by_place"]))
    if any(_reads_labels_by_place(trials, layout) for layout in layouts):
        slugs.append("place-in-store-as-row")
    return slugs


def _reads_labels_by_place(trials: Sequence[Trial], layout: int) -> bool:
    """Whether the label at the nearest row's place in the store, looked up in `y`, decides.

    In any order, that place is known for the rows that no kept row covers, bar the first one.
    """
    agreed = np.zeros(2, dtype=int)
    for trial in trials:
        kept, labels = trial.given > 0, trial.expected["by_place"][layout]
        known = (trial.args[1] == 0) & ~trial.expected["covers"][:, kept].any(axis=1)
        if (known & ~kept & (labels == 1)).any() or (known & kept & (labels == 0)).sum() > 1:
            return False
        agreed += np.bincount(labels[known & (kept == labels)], minlength=2)
    return bool(agreed.min() >= _CONVINCING)


CONDENSED_NN = Function(
    "condensed_nn(X, y, seed)",
    title=Text(fr="Condensed Nearest Neighbour", en="Condensed nearest neighbour"),
    sheet="2.1",
    points=4,
    statement=statement(
        fr="""\
Constituez une *réserve* avec toutes les lignes minoritaires et une seule ligne majoritaire, au
choix. Visitez ensuite les autres lignes majoritaires, dans l'ordre que vous voulez. Classez chacune
par son plus proche voisin (1-NN) dans la réserve : si elle est mal classée, elle rejoint aussitôt
la réserve, et compte donc pour les suivantes. Renvoyez la réserve finale, `(X_res, y_res)`.
""",
        en="""\
Start a *store* with every minority row and a single majority row, whichever you like. Then visit
the other majority rows, in any order. Classify each by its nearest neighbour (1-NN) in the store:
if it is misclassified it joins the store at once, and so counts for the next ones. Return the final
store as `(X_res, y_res)`.
""",
        plot="condensed_nn, seed=0",
    ),
    details=details(
        fr="""\
Une réserve est juste si un ordre de visite y mène, et si aucune ligne n'y figure deux fois.
Recommencer jusqu'à ce qu'elle ne change plus, comme le fait Hart, est accepté.

La classe `CondensedNearestNeighbour` de `imblearn.under_sampling` est acceptée aussi, avec ses
réglages par défaut, sur `X` et `y` tels quels (sans les mélanger). Le TD écrit son nom sans le
« u ».
""",
        en="""\
A store is right if some visiting order leads to it, and no row is in it twice. Going round again
until it no longer changes, as Hart does, is accepted.

The class `CondensedNearestNeighbour` of `imblearn.under_sampling` is accepted too, with its default
settings, on `X` and `y` as they are (not shuffled). The sheet spells its name without the “u”.
""",
    ),
    cases=_cases,
    small_cases=small_seeded_clouds,
    judge=Rules(
        [keeps_the_minority, _has_a_visiting_order, repeats_no_row],
        read=read_kept,
        advice=LIST_ITS_RESULTS,
    ),
    picture=draw_kept,
    tied=has_tie,
    misreadings=(SAMPLER_MINUS_ONE,),
    invariances=DISTANCES_ALONE,
    libraries=("imblearn",),
)
