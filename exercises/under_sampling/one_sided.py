"""One-sided selection, on data so small that every result it can reach is listed."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.invariances import DISTANCES_ALONE
from exercises.common.labels import SAMPLER_MINUS_ONE
from exercises.common.rows import Floats
from exercises.common.samplers import details, statement
from exercises.common.signs import fitting
from exercises.under_sampling.cleaning import NO_LINK
from exercises.under_sampling.clouds import (
    Layout,
    cloud,
    diagonal,
    direction,
    has_tie,
    new_seed,
    overlapping,
    separated,
    small_seeded_clouds,
)
from exercises.under_sampling.kept import (
    LIST_ITS_RESULTS,
    draw_kept,
    gaps,
    is_among,
    listed,
    read_kept,
    repeats_no_row,
)
from grader.author import Edge, Fault, Function, Rules, Text, Trial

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


def _with_a_link(plain: Layout) -> Layout:
    """Add a link far from the other rows, so that the case is no edge."""

    def layout(rng: Generator) -> tuple[Floats, Floats]:
        few, many = plain(rng)
        far = 3 * few[0] + rng.uniform(-0.5, 0.5, (2, few.shape[1]))
        return np.vstack([few, far[0]]), np.vstack([many, far[1]])

    return layout


def _outpost(rng: Generator) -> tuple[Floats, Floats]:
    """A tight majority, of which one row is stored, and is then linked to a lone minority row."""
    way = direction(rng, 2)
    few = np.vstack([rng.uniform(-1, 1, (4, 2)), 13 * way])
    return few, 20 * way + rng.uniform(-1, 1, (7, 2))


def _cases(rng: Generator) -> Iterator[tuple[Any, ...] | Edge]:
    yield *cloud(rng, _staged(crowd=5)), new_seed(rng)
    yield Edge((*cloud(rng, separated(4, 8)), new_seed(rng)), NO_LINK)
    layouts = (
        _staged(crowd=24),
        overlapping(6, 13, 3),
        overlapping(7, 15, 4),
        overlapping(7, 15, 5),
        _with_a_link(diagonal(5.6)),
        _outpost,
    )
    for layout in layouts:
        yield *cloud(rng, layout), new_seed(rng)


def _keeps_covered_rows_alone(trial: Trial) -> bool:
    """Of the rows that any store misclassifies, the opposite test keeps the first one at most."""
    return bool((trial.given[trial.expected["never_covered"]] > 0).sum() <= 1)


def _is_reachable(trials: Sequence[Trial]) -> str | None:
    """The facts list the results of each accepted variant."""

    def misses(variant: str) -> list[Trial]:
        return [t for t in trials if not is_among(t, t.expected["variants"][variant])]

    def distance(variant: str) -> tuple[int, int]:
        rows = (gaps(trial, trial.expected["variants"][variant]).sum() for trial in trials)
        return len(misses(variant)), sum(rows)

    nearest: str = min(trials[0].expected["variants"], key=distance)
    if not misses(nearest):
        return nearest
    trial = misses(nearest)[0]
    wrong, kept = gaps(trial, trial.expected["variants"][nearest]), trial.given > 0
    message = _UNREACHABLE.fill(extra=listed(wrong & kept), missing=listed(wrong & ~kept))
    raise Fault(message, trial=trial, detail=wrong, possible=_explanations(trials))


def _explanations(trials: Sequence[Trial]) -> list[str]:
    if slugs := fitting("results", trials, is_among):
        return slugs
    if any((t.given[t.args[1] == 1] == 0).any() for t in trials):
        return ["minority-dropped"]
    if any(t.given.all() for t in trials) and all(map(_keeps_covered_rows_alone, trials)):
        return ["condition-inverted"]
    return []


ONE_SIDED_SELECTION = Function(
    "one_sided_selection(X, y, seed)",
    title=Text(fr="One-Sided Selection", en="One-sided selection"),
    sheet="2.1",
    points=2,
    statement=statement(
        fr="""\
Appliquez `condensed_nn`, puis `tomek_links` au jeu condensé, et renvoyez `(X_res, y_res)`. Toutes
les lignes minoritaires restent : la classe « majoritaire » est toujours celle d'étiquette 0, même
si la condensation en a fait la plus petite des deux.
""",
        en="""\
Apply `condensed_nn`, then `tomek_links` to the condensed set, and return `(X_res, y_res)`. Every
minority row stays: the “majority” is always the class labelled 0, even once condensing has made it
the smaller of the two.
""",
        plot="one_sided_selection, seed=0",
    ),
    details=details(
        fr="""\
Un résultat est juste si un ordre de visite y mène, et si aucune ligne n'y figure deux fois. Toute
variante acceptée pour `condensed_nn` convient, et le jeu condensé peut n'avoir aucun lien.

La classe `OneSidedSelection` de `imblearn.under_sampling` est acceptée aussi, avec ses réglages par
défaut, bien qu'elle condense un peu autrement : elle compare toutes les lignes à la réserve de
départ. Vous pouvez faire de même.
""",
        en="""\
A result is right if some visiting order leads to it, and no row is in it twice. Any variant that is
accepted for `condensed_nn` will do, and the condensed set may have no link.

The class `OneSidedSelection` of `imblearn.under_sampling` is accepted too, with its default
settings, although it condenses a little differently: it tests every row against the initial store.
You may do the same.
""",
    ),
    cases=_cases,
    small_cases=small_seeded_clouds,
    judge=Rules([repeats_no_row, _is_reachable], read=read_kept, advice=LIST_ITS_RESULTS),
    picture=draw_kept,
    tied=has_tie,
    misreadings=(SAMPLER_MINUS_ONE,),
    invariances=DISTANCES_ALONE,
    libraries=("imblearn",),
)
