"""One-sided selection, on data so small that every result it can reach is listed."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.labels import SAMPLER_MINUS_ONE
from exercises.common.rows import Floats
from exercises.under_sampling.clouds import (
    Layout,
    cloud,
    diagonal,
    direction,
    has_tie,
    new_seed,
    overlapping,
    separated,
)
from exercises.under_sampling.kept import (
    always_among,
    draw_kept,
    gaps,
    listed,
    read_kept,
    repeats_no_row,
)
from grader.author import Fault, Function, Rules, Text, Trial

_UNREACHABLE = Text(
    fr="Aucun ordre de visite ne mène à ce résultat. Par rapport au résultat possible le plus "
    "proche, lignes en trop : {extra} ; lignes manquantes : {missing}.",
    en="No visiting order leads to this result. Against the nearest possible one, extra rows: "
    "{extra}; missing rows: {missing}.",
)


def _staged(crowd: int) -> Layout:
    """Four far-apart scenes, in which both steps have work to do whatever the visiting order."""

    def layout(rng: Generator) -> tuple[Floats, Floats]:
        corners = rng.permutation([[0, 0], [0, 7], [8, 0], [8, 7]]) + rng.uniform(-0.5, 0.5, (4, 2))
        flanked, facing, minority, majority = corners
        one, other = direction(rng, 2), direction(rng, 2)
        few = np.vstack([flanked, facing, minority + rng.uniform(-1.2, 1.2, (5, 2))])
        # A link, and behind it a row that only a second pass would drop.
        sides = [flanked + 0.6 * one, flanked - 1.1 * one]
        # Two rows that mask each other: their link appears only once one of them is gone.
        pair = [facing + 1.0 * other, facing + 1.5 * other]
        return few, np.vstack([*sides, *pair, majority + rng.uniform(-1.2, 1.2, (crowd, 2))])

    return layout


def _cases(rng: Generator) -> Iterator[tuple[Any, ...]]:
    layouts = (
        _staged(crowd=5),
        separated(4, 8),
        _staged(crowd=24),
        overlapping(6, 13, 3),
        overlapping(7, 15, 4),
        overlapping(7, 15, 5),
        diagonal(5.6),
    )
    for layout in layouts:
        yield *cloud(rng, layout), new_seed(rng)


def _keeps_covered_rows_alone(trial: Trial) -> bool:
    """Of the rows that any store misclassifies, the opposite test keeps the first one at most."""
    return bool((trial.given[trial.expected["never_covered"]] > 0).sum() <= 1)


def _is_reachable(trials: Sequence[Trial]) -> str | None:
    """The facts list the results of each accepted variant, and those of each known mistake."""
    variants, mistakes = trials[0].expected["variants"], trials[0].expected["mistakes"]
    if variant := next((slug for slug in variants if always_among(trials, slug)), None):
        return str(variant)
    nearest = min(variants, key=lambda slug: sum(gaps(t, slug).any() for t in trials))
    trial = next(trial for trial in trials if gaps(trial, nearest).any())
    wrong, kept = gaps(trial, nearest), trial.given > 0
    slug = next((slug for slug in mistakes if always_among(trials, slug)), None)
    if not slug and any((t.given[t.args[1] == 1] == 0).any() for t in trials):
        slug = "minority-dropped"
    if not slug and trials[1].given.all() and all(map(_keeps_covered_rows_alone, trials)):
        slug = "condition-inverted"
    message = _UNREACHABLE.fill(extra=listed(wrong & kept), missing=listed(wrong & ~kept))
    raise Fault(message, slug, trial, detail=wrong)


ONE_SIDED_SELECTION = Function(
    "one_sided_selection(X, y, seed)",
    title=Text(fr="One-Sided Selection", en="One-sided selection"),
    sheet="2.1",
    points=2,
    statement=Text(
        fr="""\
Appliquez `condensed_nn`, puis `tomek_links` au jeu condensé, et renvoyez `(X_res, y_res)`. Toutes
les lignes minoritaires restent : la classe « majoritaire » est toujours celle d'étiquette 0, même
si la condensation en a fait la plus petite des deux.

La classe `OneSidedSelection` de `imblearn.under_sampling` est acceptée aussi, avec ses réglages par
défaut, bien qu'elle condense un peu autrement : elle compare toutes les lignes à la réserve de
départ. Vous pouvez faire de même.
""",
        en="""\
Apply `condensed_nn`, then `tomek_links` to the condensed set, and return `(X_res, y_res)`. Every
minority row stays: the “majority” is always the class labelled 0, even once condensing has made it
the smaller of the two.

The class `OneSidedSelection` of `imblearn.under_sampling` is accepted too, with its default
settings, although it condenses a little differently: it tests every row against the initial store.
You may do the same.
""",
    ),
    cases=_cases,
    judge=Rules([repeats_no_row, _is_reachable], read=read_kept),
    picture=draw_kept,
    tied=has_tie,
    misreadings=(SAMPLER_MINUS_ONE,),
    libraries=("imblearn",),
)
