"""The area under the ROC curve."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import Text, mistake, solution
from reference.common.arrays import Floats, Ints
from reference.common.credit import NEAR_MISS
from reference.common.rounding import in_percent, rounded


@solution("roc_auc")
def roc_auc(y_true: Ints, scores: Floats) -> float:
    # One row per positive, one column per negative.
    gaps = scores[y_true == 1][:, None] - scores[y_true == 0]
    return float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)


@solution("roc_auc")
def with_scikit_learn(y_true: Ints, scores: Floats) -> Any:
    from sklearn.metrics import roc_auc_score

    return roc_auc_score(y_true, scores)


ROUNDED = rounded("roc_auc", roc_auc)
PERCENT = in_percent("roc_auc", roc_auc)


@mistake(
    "roc_auc",
    fr="Une paire à égalité compte pour 0 chez vous, au lieu d'un demi. Sur la courbe, des ex æquo "
    "tracent un segment oblique : l'aire en dessous est un trapèze, pas un rectangle.",
    en="A tied pair counts 0 in your code, instead of one half. On the curve, equal scores draw a "
    "slanted segment: the area under it is a trapezoid, not a rectangle.",
    credit=NEAR_MISS,
)
def ties_count_zero(y_true: Ints, scores: Floats) -> float:
    return float(np.mean(scores[y_true == 1][:, None] > scores[y_true == 0]))


@mistake(
    "roc_auc",
    fr="Une paire à égalité compte pour 1 chez vous, au lieu d'un demi. Un modèle qui donne le "
    "même score à tous les exemples passerait ainsi pour parfait.",
    en="A tied pair counts 1 in your code, instead of one half. A model that gives every example "
    "the same score would then look perfect.",
    credit=NEAR_MISS,
)
def ties_count_one(y_true: Ints, scores: Floats) -> float:
    return 1 - ties_count_zero(y_true, -scores)


_TIES_BY_POSITION = Text(
    fr="Votre tri départage les ex æquo selon leur place dans le tableau, si bien que le résultat "
    "dépend de l'ordre des lignes. Traitez d'un seul bloc les exemples de même score (ou donnez-"
    "leur leur rang moyen).",
    en="Your sort breaks ties by their place in the array, so the result depends on the order of "
    "the rows. Treat the examples of equal score as one block (or give them their mean rank).",
)


def _ranked_by(worst_first: Callable[[Floats], Ints]) -> object:
    return mistake("roc_auc", _TIES_BY_POSITION, slug="ties-by-position", credit=NEAR_MISS)(
        lambda y_true, scores: roc_auc(y_true, np.argsort(worst_first(scores)).astype(float))
    )


TIES_BY_POSITION = [
    _ranked_by(lambda scores: np.argsort(scores)),
    _ranked_by(lambda scores: np.argsort(-scores)[::-1]),
    _ranked_by(lambda scores: np.argsort(scores, kind="stable")),
    _ranked_by(lambda scores: np.argsort(-scores, kind="stable")[::-1]),
]


@mistake(
    "roc_auc",
    fr="Vous obtenez 1 − AUC, l'aire *au-dessus* de la courbe. Le sens du tri, les deux classes ou "
    "les deux axes sont inversés : un positif doit avoir le plus grand score.",
    en="You get 1 − AUC, the area *above* the curve. The direction of the sort, the two classes or "
    "the two axes are reversed: a positive should have the higher score.",
)
def area_above_curve(y_true: Ints, scores: Floats) -> float:
    return 1 - roc_auc(y_true, scores)


@mistake(
    "roc_auc",
    fr="Votre aire a le mauvais signe : la courbe est parcourue de droite à gauche, ou une "
    "soustraction est à l'envers. Chaque pas du taux de faux positifs doit être positif.",
    en="Your area has the wrong sign: the curve is walked from right to left, or a "
    "subtraction is the wrong way round. Each step of the false positive rate must be positive.",
)
def negative_area(y_true: Ints, scores: Floats) -> float:
    return -roc_auc(y_true, scores)


@mistake(
    "roc_auc",
    fr="Vous changez les scores en prédictions au seuil 0,5, ce qui donne la balanced accuracy. "
    "La courbe ROC passe en revue *tous* les seuils.",
    en="You turn the scores into predictions at 0.5, which gives balanced accuracy. The ROC curve "
    "goes through *every* threshold.",
)
def fixed_threshold(y_true: Ints, scores: Floats) -> float:
    return roc_auc(y_true, (scores > 0.5).astype(float))


_GRID = Text(
    fr="Vos seuils forment une grille de 0 à 1. Or un score peut sortir de cet intervalle, et deux "
    "scores tomber entre les mêmes seuils. Prenez pour seuils les scores eux-mêmes.",
    en="Your thresholds form a grid from 0 to 1. But a score may lie outside that range, and two "
    "scores may fall between the same thresholds. Take the scores themselves as thresholds.",
)


def _on_grid(steps: int) -> object:
    def area(y_true: Ints, scores: Floats) -> float:
        above = scores >= np.linspace(1, 0, steps)[:, None]
        recalls, false_rates = (above[:, y_true == label].mean(axis=1) for label in (1, 0))
        return float(np.trapezoid(recalls, false_rates))

    return mistake("roc_auc", _GRID, slug="grid-of-thresholds")(area)


GRIDS = [_on_grid(steps) for steps in (11, 100, 101, 1000, 1001)]


@mistake(
    "roc_auc",
    fr="Votre courbe ne part pas de (0, 0), le point où rien n'est prédit positif. Il lui manque "
    "un morceau dès que le meilleur score est partagé par les deux classes.",
    en="Your curve does not start from (0, 0), where nothing is predicted positive. It lacks a "
    "piece whenever both classes share the top score.",
    credit=NEAR_MISS,
)
def origin_missing(y_true: Ints, scores: Floats) -> float:
    top = scores == scores.max()
    return roc_auc(y_true, scores) - float(top[y_true == 1].mean() * top[y_true == 0].mean()) / 2


@mistake(
    "roc_auc",
    fr="Votre courbe s'arrête avant (1, 1), le point où tout est prédit positif. Cherchez "
    "une inégalité stricte, que le plus petit score ne passe jamais, ou une boucle trop courte.",
    en="Your curve stops short of (1, 1), where everything is predicted positive. Look for a "
    "strict inequality, which the lowest score never passes, or a loop that ends one step early.",
    credit=NEAR_MISS,
)
def end_missing(y_true: Ints, scores: Floats) -> float:
    last = scores == scores.min()
    piece = last[y_true == 0].mean() * (1 - last[y_true == 1].mean() / 2)
    return roc_auc(y_true, scores) - float(piece)


@mistake(
    "roc_auc",
    fr="Vous comptez bien les paires gagnées, mais ne divisez pas par le bon total : il y a une "
    "paire pour chaque choix d'un positif et d'un négatif.",
    en="You count the winning pairs correctly, but do not divide by the right total: there is one "
    "pair for each choice of a positive and a negative.",
)
def wrong_pair_count(y_true: Ints, scores: Floats) -> float:
    return roc_auc(y_true, scores) * int(y_true.sum() * (1 - y_true).sum())


def _divided_by(total: Callable[[int], float]) -> object:
    return mistake("roc_auc", slug="wrong-pair-count")(
        lambda y_true, scores: wrong_pair_count(y_true, scores) / total(len(y_true))
    )


OTHER_TOTALS = [
    _divided_by(lambda n: n),
    _divided_by(lambda n: n * n),
    _divided_by(lambda n: n * (n - 1) / 2),
]


@mistake(
    "roc_auc",
    fr="Vos trapèzes ont tous la même largeur. La largeur de chacun est le pas que fait le taux de "
    "faux positifs, qui est nul quand le seuil ne franchit que des positifs.",
    en="Your trapezoids all have the same width. Each is as wide as the step that the false "
    "positive rate takes, which is zero when the threshold passes positives alone.",
)
def even_steps(y_true: Ints, scores: Floats) -> float:
    recalls = np.r_[0, (scores[y_true == 1] >= np.unique(scores)[::-1, None]).mean(axis=1)]
    return float((recalls[1:] + recalls[:-1]).mean() / 2)
