"""Mistakes in the search for a partner."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from reference.common.arrays import Floats, Ints
from reference.common.credit import NEAR_MISS
from reference.over_sampling.declaring import wrong_recipes
from reference.over_sampling.families import (
    BORDERLINE,
    EVERY_VARIANT,
    PLAIN_SEARCHES,
    WEIGHTED,
    Tally,
    borderline_starts,
)
from reference.over_sampling.recipes import Recipe, Scene, changed

# A ranking starts with the point itself, so the right ranks are 1 to k.
OWN_NEIGHBOUR = wrong_recipes(
    "own-neighbour",
    [
        *changed(EVERY_VARIANT, ranks=lambda k: slice(0, k)),
        *changed(EVERY_VARIANT, ranks=lambda k: slice(0, k + 1)),
    ],
    fr="Une part de vos nouveaux points sont de simples copies, juste autant que si le point de "
    "départ figurait parmi ses propres voisins, à distance nulle. Il lui faut `k` voisins autres "
    "que lui-même.",
    en="Some of your new points are mere copies, just as many as if the starting point were among "
    "its own neighbours, at distance zero. It needs `k` neighbours other than itself.",
)
# One faulty search often serves both to weigh a start and to choose its partner.
_SHORT_SEARCHES = [
    *borderline_starts(lambda s: Tally(s.votes(s.m - 1), s.m / 2, s.m - 1)),
    *changed(WEIGHTED, weights=lambda s: s.votes(s.k - 1)),
]
ONE_NEIGHBOUR_SHORT = wrong_recipes(
    "one-neighbour-short",
    changed([*EVERY_VARIANT, *_SHORT_SEARCHES], ranks=lambda k: slice(1, k)),
    fr="Vous n'utilisez que `k` − 1 voisins. Il se peut que le point lui-même occupe une des `k` "
    "places avant d'être écarté, ou qu'une tranche ou un tirage s'arrête trop tôt : leur borne "
    "haute est exclue.",
    en="You use only `k` − 1 neighbours. It may be that the point itself takes one of the `k` "
    "places before it is dropped, or that a slice or a draw stops too soon: their upper bound is "
    "left out.",
)
ONE_NEIGHBOUR_TOO_MANY = wrong_recipes(
    "one-neighbour-too-many",
    changed(EVERY_VARIANT, ranks=lambda k: slice(1, k + 2)),
    fr="Vous tirez le partenaire parmi `k` + 1 voisins. N'en demandez un de plus que si vous "
    "écartez ensuite le point lui-même, ce qu'imbalanced-learn fait déjà pour vous.",
    en="You draw the partner among `k` + 1 neighbours. Ask for one more only if you then drop the "
    "point itself, which imbalanced-learn already does for you.",
)
NEAREST_SKIPPED = wrong_recipes(
    "nearest-skipped",
    changed(EVERY_VARIANT, ranks=lambda k: slice(2, k + 2)),
    fr="Le plus proche voisin n'est jamais choisi. Cela arrive quand le point lui-même est écarté "
    "deux fois, ou quand une tranche commence trop loin.",
    en="The nearest neighbour is never chosen. That happens when the point itself is left out "
    "twice, or when a slice starts too far on.",
)
ALWAYS_NEAREST = wrong_recipes(
    "always-nearest",
    changed(EVERY_VARIANT, ranks=lambda k: slice(1, 2)),
    fr="Le partenaire est toujours le plus proche voisin, et vos points s'entassent entre quelques "
    "paires. Tirez-le parmi les `k` plus proches.",
    en="The partner is always the nearest neighbour, so your points crowd between a few pairs. "
    "Draw it among the `k` nearest.",
)
# Five is the default of imbalanced-learn and of scikit-learn, and three the sheet's usual value.
_FIVE_THROUGHOUT = changed(WEIGHTED, weights=lambda s: s.votes(5))
K_IGNORED = wrong_recipes(
    "k-ignored",
    [
        *changed([*EVERY_VARIANT, *_FIVE_THROUGHOUT], ranks=lambda k: slice(1, 5 + 1)),
        *changed(EVERY_VARIANT, ranks=lambda k: slice(1, 3 + 1)),
        *_FIVE_THROUGHOUT,
    ],
    fr="Vous utilisez un nombre fixe de voisins, quel que soit `k`. Transmettez `k` à chaque "
    "recherche de voisins, ou à la classe d'imbalanced-learn.",
    en="You use a fixed number of neighbours, whatever `k` is. Pass `k` on to every neighbour "
    "search, or to imbalanced-learn's class.",
    credit=NEAR_MISS,
)
ANY_PARTNER = wrong_recipes(
    "any-partner",
    changed(EVERY_VARIANT, ranks=lambda k: slice(1, None)),
    fr="Le partenaire est tiré sans tenir compte de la distance. Entre deux points éloignés, on "
    "traverse la classe majoritaire : limitez-vous aux `k` plus proches.",
    en="The partner is drawn with no regard to distance. The way between two distant points "
    "crosses the majority class: keep to the `k` nearest.",
)
FARTHEST_NEIGHBOURS = wrong_recipes(
    "farthest-neighbours",
    changed(PLAIN_SEARCHES, ranks=lambda k: slice(-k, None)),
    fr="Vos partenaires sont les `k` points les plus éloignés. Vérifiez le sens du tri, et le bout "
    "de la liste que vous gardez : `argsort` met les plus petites valeurs au début.",
    en="Your partners are the `k` farthest points. Check the direction of the sort, and which end "
    "of the list you keep: `argsort` puts the smallest values first.",
)
_IN_BOTH_CLASSES = changed(PLAIN_SEARCHES, ranking=lambda s, _: s.everyone)
PARTNERS_OF_BOTH_CLASSES = wrong_recipes(
    "partners-of-both-classes",
    [*_IN_BOTH_CLASSES, *changed(_IN_BOTH_CLASSES, ranks=lambda k: slice(0, k))],
    fr="Vos partenaires sont les plus proches voisins des deux classes, et vous créez donc des "
    "points minoritaires en direction de points majoritaires. Cherchez-les parmi les seuls points "
    "minoritaires.",
    en="Your partners are the nearest neighbours of both classes, so you make minority points on "
    "the way to majority points. Seek them among the minority points alone.",
)

# What a start does when no neighbour is left: search the minority, copy itself, or give up.
_WITH_NO_PARTNER: tuple[Callable[[Scene], Ints | int], ...] = (
    lambda scene: scene.peers[:, : scene.k + 1],
    lambda scene: np.where(np.arange(scene.k + 1) == 1, scene.minority[:, None], -1),
    lambda _: -1,
)


def _filtered(instead: Callable[[Scene], Ints | int], scene: Scene, _: Floats) -> Ints:
    nearest = scene.everyone[:, : scene.k + 1]
    filtered = np.where(scene.y[nearest] == 1, nearest, -1)
    has_none = scene.votes(scene.k)[:, None] == scene.k
    return np.where(has_none, instead(scene), filtered)


PARTNERS_FILTERED_AFTERWARDS = wrong_recipes(
    "partners-filtered-afterwards",
    [
        replace(recipe, ranking=partial(_filtered, instead))
        for recipe in PLAIN_SEARCHES
        for instead in _WITH_NO_PARTNER
    ],
    fr="Vous prenez les `k` plus proches voisins de toutes classes, puis gardez les minoritaires : "
    "il en reste souvent moins de `k`. Pour le partenaire, cherchez directement dans la minorité.",
    en="You take the `k` nearest neighbours of any class, then keep the minority ones, which often "
    "leaves fewer than `k`. For the partner, search the minority directly.",
)
INDICES_OF_ANOTHER_TABLE = wrong_recipes(
    "indices-of-another-table",
    changed(PLAIN_SEARCHES, ranking=lambda s, _: s.minority.searchsorted(s.peers)),
    fr="Vous trouvez les voisins dans le tableau des points minoritaires, puis lisez ces indices "
    "dans `X`, où ils désignent d'autres lignes.",
    en="You find the neighbours in the array of minority points, then look those indices up in "
    "`X`, where they point to other rows.",
)


def _measured(view: Callable[[Scene], Scene], right: Recipe) -> Recipe:
    """The recipe with another distance, for its starts and for their partners."""
    return replace(
        right, weights=lambda s: right.weights(view(s)), ranking=lambda s, _: view(s).peers
    )


NOT_EUCLIDEAN = wrong_recipes(
    "not-euclidean",
    [
        *(_measured(lambda s: s.manhattan, recipe) for recipe in PLAIN_SEARCHES),
        *changed(WEIGHTED, weights=lambda s: s.manhattan.votes(s.k)),
    ],
    fr="Vos voisins sont ceux de la distance de Manhattan, la somme des écarts absolus : soit les "
    "écarts ne sont pas mis au carré, soit la racine est prise avant la somme. On attend la "
    "distance euclidienne.",
    en="Your neighbours are those of the Manhattan distance, the sum of absolute differences: "
    "either the differences are not squared, or the root is taken before the sum. The Euclidean "
    "distance is wanted.",
)
COLUMNS_RESCALED = wrong_recipes(
    "columns-rescaled",
    [_measured(lambda s: s.standardised, recipe) for recipe in PLAIN_SEARCHES],
    fr="Vos voisins sont ceux que donnent des colonnes standardisées. Ici, les distances portent "
    "sur les colonnes telles quelles.",
    en="Your neighbours are those that standardised columns give. Here, distances are taken on the "
    "columns as they are.",
)


def among_the_first_m(recipes: list[Recipe]) -> list[Recipe]:
    return changed(
        recipes, ranking=lambda s, _: s.peers[:, : s.m + 1], ranks=lambda k: slice(1, None)
    )


PARTNERS_WITH_M = wrong_recipes(
    "partners-with-m",
    among_the_first_m(BORDERLINE),
    fr="Vous tirez le partenaire parmi `m` voisins. `m` sert au vote, et `k` au choix du "
    "partenaire.",
    en="You draw the partner among `m` neighbours. `m` is for the vote, and `k` for choosing the "
    "partner.",
)
