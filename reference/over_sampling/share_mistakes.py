"""Mistakes in how much each start yields, in Safe-Level-SMOTE and ADASYN."""

from dataclasses import replace

import numpy as np

from reference.common.arrays import Floats
from reference.common.credit import NEAR_MISS
from reference.over_sampling.declaring import wrong_recipes
from reference.over_sampling.families import ADASYN, SAFE_LEVEL, WEIGHTED, all_alike
from reference.over_sampling.recipes import Scene, changed

_ONE_NEIGHBOUR_SHORT = changed(WEIGHTED, weights=lambda s: s.votes(s.k - 1))
COUNTS_ITSELF = wrong_recipes(
    "counts-itself",
    # One faulty search often serves both the count and the choice of partner.
    [*_ONE_NEIGHBOUR_SHORT, *changed(_ONE_NEIGHBOUR_SHORT, ranks=lambda k: slice(0, k))],
    fr="Vous ne comptez les points majoritaires que parmi `k` − 1 vrais voisins. Soit le point "
    "lui-même occupe une des `k` places, soit il est écarté sans être remplacé. Il lui faut `k` "
    "voisins autres que lui.",
    en="You count the majority points among only `k` − 1 real neighbours. Either the point itself "
    "takes one of the `k` places, or it is dropped and no other is taken. It needs `k` neighbours "
    "other than itself.",
)
COUNTS_ONE_TOO_MANY = wrong_recipes(
    "counts-one-too-many",
    changed(WEIGHTED, weights=lambda s: s.votes(s.k + 1)),
    fr="Vous comptez les points majoritaires parmi `k` + 1 voisins. N'en demandez un de plus que "
    "si vous écartez ensuite le point lui-même.",
    en="You count the majority points among `k` + 1 neighbours. Ask for one more only if you then "
    "drop the point itself.",
)
COUNTS_AROUND_ANOTHER_ROW = wrong_recipes(
    "counts-around-another-row",
    changed(WEIGHTED, weights=lambda s: s.votes_around_first_rows),
    fr="Vous comptez les voisins des premières lignes de `X`, et non ceux des points "
    "minoritaires : un indice de `X[y == 1]` ne désigne pas la même ligne dans `X`.",
    en="You count the neighbours of the first rows of `X`, not those of the minority points: an "
    "index of `X[y == 1]` does not point to the same row in `X`.",
)
SAFE_POINTS_FAVOURED = wrong_recipes(
    "safe-points-favoured",
    changed(WEIGHTED, weights=lambda s: s.k - s.votes(s.k)),
    fr="Vos points engendrent d'autant plus qu'ils ont de voisins minoritaires. C'est l'inverse : "
    "ce sont les voisins majoritaires qui rendent un point difficile.",
    en="The more minority neighbours your points have, the more they yield. It is the other way "
    "round: majority neighbours are what make a point difficult.",
)
SAME_FOR_EVERY_EXPOSED_POINT = wrong_recipes(
    "same-for-every-exposed-point",
    changed(WEIGHTED, weights=lambda s: s.votes(s.k) > 0),
    fr="Tous les points qui ont un voisin majoritaire engendrent autant. Un point qui en a deux "
    "fois plus doit engendrer deux fois plus.",
    en="All the points that have a majority neighbour yield as much. A point that has twice as "
    "many must yield twice as much.",
)
SAME_FOR_EVERY_POINT = wrong_recipes(
    "same-for-every-point",
    [
        *changed(WEIGHTED, weights=all_alike),
        replace(SAFE_LEVEL, weights=lambda s: s.k * all_alike(s)),
    ],
    fr="Tous les points minoritaires engendrent autant, comme dans SMOTE. Ici, cela dépend de "
    "leurs voisins majoritaires, à chercher dans le jeu entier.",
    en="Every minority point yields as much, as in SMOTE. Here it depends on their majority "
    "neighbours, which are to be sought in the whole set.",
)
NOISE_SKIPPED = wrong_recipes(
    "noise-skipped",
    changed(WEIGHTED, weights=lambda s: np.where(s.votes(s.k) == s.k, 0, s.votes(s.k))),
    fr="Les points qui n'ont que des voisins majoritaires n'engendrent rien. Dans cette méthode, "
    "ce sont eux qui engendrent le plus ; leurs partenaires se cherchent dans la minorité, même "
    "loin.",
    en="The points with only majority neighbours yield nothing. In this method they yield the "
    "most; their partners are sought in the minority, however far.",
)
ONE_POINT_TOO_FEW = wrong_recipes(
    "one-point-too-few",
    [replace(SAFE_LEVEL, weights=lambda s: np.maximum(s.votes(s.k) - 1, 0))],
    fr="Chaque point engendre un point de moins que `k` − s. Il se peut qu'une boucle commence à 1 "
    "ou s'arrête trop tôt, ou que s compte un point de trop.",
    en="Each point yields one point fewer than `k` − s. It may be that a loop starts at 1 or stops "
    "too soon, or that s counts one point too many.",
    credit=NEAR_MISS,
)
ONE_POINT_TOO_MANY = wrong_recipes(
    "one-point-too-many",
    [replace(SAFE_LEVEL, weights=lambda s: s.votes(s.k) + 1)],
    fr="Chaque point engendre un point de plus que `k` − s. Il se peut qu'une boucle fasse un tour "
    "de trop, ou que s compte un point de moins.",
    en="Each point yields one point more than `k` − s. It may be that a loop makes one turn too "
    "many, or that s counts one point too few.",
    credit=NEAR_MISS,
)
SAFE_POINTS_YIELD_TOO = wrong_recipes(
    "safe-points-yield-too",
    [replace(SAFE_LEVEL, weights=lambda s: np.maximum(s.votes(s.k), 1))],
    fr="Un point sans voisin majoritaire engendre quand même un point. Le compte est exactement "
    "`k` − s, et peut valoir 0.",
    en="A point with no majority neighbour still yields a point. The count is exactly `k` − s, and "
    "it can be 0.",
    credit=NEAR_MISS,
)


def _at_least_one(scene: Scene) -> Floats:
    votes = scene.votes(scene.k)
    return np.asarray(np.maximum(scene.missing * votes / votes.sum(), 1))


AT_LEAST_ONE_EACH = wrong_recipes(
    "at-least-one-each",
    [replace(ADASYN, weights=_at_least_one, total=lambda _, counts: counts.sum())],
    fr="Un point sans voisin majoritaire engendre quand même un point. Sa part est nulle : il ne "
    "doit rien engendrer.",
    en="A point with no majority neighbour still yields a point. Its share is zero, so it must "
    "yield nothing.",
    credit=NEAR_MISS,
)
LEVEL_AS_A_FRACTION = wrong_recipes(
    "level-as-a-fraction",
    [replace(SAFE_LEVEL, weights=lambda s: np.where(s.votes(s.k) == s.k, s.k, s.k - 1))],
    fr="Vos points engendrent `k` ou `k` − 1 points, comme si s était une proportion ou un "
    "booléen. Ici, s est un nombre de voisins, entre 0 et `k`.",
    en="Your points yield `k` or `k` − 1 points, as if s were a proportion or a boolean. Here s is "
    "a number of neighbours, between 0 and `k`.",
)
