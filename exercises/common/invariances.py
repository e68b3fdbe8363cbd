"""Changes to a case that leave a right result as it was, each with the faults that it reveals."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import Invariance, Text

Case = tuple[Any, ...]

_ORDER = Text(
    fr="Votre résultat change quand les mêmes exemples sont donnés dans un autre ordre, alors "
    "qu'il ne le devrait pas. Il se peut qu'une position prise dans un tableau (trié, filtré ou "
    "raccourci) serve dans un autre, qu'un tri manque ou ne soit pas défait, que des exemples "
    "soient appariés selon leur place, ou qu'une boucle en saute, ou garde une valeur du tour "
    "précédent.",
    en="Your result changes when the same examples come in another order, and it should not. It "
    "may be that a position in one array (sorted, filtered or shortened) is used in another, that "
    "a sort is missing or is not undone, that examples are paired by their place, or that a loop "
    "skips some, or keeps a value from the turn before.",
)
_NO_PROPORTION = Text(
    fr="Votre résultat change quand chaque exemple compte plusieurs fois, alors que les "
    "proportions sont les mêmes. Vérifiez par quoi vous divisez, puis cherchez une constante "
    "ajoutée à un effectif, une parenthèse manquante ou un arrondi.",
    en="Your result changes when every example is counted several times, although the proportions "
    "are the same. Check what you divide by, then look for a constant added to a count, a missing "
    "bracket or a rounding.",
)
_NO_SUM = Text(
    fr="Quand chaque exemple est donné deux fois, votre résultat ne double pas : ce n'est pas une "
    "somme sur les exemples. Cherchez une moyenne, une valeur initiale non nulle, un produit "
    "d'effectifs, ou un total qui est remplacé au lieu d'être augmenté.",
    en="When every example is given twice, your result does not double: it is not a sum over the "
    "examples. Look for a mean, a starting value other than zero, a product of counts, or a total "
    "that is replaced instead of added to.",
)
_SCORE_VALUES = Text(
    fr="Votre résultat change quand les scores changent sans que leur ordre bouge. Seul le "
    "classement doit compter : cherchez un seuil fixe, un arrondi, ou un score pris pour un rang, "
    "un poids ou une étiquette.",
    en="Your result changes when the scores change and their order does not. The ranking alone "
    "must count: look for a fixed threshold, a rounding, or a score taken for a rank, a weight or "
    "a label.",
)
_CURRENCY = Text(
    fr="Votre résultat ne suit pas quand tous les coûts sont exprimés dans une autre monnaie. "
    "Cherchez un terme qu'aucun coût ne multiplie (il peut manquer des parenthèses), deux coûts "
    "multipliés entre eux, ou un arrondi.",
    en="Your result does not follow when all the costs are given in another currency. Look for a "
    "term that no cost multiplies (brackets may be missing), two costs multiplied together, or a "
    "rounding.",
)
_COLUMNS = Text(
    fr="Vous ne retirez pas les mêmes lignes quand les colonnes de `X` changent d'ordre : votre "
    "distance ne les traite pas toutes de même. Il se peut qu'elle en oublie, ou qu'une colonne "
    "soit prise pour autre chose.",
    en="You drop other rows when the columns of `X` come in another order, so your distance does "
    "not treat them all alike. It may leave some out, or take one for something else.",
)
_UNIT = Text(
    fr="Vous ne retirez pas les mêmes lignes quand tout `X` est exprimé dans une autre unité, "
    "alors que les voisins sont les mêmes. Un nombre qui n'est pas une distance se mêle aux "
    "vôtres : une constante qui tient lieu d'infini, un seuil, un arrondi, l'étiquette, ou un "
    "carré comparé à une racine.",
    en="You drop other rows when all of `X` is given in another unit, although the neighbours are "
    "the same. A number that is no distance gets mixed with yours: a constant that stands for "
    "infinity, a threshold, a rounding, the label, or a square compared with a root.",
)
_ORIGIN = Text(
    fr="Vous ne retirez pas les mêmes lignes quand tous les points sont déplacés ensemble. Votre "
    "distance dépend donc de leur position, et pas seulement de leur différence : vérifiez sa "
    "formule.",
    en="You drop other rows when all the points are moved together. So your distance depends on "
    "where they lie, and not on their difference alone: check its formula.",
)
_ROTATION = Text(
    fr="Vous ne retirez pas les mêmes lignes quand tout le nuage de points tourne. Votre distance "
    "n'est donc pas la distance euclidienne sur les colonnes telles quelles. Cherchez des valeurs "
    "absolues, une somme faite avant le carré, ou des colonnes remises à l'échelle.",
    en="You drop other rows when the whole cloud of points is turned. So your distance is not the "
    "Euclidean one on the columns as they are. Look for absolute values, a sum taken before the "
    "square, or rescaled columns.",
)


def _each_array(change: Callable[[Any], Any]) -> Callable[[Case], Case]:
    return lambda case: tuple(change(arg) if isinstance(arg, np.ndarray) else arg for arg in case)


def _first(change: Callable[[Any], Any]) -> Callable[[Case], Case]:
    return lambda case: (change(case[0]), *case[1:])


def _costs_in_cents(case: Case) -> Case:
    return *case[:-2], 100 * case[-2], 100 * case[-1]


def _turned(X: Any) -> Any:
    return np.hstack([X[:, :2] @ [[0.8, 0.6], [-0.6, 0.8]], X[:, 2:]])


def _minority_first(case: Case) -> Any:
    """The majority keeps its order, on which editing as one scans may depend."""
    return np.argsort(case[1] == 0, kind="stable")


_reversed = _each_array(lambda array: array[::-1].copy())
_twice = _each_array(lambda array: np.tile(array, 2))

ANY_ORDER = Invariance(_ORDER, _reversed)
ONE_FOR_EACH_ROW = Invariance(_ORDER, _reversed, lambda _, values: values[::-1])
CLASSES_APART = Invariance(
    _ORDER,
    lambda case: _each_array(lambda array: array[_minority_first(case)])(case),
    lambda case, values: values[_minority_first(case).argsort()],
)
PROPORTION = Invariance(_NO_PROPORTION, _twice)
SUM = Invariance(_NO_SUM, _twice, lambda _, total: np.divide(total, 2))
RANKS_ALONE = Invariance(_SCORE_VALUES, lambda case: (case[0], 4 * case[1] + 3, *case[2:]))
SAME_IN_CENTS = Invariance(_CURRENCY, _costs_in_cents)
TOTAL_IN_CENTS = Invariance(_CURRENCY, _costs_in_cents, lambda _, total: total / 100)
DISTANCES_ALONE = (
    Invariance(_COLUMNS, _first(lambda X: X[:, ::-1].copy())),
    Invariance(_UNIT, _first(lambda X: X * 64)),
    Invariance(_ORIGIN, _first(lambda X: X + np.abs(X).max())),
    Invariance(_ROTATION, _first(_turned)),
)


def proportion_of(counts: int) -> Invariance:
    """For a function whose first arguments are this many counts."""
    return Invariance(
        _NO_PROPORTION, lambda case: (*(8 * n for n in case[:counts]), *case[counts:])
    )
