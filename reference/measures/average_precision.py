"""Average precision."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.author import mistake, solution
from reference.common.arrays import Floats, Ints
from reference.common.credit import NEAR_MISS
from reference.common.rounding import in_percent, rounded
from reference.measures.roc_auc import roc_auc
from reference.measures.top_k import ASCENDING, UNSORTED


@solution("average_precision")
def average_precision(y_true: Ints, scores: Floats) -> float:
    ranked = y_true[np.argsort(-scores)]
    precisions = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
    return float(precisions[ranked == 1].mean())


@solution("average_precision")
def with_scikit_learn(y_true: Ints, scores: Floats) -> Any:
    from sklearn.metrics import average_precision_score

    return average_precision_score(y_true, scores)


ROUNDED = rounded("average_precision", average_precision)
PERCENT = in_percent("average_precision", average_precision)


def _by_rank(y_true: Ints, scores: Floats) -> tuple[NDArray[np.bool_], Floats]:
    """At each rank, whether the example is positive, and the precision."""
    ranked = y_true[np.argsort(-scores)]
    return ranked == 1, np.cumsum(ranked) / np.arange(1, len(ranked) + 1)


@mistake("average_precision", ASCENDING)
def lowest_scores_first(y_true: Ints, scores: Floats) -> float:
    return average_precision(y_true, -scores)


@mistake("average_precision", UNSORTED)
def not_sorted(y_true: Ints, scores: Floats) -> float:
    return average_precision(y_true, -np.arange(len(scores), dtype=float))


@mistake(
    "average_precision",
    fr="Vos précisions suivent l'ordre des scores, mais vous y repérez les positifs avec les "
    "étiquettes dans leur ordre d'origine. Servez-vous des étiquettes triées.",
    en="Your precisions follow the order of the scores, but you pick out the positives with the "
    "labels in their original order. Use the sorted labels.",
)
def labels_left_unsorted(y_true: Ints, scores: Floats) -> float:
    return float(_by_rank(y_true, scores)[1][y_true == 1].mean())


@mistake(
    "average_precision",
    fr="Vous relevez la précision à tous les rangs. Seuls comptent ceux où se trouve un positif, "
    "car le rappel n'augmente que là.",
    en="You take the precision at every rank. Only those that hold a positive count, since recall "
    "rises nowhere else.",
)
def every_rank(y_true: Ints, scores: Floats) -> float:
    return float(_by_rank(y_true, scores)[1].mean())


@mistake("average_precision", slug="every-rank")
def every_rank_over_positives(y_true: Ints, scores: Floats) -> float:
    return float(_by_rank(y_true, scores)[1].sum() / y_true.sum())


@mistake("average_precision", slug="every-rank")
def mean_of_library_curve(y_true: Ints, scores: Floats) -> float:
    return float(np.append(_by_rank(y_true, scores)[1], 1).mean())


@mistake(
    "average_precision",
    fr="Vous divisez la somme des précisions par le nombre d'exemples. Elle a un terme par "
    "*positif* : un classement parfait doit obtenir 1.",
    en="You divide the sum of the precisions by the number of examples. It has one term per "
    "*positive*: a perfect ranking must score 1.",
)
def divided_by_n(y_true: Ints, scores: Floats) -> float:
    return average_precision(y_true, scores) * float(y_true.mean())


@mistake(
    "average_precision",
    fr="Vous renvoyez la somme des précisions, sans en prendre la moyenne.",
    en="You return the sum of the precisions, without taking their mean.",
)
def sum_not_mean(y_true: Ints, scores: Floats) -> float:
    return average_precision(y_true, scores) * int(y_true.sum())


@mistake(
    "average_precision",
    fr="Vous intégrez la courbe précision-rappel par trapèzes. La précision ne varie pas "
    "linéairement entre deux points : la précision moyenne est l'aire sous la courbe en escalier.",
    en="You integrate the precision-recall curve by trapezoids. Precision does not vary linearly "
    "between two points: average precision is the area under the step curve.",
)
def trapezoids(y_true: Ints, scores: Floats) -> float:
    positive, precisions = _by_rank(y_true, scores)
    return float((precisions + np.append(1, precisions[:-1]))[positive].mean() / 2)


@mistake("average_precision", slug="trapezoids")
def trapezoids_from_first_rank(y_true: Ints, scores: Floats) -> float:
    positive, precisions = _by_rank(y_true, scores)
    return float(np.trapezoid(precisions, np.cumsum(positive) / positive.sum()))


@mistake(
    "average_precision",
    fr="Vous remplacez chaque précision par la meilleure des suivantes. C'est la précision "
    "*interpolée*, plus optimiste : ici, on garde celle du rang lui-même.",
    en="You replace each precision by the best one further down. That is *interpolated* precision, "
    "which is more optimistic: here, keep the one at the rank itself.",
)
def interpolated(y_true: Ints, scores: Floats) -> float:
    positive, precisions = _by_rank(y_true, scores)
    return float(np.maximum.accumulate(precisions[::-1])[::-1][positive].mean())


@mistake(
    "average_precision",
    fr="Vos rangs sont décalés de un. Le meilleur exemple est au rang 1, et la précision au rang k "
    "porte sur les k premiers exemples, le k-ième compris.",
    en="Your ranks are off by one. The best example has rank 1, and the precision at rank k is "
    "over the first k examples, the k-th included.",
    credit=NEAR_MISS,
)
def rank_off_by_one(y_true: Ints, scores: Floats) -> float:
    places = np.flatnonzero(_by_rank(y_true, scores)[0])
    return float(np.mean(np.arange(1, len(places) + 1) / places))


@mistake("average_precision", slug="rank-off-by-one", credit=NEAR_MISS)
def ranks_from_two(y_true: Ints, scores: Floats) -> float:
    places = np.flatnonzero(_by_rank(y_true, scores)[0])
    return float(np.mean(np.arange(1, len(places) + 1) / (places + 2)))


@mistake("average_precision", slug="rank-off-by-one", credit=NEAR_MISS)
def positive_counted_late(y_true: Ints, scores: Floats) -> float:
    places = np.flatnonzero(_by_rank(y_true, scores)[0])
    return float(np.mean(np.arange(len(places)) / (places + 1)))


@mistake(
    "average_precision",
    fr="Vous faites la moyenne des *rappels*, qui ne dépend même pas du classement. La précision "
    "au rang k divise par k.",
    en="You average the *recalls*, which does not even depend on the ranking. The precision at "
    "rank k divides by k.",
)
def recall_for_precision(y_true: Ints, scores: Floats) -> float:
    return float((y_true.sum() + 1) / (2 * y_true.sum()))


@mistake(
    "average_precision",
    fr="C'est l'aire sous la courbe ROC. La précision moyenne résume une autre courbe, celle de la "
    "précision en fonction du rappel.",
    en="This is the area under the ROC curve. Average precision sums up another curve, that of "
    "precision against recall.",
)
def roc_area(y_true: Ints, scores: Floats) -> float:
    return roc_auc(y_true, scores)


@mistake(
    "roc_auc",
    fr="C'est la précision moyenne, qui résume la courbe précision-rappel. La courbe ROC trace le "
    "rappel en fonction du taux de faux positifs.",
    en="This is average precision, which sums up the precision-recall curve. The ROC curve plots "
    "recall against the false positive rate.",
)
def precision_recall_area(y_true: Ints, scores: Floats) -> float:
    return float(np.mean([y_true[scores >= score].mean() for score in scores[y_true == 1]]))


@mistake(
    "average_precision",
    fr="Chaque pas de rappel est multiplié par la précision de son autre extrémité, celle du rang "
    "qui *précède* le positif. `precision_recall_curve` range ses points par rappel décroissant.",
    en="Each step in recall is multiplied by the precision at its other end, that of the rank "
    "*before* the positive. `precision_recall_curve` lists its points by decreasing recall.",
)
def precision_one_rank_early(y_true: Ints, scores: Floats) -> float:
    is_positive, precisions = _by_rank(y_true, scores)
    return float(np.r_[1, precisions[:-1]][is_positive].mean())


@mistake(
    "average_precision",
    fr="Vous divisez une somme de succès par une somme de rangs. Il faut la moyenne des quotients, "
    "et non le quotient des moyennes.",
    en="You divide a sum of hits by a sum of ranks. The mean of the quotients is wanted, and not "
    "the quotient of the means.",
)
def quotient_of_sums(y_true: Ints, scores: Floats) -> float:
    ranks = np.flatnonzero(_by_rank(y_true, scores)[0]) + 1
    return float((len(ranks) + 1) / 2 / ranks.mean())
