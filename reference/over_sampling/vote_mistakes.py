"""Mistakes in Borderline-SMOTE's choice of starting points."""

from dataclasses import replace
from functools import partial

import numpy as np

from reference.common.arrays import Mask
from reference.common.credit import NEAR_MISS
from reference.over_sampling.declaring import wrong_recipes
from reference.over_sampling.families import (
    BORDERLINE,
    Tally,
    all_alike,
    borderline_starts,
    borderline_variants,
)
from reference.over_sampling.partner_mistakes import among_the_first_m
from reference.over_sampling.recipes import Recipe, Scene, changed

_WITH_NOISE, _ = BORDERLINE

_ONE_VOTE_SHORT = borderline_variants(lambda s: Tally(s.votes(s.m - 1), s.m / 2, s.m))
VOTES_FOR_ITSELF = wrong_recipes(
    "votes-for-itself",
    # One faulty search often serves both the vote and the choice of partner.
    [*_ONE_VOTE_SHORT, *changed(_ONE_VOTE_SHORT, ranks=lambda k: slice(0, k))],
    fr="Le vote ne porte que sur `m` − 1 vrais voisins, et des points de la frontière passent pour "
    "sûrs. Soit le point lui-même occupe une des `m` places, soit il est écarté sans être "
    "remplacé. Il lui faut `m` voisins autres que lui.",
    en="Only `m` − 1 real neighbours vote, so some border points pass for safe. Either the point "
    "itself takes one of the `m` places, or it is dropped and no other is taken. It needs `m` "
    "neighbours other than itself.",
)
VOTE_TOO_STRICT = wrong_recipes(
    "vote-too-strict",
    borderline_variants(lambda s: Tally(s.votes(s.m), s.m / 2 + 1, s.m)),
    fr="Les points mal classés à une voix près ne sont pas retenus. Plus de la moitié des `m` "
    "voisins suffit, et le point lui-même ne vote pas.",
    en="The points that are misclassified by a single vote are not retained. More than half of the "
    "`m` neighbours is enough, and the point itself has no vote.",
)
VOTE_TOO_LENIENT = wrong_recipes(
    "vote-too-lenient",
    borderline_variants(lambda s: Tally(s.votes(s.m), s.m / 2 - 1, s.m)),
    fr="Vous retenez aussi les points bien classés à une voix près. Il faut plus de la moitié des "
    "`m` voisins : 2 sur 3, 3 sur 5.",
    en="You also retain the points that are rightly classified by a single vote. It takes more "
    "than half of the `m` neighbours: 2 of 3, 3 of 5.",
)
ANY_MAJORITY_NEIGHBOUR = wrong_recipes(
    "any-majority-neighbour",
    borderline_variants(lambda s: Tally(s.votes(s.m), 0, s.m)),
    fr="Un seul voisin majoritaire vous suffit pour retenir un point. Il n'est à la frontière que "
    "si le vote de ses `m` voisins le classe mal.",
    en="A single majority neighbour is enough for you to retain a point. It is on the border only "
    "if the vote of its `m` neighbours misclassifies it.",
)


def _library_vote(scene: Scene) -> Tally:
    """By default `BorderlineSMOTE` asks ten neighbours, and five votes are enough."""
    return Tally(scene.votes(10), to_exceed=4, unanimous=10)


_, _LIBRARY_STARTS = borderline_starts(_library_vote)
M_IGNORED = wrong_recipes(
    "m-ignored",
    [
        *borderline_variants(_library_vote),
        *borderline_variants(lambda s: Tally(s.votes(3), 3 / 2, 3)),
        *borderline_variants(lambda s: Tally(s.votes(5), 5 / 2, 5)),
        # With the library's five partners too.
        replace(_LIBRARY_STARTS, ranks=lambda k: slice(1, 5 + 1)),
    ],
    fr="Le vote porte sur un nombre fixe de voisins, quel que soit `m`. Avec imbalanced-learn, `m` "
    "se transmet par `m_neighbors`.",
    en="A fixed number of neighbours vote, whatever `m` is. With imbalanced-learn, pass `m` as "
    "`m_neighbors`.",
    credit=NEAR_MISS,
)
# An even `k` may be read as "more than half" or as "at least half".
_VOTED_BY_K = [
    *borderline_starts(lambda s: Tally(s.votes(s.k), s.k / 2, s.k)),
    *borderline_starts(lambda s: Tally(s.votes(s.k), (s.k - 1) / 2, s.k)),
]
VOTES_WITH_K = wrong_recipes(
    "votes-with-k",
    [*_VOTED_BY_K, *among_the_first_m(_VOTED_BY_K)],
    fr="Vous faites voter `k` voisins. `m` sert au vote, et `k` au choix du partenaire.",
    en="You take the vote of `k` neighbours. `m` is for the vote, and `k` for choosing the "
    "partner.",
)


def _first_rows(right: Recipe, scene: Scene) -> Mask:
    return np.asarray(np.arange(len(scene.minority)) < right.weights(scene).sum())


PLACE_AMONG_RETAINED = wrong_recipes(
    "place-among-retained",
    [replace(recipe, weights=partial(_first_rows, recipe)) for recipe in BORDERLINE],
    fr="Vous partez du bon nombre de points, mais ce sont les premiers de la minorité. Cela arrive "
    "quand une position dans la liste des points retenus est lue dans le tableau de tous les "
    "points minoritaires.",
    en="You start from the right number of points, but they are the first ones of the minority. "
    "That happens when a place in the list of retained points is looked up in the array of all the "
    "minority points.",
)
PLAIN_SMOTE = wrong_recipes(
    "plain-smote",
    [replace(_WITH_NOISE, weights=all_alike)],
    fr="Vous partez de tous les points minoritaires, comme SMOTE : soit le vote manque, soit il "
    "les retient tous, soit son résultat ne sert pas. Borderline-SMOTE ne part que de ceux que "
    "leurs `m` voisins classent mal.",
    en="You start from every minority point, as SMOTE does: either the vote is missing, or it "
    "retains them all, or its result is not used. Borderline-SMOTE starts only from those that "
    "their `m` neighbours misclassify.",
)
SAFE_POINTS_RETAINED = wrong_recipes(
    "safe-points-retained",
    [replace(_WITH_NOISE, weights=lambda s: s.votes(s.m) < s.m / 2)],
    fr="Vous retenez les points que le vote classe bien. Ce sont les autres, à la frontière, qu'il "
    "faut renforcer.",
    en="You retain the points that the vote classifies rightly. It is the others, on the border, "
    "that need reinforcing.",
)
ONLY_NOISE_RETAINED = wrong_recipes(
    "only-noise-retained",
    [replace(_WITH_NOISE, weights=lambda s: s.votes(s.m) == s.m)],
    fr="Vous ne retenez que les points dont tous les voisins sont majoritaires, c'est-à-dire le "
    "bruit. Plus de la moitié des `m` voisins suffit.",
    en="You retain only the points whose neighbours are all majority points, that is, noise. More "
    "than half of the `m` neighbours is enough.",
)
