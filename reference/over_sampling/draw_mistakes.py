"""Mistakes in the draws, and in the new row itself."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.random import Generator

from grader.author import Text, mistake
from reference.common.arrays import Floats, Ints, Sample
from reference.common.credit import NEAR_MISS
from reference.over_sampling import solutions
from reference.over_sampling.declaring import sampler_of, wrong_alpha, wrong_recipes
from reference.over_sampling.families import ACCEPTED, ONE_OF_EACH, PLAIN_SEARCHES, SMOTE
from reference.over_sampling.recipes import changed
from reference.over_sampling.solutions import rows_to_add, with_new_rows


def _wrong_copies(
    slug: str, copies: Callable[[Floats, Ints, int, Generator], Floats], **options: Any
) -> object:
    """`copies` takes the input, the number of rows to add and a generator."""

    @mistake("random_over_sample", slug=slug, **options)
    def copied(X: Floats, y: Ints, ratio: float, seed: int) -> Sample:
        return with_new_rows(X, y, copies(X, y, rows_to_add(y, ratio), np.random.default_rng(seed)))

    return copied


MAJORITY_COPIED = _wrong_copies(
    "majority-copied",
    lambda X, y, n, rng: rng.choice(X, n),
    fr="Vous copiez des lignes majoritaires. Il se peut que le tirage ne se limite pas aux lignes "
    "où `y` vaut 1, ou qu'un indice tiré pour `X[y == 1]` soit lu dans `X`, où il désigne une "
    "autre ligne.",
    en="You copy majority rows. It may be that the draw is not kept to the rows where `y` is 1, or "
    "that an index drawn for `X[y == 1]` is looked up in `X`, where it points to another row.",
)
NOT_COPIES = _wrong_copies(
    "not-copies",
    lambda X, y, n, rng: rng.normal(rng.choice(X[y == 1], n), 0.01),
    fr="Des lignes ajoutées n'existent pas dans `X`. Cette méthode duplique des lignes entières, à "
    "l'identique. Cherchez un bruit, un arrondi, une interpolation, des colonnes tirées "
    "séparément, ou un tableau rempli à moitié.",
    en="Some added rows are not found in `X`. This method duplicates whole rows as they are. Look "
    "for noise, rounding, interpolation, columns that are drawn apart, or an array that is only "
    "partly filled.",
)
ONE_ROW_REPEATED = _wrong_copies(
    "one-row-repeated",
    lambda X, y, n, rng: rng.choice(X[y == 1], 1).repeat(n, axis=0),
    fr="Toutes vos copies viennent de la même ligne. Il se peut que le tirage n'ait lieu qu'une "
    "fois, que le générateur soit recréé avec la même graine à chaque tour, ou que l'indice lu ne "
    "soit pas celui qui est tiré.",
    en="All your copies come from the same row. It may be that the draw is made only once, that "
    "the generator is made again from the same seed on each turn, or that the index which is read "
    "is not the one drawn.",
)

_END_ROW = Text(
    fr="La première ou la dernière ligne minoritaire n'est jamais tirée. Vérifiez vos bornes : les "
    "indices commencent à 0, et `range` comme les tirages d'entiers de numpy excluent déjà leur "
    "borne haute.",
    en="The first or the last minority row is never drawn. Check your bounds: indices start at 0, "
    "and both `range` and numpy's draws of integers already leave out their upper bound.",
)
END_ROW_NEVER_DRAWN = [
    _wrong_copies(
        "end-row-never-drawn",
        lambda X, y, n, rng: rng.choice(X[y == 1][:-1], n),
        text=_END_ROW,
        credit=NEAR_MISS,
    ),
    *wrong_recipes(
        "end-row-never-drawn",
        [
            replace(SMOTE, weights=lambda s: s.minority != s.minority[0]),
            replace(SMOTE, weights=lambda s: s.minority != s.minority[-1]),
        ],
        text=_END_ROW,
        credit=NEAR_MISS,
    ),
]

_UNEVEN = Text(
    fr="Vos nouvelles lignes viennent de points permis, mais pas dans les proportions de "
    "l'énoncé : certains servent trop, d'autres trop peu, ce qui déforme la classe minoritaire. "
    "Il se peut qu'un tirage manque ou soit fait une seule fois, hors de sa boucle, que ses "
    "bornes ou ses poids soient faux, ou que la liste où vous tirez change en cours de route.",
    en="Your new rows come from allowed points, but not in the statement's proportions: some are "
    "used too much and others too little, which distorts the minority class. It may be that a "
    "draw is missing or made only once, outside its loop, that its bounds or its weights are "
    "wrong, or that the list that you draw from changes along the way.",
)
UNEVEN_DRAWS = [
    _wrong_copies("uneven-draws", lambda X, y, n, rng: rng.choice(X[y == 1][::2], n), text=_UNEVEN),
    *(
        mistake(recipe.exercise, _UNEVEN, slug="uneven-draws")(sampler_of(recipe))
        for recipe in changed(ONE_OF_EACH, ranks=lambda k: slice(k, k + 1))
    ),
]


def _same_point_repeated(exercise: str) -> object:
    @mistake(
        exercise,
        fr="Vos nouveaux points sont tous le même. Soit c'est un seul et même tableau qui est "
        "rempli puis ajouté à chaque tour (ajoutez-en une copie), soit les tirages ne changent "
        "pas : ils sont faits avant la boucle, ou le générateur y est recréé avec la même graine.",
        en="Your new points are all the same. Either one and the same array is filled and then "
        "appended on each turn (append a copy of it), or the draws do not change: they are made "
        "before the loop, or the generator is made again inside it from the same seed.",
    )
    def same_point_repeated(X: Floats, y: Ints, *rest: Any) -> Sample:
        rows, labels = getattr(solutions, exercise)(X, y, *rest)
        rows[len(X) :] = rows[-1]
        return rows, labels

    return same_point_repeated


SAME_POINT_REPEATED = [_same_point_repeated(exercise) for exercise in ACCEPTED]

ONLY_COPIES = wrong_alpha(
    "only-copies",
    np.zeros_like,
    fr="Tous vos nouveaux points sont des copies : rien n'est synthétisé. Il se peut que le "
    "partenaire soit le point de départ lui-même, que α soit un entier, ou que le point ajouté ne "
    "soit pas celui que vous avez interpolé.",
    en="All your new points are copies: nothing is synthesised. It may be that the partner is the "
    "starting point itself, that α is an integer, or that the point which is added is not the one "
    "that you interpolated.",
)
ALPHA_NOT_REDRAWN = wrong_alpha(
    "alpha-not-redrawn",
    lambda alpha: np.full_like(alpha, 0.5),
    fr="Les mêmes valeurs de α reviennent sans cesse. Il se peut que α soit fixe, trop arrondi ou "
    "tiré hors de la boucle, que le générateur soit recréé avec la même graine, ou qu'un même "
    "tableau soit ajouté plusieurs fois sans être copié.",
    en="The same values of α keep coming back. It may be that α is fixed, rounded too far or drawn "
    "outside the loop, that the generator is made again from the same seed, or that one array is "
    "appended several times without being copied.",
)
ALPHA_NOT_UNIFORM = wrong_alpha(
    "alpha-not-uniform",
    lambda alpha: alpha / 2,
    fr="Vos points ne couvrent pas régulièrement le chemin entre les deux voisins. Pour chaque "
    "coordonnée, α doit être uniforme sur tout l'intervalle [0, 1].",
    en="Your points do not cover the way between the two neighbours evenly. For every coordinate, "
    "α must be uniform over the whole of [0, 1].",
)
ALPHA_NOT_INDEPENDENT = wrong_alpha(
    "alpha-not-independent",
    lambda alpha: np.column_stack([alpha[:, :-1], alpha[:, 0]]),
    fr="Les colonnes d'un point n'ont pas toutes le même α, et pourtant l'un d'eux se déduit des "
    "autres. Tirez soit un seul α pour tout le point, soit un α indépendant pour chaque colonne.",
    en="A point's columns do not all have the same α, and yet one of them follows from the others. "
    "Draw either a single α for the whole point, or an independent one for each column.",
)
NOT_BETWEEN_THE_PAIR = wrong_alpha(
    "not-between-the-pair",
    lambda alpha: 2 * alpha - 1,
    fr="Des points ne restent pas entre le point de départ et son voisin. Vérifiez la formule et "
    "l'intervalle de α : chaque coordonnée doit être une moyenne des leurs, avec deux poids "
    "compris entre 0 et 1, de somme 1.",
    en="Some points do not stay between the starting point and its neighbour. Check the formula "
    "and the range of α: each coordinate must be an average of theirs, with two weights between 0 "
    "and 1 that add up to 1.",
)
AWAY_FROM_THE_NEIGHBOUR = wrong_recipes(
    "away-from-the-neighbour",
    changed(PLAIN_SEARCHES, end=lambda x, z: 2 * x - z),
    fr="Vos points s'éloignent du voisin au lieu d'aller vers lui. Un signe est à l'envers : celui "
    "de la différence entre les deux points, celui du pas, ou celui de α.",
    en="Your points move away from the neighbour instead of towards it. A sign is the wrong way "
    "round: that of the difference between the two points, of the step, or of α.",
)
ABSOLUTE_DIFFERENCE = wrong_recipes(
    "absolute-difference",
    changed(PLAIN_SEARCHES, end=lambda x, z: x + np.abs(z - x)),
    fr="Chaque coordonnée ne peut que croître, même si celle du voisin est plus petite, comme avec "
    "la valeur absolue de la différence. Gardez son signe.",
    en="Each coordinate can only grow, even when the neighbour's is smaller, as with the absolute "
    "value of the difference. Keep its sign.",
)
