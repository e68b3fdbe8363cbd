"""The accepted variants, with what a student who wrote one is told, and the library's versions."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from grader.author import Text, solution
from reference.common.arrays import Floats, Ints
from reference.over_sampling.declaring import sampler_of
from reference.over_sampling.families import ACCEPTED
from reference.over_sampling.recipes import Recipe
from reference.over_sampling.solutions import random_over_sample, rows_to_add, with_new_rows

_SHAPES = {
    "box": Text(
        fr="Vous tirez un α par coordonnée, comme la figure 3 : vos points remplissent la boîte "
        "entre deux voisins. imbalanced-learn en tire un par point, et reste sur leur segment.",
        en="You draw one α per coordinate, as Figure 3 does: your points fill the box between two "
        "neighbours. imbalanced-learn draws one per point, and stays on their segment.",
    ),
    "segment": Text(
        fr="Vous tirez un α par point, comme imbalanced-learn : vos points restent sur le segment "
        "entre deux voisins. La figure 3 en tire un par coordonnée, et remplit leur boîte.",
        en="You draw one α per point, as imbalanced-learn does: your points stay on the segment "
        "between two neighbours. Figure 3 draws one per coordinate, and fills their box.",
    ),
}
_STARTS = {
    "drawn": Text(
        fr="Vos points de départ sont tirés au hasard : chacun ne reçoit sa part qu'en moyenne.",
        en="Your starting points are drawn at random: each gets its share only on average.",
    ),
    "even": Text(
        fr="Chaque point de départ reçoit sa part à l'arrondi près, sans tirage.",
        en="Each starting point gets its share to within rounding, with no draw.",
    ),
}
_RETAINED = {
    "noise-kept": Text(
        fr="Vous partez de tous les points mal classés, comme le TD ; imbalanced-learn écarte ceux "
        "qui n'ont que des voisins majoritaires.",
        en="You start from every misclassified point, as the sheet does; imbalanced-learn leaves "
        "out those with only majority neighbours.",
    ),
    "noise-left-out": Text(
        fr="Vous écartez les points qui n'ont que des voisins majoritaires, comme "
        "imbalanced-learn ; le TD part de tous les points mal classés.",
        en="You leave out the points with only majority neighbours, as imbalanced-learn does; the "
        "sheet starts from every misclassified point.",
    ),
    "noise-kept-retained-partners": Text(
        fr="Vous partez de tous les points mal classés, et cherchez leurs partenaires parmi eux "
        "seuls ; imbalanced-learn écarte le bruit, et les cherche dans toute la minorité.",
        en="You start from every misclassified point, and seek partners among those alone; "
        "imbalanced-learn leaves out noise, and seeks them in the whole minority.",
    ),
    "noise-left-out-retained-partners": Text(
        fr="Vous écartez le bruit, et cherchez les partenaires parmi les seuls points retenus ; "
        "imbalanced-learn les cherche dans toute la minorité.",
        en="You leave out noise, and seek partners among the retained points alone; "
        "imbalanced-learn seeks them in the whole minority.",
    ),
}


@solution(
    "random_over_sample",
    slug="drawn",
    fr="Vous tirez les copies au hasard, comme imbalanced-learn : certaines lignes sont copiées "
    "plus que d'autres. À tour de rôle, elles le seraient toutes autant.",
    en="You draw the copies at random, as imbalanced-learn does: some rows are copied more than "
    "others. Taken in turn, they would all be copied as often.",
)
def _copies_drawn(X: Floats, y: Ints, ratio: float, seed: int) -> tuple[Floats, Ints]:
    return random_over_sample(X, y, ratio, seed)


@solution(
    "random_over_sample",
    slug="even",
    fr="Vous copiez chaque ligne autant de fois, à une près. imbalanced-learn les tire au hasard, "
    "et en copie donc certaines plus que d'autres.",
    en="You copy every row as often, give or take one. imbalanced-learn draws them at random, and "
    "so copies some more than others.",
)
def _copies_in_turn(X: Floats, y: Ints, ratio: float, seed: int) -> tuple[Floats, Ints]:
    return with_new_rows(X, y, X[np.resize(np.flatnonzero(y), rows_to_add(y, ratio))])


def _variant(retained: str, recipe: Recipe, starts: str, shape: str) -> object:
    parts = [part for part in (retained, starts, shape) if part]
    notes = [(_RETAINED | _STARTS | _SHAPES)[part] for part in parts]
    text = Text(fr=" ".join(note.fr for note in notes), en=" ".join(note.en for note in notes))
    sampler = sampler_of(recipe, even=starts == "even", segment=shape == "segment")
    return solution(recipe.exercise, text, slug="-".join(parts))(sampler)


def _variants(exercise: str) -> Iterator[object]:
    starts = list(_STARTS) if exercise in ("smote", "adasyn") else [""]
    for (retained, recipe), start, shape in product(ACCEPTED[exercise].items(), starts, _SHAPES):
        yield _variant(retained, recipe, start, shape)


def _library(exercise: str, name: str, *keywords: str) -> object:
    @solution(exercise)
    def library(X: Floats, y: Ints, *values: Any) -> Any:
        from imblearn import over_sampling

        names = ("sampling_strategy", *keywords, "random_state")
        sampler = getattr(over_sampling, name)(**dict(zip(names, values, strict=True)))
        return sampler.fit_resample(X, y)

    return library


VARIANTS = [variant for exercise in ACCEPTED for variant in _variants(exercise)]
LIBRARY = [
    _library("random_over_sample", "RandomOverSampler"),
    _library("smote", "SMOTE", "k_neighbors"),
    _library("borderline_smote", "BorderlineSMOTE", "k_neighbors", "m_neighbors"),
    _library("adasyn", "ADASYN", "n_neighbors"),
]
