"""What is said of a stage that is at fault in a way that no recipe foresees.

Each program here is one such way. It has no signs, so the rules must find the stage by themselves.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.author import mistake
from reference.common.arrays import Floats, Ints, Sample
from reference.over_sampling.declaring import sampler_of
from reference.over_sampling.families import (
    ADASYN,
    BORDERLINE,
    ONE_OF_EACH,
    SAFE_LEVEL,
    SMOTE,
    WEIGHTED,
)
from reference.over_sampling.recipes import Recipe, Scene, changed


def _unforeseen(slug: str, recipes: Sequence[Recipe], **texts: Any) -> list[object]:
    return [mistake(r.exercise, slug=slug, **texts)(sampler_of(r)) for r in recipes]


def _among_the_last_majority_rows(scene: Scene, _: Floats) -> Ints:
    return scene.among(np.flatnonzero(scene.y == 0)[-scene.k - 1 :])


def _safest_and_first(scene: Scene) -> Ints:
    votes = scene.votes(scene.m or scene.k)
    return np.where(votes == votes.min(), 3, np.arange(len(votes)) == 0)


MAJORITY_ROW_USED = _unforeseen(
    "majority-row-used",
    changed(ONE_OF_EACH, ranking=_among_the_last_majority_rows),
    fr="Sur un grand jeu, certains de vos points se trouvent entre deux lignes dont l'une au moins "
    "est *majoritaire*. Il se peut que voisins ou départs soient pris dans tout `X`, ou qu'un "
    "indice de `X[y == 1]` serve à lire `X`.",
    en="On a large set, some of your points lie between two rows of which one at least is a "
    "*majority* row. It may be that neighbours or starts are taken from all of `X`, or that an "
    "index of `X[y == 1]` is used to read `X`.",
)
FROM_NO_PAIR = _unforeseen(
    "from-no-pair",
    [
        *changed(ONE_OF_EACH, end=lambda x, z: 1 - z),
        *changed([SMOTE], end=lambda x, z: (z + np.roll(z, 1, axis=0)) / 2),
    ],
    fr="Sur un grand jeu, certains de vos points ne sont interpolés entre aucune paire de lignes "
    "de `X`. Il se peut que la formule soit fausse (parenthèses, intervalle de α, bruit ajouté), "
    "qu'un point mêle plus de deux lignes, ou que celles-ci aient été modifiées.",
    en="On a large set, some of your points are interpolated between no pair of rows of `X`. It "
    "may be that the formula is wrong (brackets, the range of α, added noise), that a point mixes "
    "more than two rows, or that these were altered.",
)
PARTNER_NOT_A_NEIGHBOUR = _unforeseen(
    "partner-not-a-neighbour",
    changed(ONE_OF_EACH, ranks=lambda k: slice(k, 2 * k)),
    fr="Sur un grand jeu, certains de vos points se trouvent entre deux lignes minoritaires dont "
    "aucune n'est parmi les `k` plus proches de l'autre. Il se peut que vous lisiez les voisins "
    "d'un autre point, qu'un rang soit pris pour un indice, que leur nombre ne soit pas `k`, "
    "qu'ils soient cherchés parmi les mauvaises lignes, ou que la distance soit fausse.",
    en="On a large set, some of your points lie between two minority rows of which neither is "
    "among the other's `k` nearest. It may be that you read another point's neighbours, that a "
    "rank is taken for an index, that their number is not `k`, that they are sought among the "
    "wrong rows, or that the distance is wrong.",
)
START_NOT_ALLOWED = _unforeseen(
    "start-not-allowed",
    changed([BORDERLINE[0], *WEIGHTED], weights=_safest_and_first),
    fr="Sur un grand jeu, certains de vos points se trouvent entre deux lignes minoritaires dont "
    "aucune ne doit servir de départ, faute d'assez de voisins majoritaires. Vérifiez le compte de "
    "ces voisins, ce que vous en déduisez, et l'indice avec lequel vous lisez le point de départ.",
    en="On a large set, some of your points lie between two minority rows of which neither may be "
    "a start, as they have too few majority neighbours. Check how you count those neighbours, what "
    "you make of the count, and the index with which you read the starting point.",
)
WRONG_QUOTAS = _unforeseen(
    "wrong-quotas",
    [
        *changed([SAFE_LEVEL], weights=lambda scene: scene.votes(scene.k) ** 2),
        *changed([ADASYN], total=lambda scene, _: scene.missing / 5),
    ],
    fr="Vos points partent de lignes permises et vont vers de vrais voisins. Ce qui est faux, "
    "c'est leur nombre pour chaque départ. Vérifiez le compte des voisins majoritaires, la formule "
    "qui en tire ce nombre, puis les bornes et les compteurs de vos boucles.",
    en="Your points start from allowed rows and head for true neighbours. What is wrong is how "
    "many each start yields. Check the count of majority neighbours, the formula that turns it "
    "into that number, then the bounds and the counters of your loops.",
)


def _leaving_zeros(recipe: Recipe) -> object:
    @mistake(
        recipe.exercise,
        fr="Certaines lignes ajoutées ne contiennent que des zéros, comme celles d'un tableau "
        "préparé d'avance et jamais remplies. Vérifiez l'indice auquel chaque point est rangé, et "
        "les bornes de la boucle.",
        en="Some added rows hold nothing but zeros, as do those of an array that was made in "
        "advance and never filled. Check the index at which each point is stored, and the bounds "
        "of the loop.",
    )
    def rows_left_at_zero(*case: Any) -> Sample:
        X, y = sampler_of(recipe)(*case)
        X[len(case[1]) :: 2] = 0
        return X, y

    return rows_left_at_zero


ROWS_LEFT_AT_ZERO = [_leaving_zeros(recipe) for recipe in ONE_OF_EACH]
