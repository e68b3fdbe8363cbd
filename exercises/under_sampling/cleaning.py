"""Tomek links and edited nearest neighbours: the rows to drop are known exactly."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.invariances import CLASSES_APART, DISTANCES_ALONE, ONE_FOR_EACH_ROW
from exercises.common.labels import SAMPLER_MINUS_ONE
from exercises.common.samplers import details, statement
from exercises.under_sampling.clouds import (
    cloud,
    has_tie,
    infiltrated,
    overlapping,
    separated,
    small_clouds,
)
from exercises.under_sampling.kept import draw_kept, read_kept, show_kept
from grader.author import Close, Edge, Function, Text

_SAME_ROWS = Close(within=0, read=read_kept, show=show_kept)
NO_LINK = Text(fr="il n'y a aucun lien de Tomek", en="there is no Tomek link")
_NOTHING_TO_DROP = Text(fr="il n'y a aucune ligne à retirer", en="there is no row to drop")
_ONE_NEIGHBOUR = Text(fr="`k` vaut 1", en="`k` is 1")


def _tomek_cases(rng: Generator) -> Iterator[tuple[Any, ...] | Edge]:
    yield cloud(rng, overlapping(5, 9, 2, gap=0.4))
    yield Edge(cloud(rng, separated(3, 5)), NO_LINK)
    # Minority rows at both ends, where the other cases have majority rows.
    X, y = cloud(rng, overlapping(13, 19, 3, flanked=3))
    ends = np.flatnonzero(y)[:2]
    order = np.r_[ends[0], np.delete(np.arange(len(y)), ends), ends[1]]
    yield X[order] / 50, y[order]
    # In a small unit, where a number like 999 cannot stand for an infinite distance.
    X, y = cloud(rng, overlapping(19, 27, 5, flanked=3))
    yield X * 300, y


def _edited_cases(rng: Generator) -> Iterator[tuple[Any, ...] | Edge]:
    yield *cloud(rng, infiltrated(6, 10, 2)), 3
    yield Edge((*cloud(rng, separated(4, 6)), 3), _NOTHING_TO_DROP)
    yield *cloud(rng, infiltrated(11, 17, 2)), 5
    yield Edge((*cloud(rng, overlapping(10, 20, 3)), 1), _ONE_NEIGHBOUR)
    yield *cloud(rng, overlapping(22, 30, 4)), 3
    yield *cloud(rng, infiltrated(20, 40, 3)), 7
    # Enough majority rows are left for a second pass to drop more.
    yield *cloud(rng, overlapping(9, 55, 2)), 3


def _small_edited_cases(rng: Generator) -> Iterator[tuple[Any, ...]]:
    for (X, y), k in zip(small_clouds(rng), cycle([3, 3, 3, 3, 1, 5]), strict=False):
        yield X, y, k


TOMEK_LINKS = Function(
    "tomek_links(X, y)",
    title=Text(fr="Liens de Tomek", en="Tomek links"),
    sheet="2.1",
    points=3,
    statement=statement(
        fr="""\
Deux lignes de classes opposées forment un *lien de Tomek* quand chacune est la plus proche voisine
de l'autre, parmi toutes les lignes de `X`. Repérez tous les liens du jeu de départ, en une seule
passe, puis retirez l'extrémité majoritaire (étiquette 0) de chacun. Toutes les autres lignes
restent, et il peut n'y avoir aucun lien. Renvoyez `(X_res, y_res)`.
""",
        en="""\
Two rows of opposite classes form a *Tomek link* when each is the other's nearest neighbour, among
all the rows of `X`. Find every link of the given set, in a single pass, then drop the majority end
(label 0) of each. All other rows stay, and there may be no link at all. Return `(X_res, y_res)`.
""",
        plot="tomek_links",
    ),
    details=details(
        fr="""\
La classe `TomekLinks` de `imblearn.under_sampling` est acceptée. Il faut garder exactement les
bonnes lignes, une fois chacune, sur des jeux de 2 à 5 colonnes et d'échelles très diverses.
""",
        en="""\
The class `TomekLinks` of `imblearn.under_sampling` is accepted. Exactly the right rows must be
kept, once each, on sets of 2 to 5 columns and of very different scales.
""",
    ),
    cases=_tomek_cases,
    small_cases=small_clouds,
    judge=_SAME_ROWS,
    picture=draw_kept,
    tied=has_tie,
    misreadings=(SAMPLER_MINUS_ONE,),
    libraries=("imblearn",),
    invariances=(*DISTANCES_ALONE, ONE_FOR_EACH_ROW),
)

EDITED_NN = Function(
    "edited_nn(X, y, k)",
    title=Text(fr="Edited Nearest Neighbours", en="Edited nearest neighbours"),
    sheet="2.1",
    points=3,
    statement=statement(
        fr="""\
Pour chaque ligne majoritaire (étiquette 0), faites voter ses `k` plus proches voisines, toutes
classes confondues ; `k` est impair. Retirez la ligne si la classe minoritaire l'emporte. Gardez
toutes les lignes minoritaires, ne faites qu'une passe, et renvoyez `(X_res, y_res)`.
""",
        en="""\
For each majority row (label 0), hold a vote among its `k` nearest neighbours, of either class; `k`
is odd. Drop the row if the minority class wins. Keep every minority row, make a single pass, and
return `(X_res, y_res)`.
""",
        plot="edited_nn, k=3",
    ),
    details=details(
        fr="""\
Il faut garder exactement les lignes d'une de ces variantes, la même sur tous les jeux :

- tous les votes tenus sur le jeu de départ ;
- la suppression au fil d'un parcours dans l'ordre des lignes, une ligne retirée ne votant plus ;
- la classe `EditedNearestNeighbours` de `imblearn.under_sampling` avec ce `k`, y compris son
  réglage par défaut `kind_sel="all"`, où une seule voisine minoritaire fait retirer la ligne.

`k` va de 1 à 7, et il peut n'y avoir aucune ligne à retirer.
""",
        en="""\
Exactly the rows of one of these variants must be kept, the same one on every set:

- holding every vote on the given set;
- deleting as you scan in row order, so that a dropped row no longer votes;
- the class `EditedNearestNeighbours` of `imblearn.under_sampling` with this `k`, even with its
  default `kind_sel="all"`, under which one minority neighbour is enough to drop the row.

`k` goes from 1 to 7, and there may be no row to drop.
""",
    ),
    cases=_edited_cases,
    small_cases=_small_edited_cases,
    judge=_SAME_ROWS,
    picture=draw_kept,
    tied=has_tie,
    misreadings=(SAMPLER_MINUS_ONE,),
    libraries=("imblearn",),
    invariances=(*DISTANCES_ALONE, CLASSES_APART),
)
