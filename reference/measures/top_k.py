"""Precision@k and recall@k, which differ by their denominator and share most mistakes."""

from collections.abc import Callable

import numpy as np

from grader.author import Text, mistake, solution
from reference.common.arrays import Floats, Ints
from reference.common.credit import NEAR_MISS
from reference.common.rounding import in_percent, rounded

Selection = Callable[[Ints, Floats, int], Ints]


@solution("precision_at_k")
def precision_at_k(y_true: Ints, scores: Floats, k: int) -> float:
    best = np.argsort(-scores)[:k]
    return float(y_true[best].sum() / k)


@solution("recall_at_k")
def recall_at_k(y_true: Ints, scores: Floats, k: int) -> float:
    best = np.argsort(-scores)[:k]
    return float(y_true[best].sum() / y_true.sum())


ROUNDED = rounded("precision_at_k", precision_at_k) + rounded("recall_at_k", recall_at_k)
PERCENT = [in_percent("precision_at_k", precision_at_k), in_percent("recall_at_k", recall_at_k)]

ASCENDING = Text(
    fr="Votre classement commence par les plus *petits* scores. `np.argsort` et `sorted` trient "
    "par ordre croissant, alors que les meilleurs exemples ont les plus grands scores.",
    en="Your ranking starts with the *lowest* scores. `np.argsort` and `sorted` sort upwards, "
    "whereas the best examples have the highest scores.",
)
UNSORTED = Text(
    fr="Vous lisez les étiquettes dans l'ordre où elles sont données. Il faut d'abord les ranger "
    "par score décroissant.",
    en="You read the labels in the order in which they are given. They must first be arranged by "
    "decreasing score.",
)
_ONE_TOO_MANY = Text(
    fr="Vous retenez k + 1 exemples. Les indices partent de 0 : le k-ième est à l'indice k − 1, et "
    "la tranche `[:k]` contient déjà k éléments.",
    en="You keep k + 1 examples. Indices start at 0: the k-th is at index k − 1, and the slice "
    "`[:k]` already holds k items.",
)
_ONE_TOO_FEW = Text(
    fr="Vous ne retenez que k − 1 exemples : le k-ième doit en faire partie. Vérifiez la borne de "
    "votre tranche, ou votre inégalité stricte.",
    en="You keep only k − 1 examples: the k-th belongs with them. Check the end of your slice, or "
    "your strict inequality.",
)
_THRESHOLD = Text(
    fr="Vous retenez les scores supérieurs à 0,5. Ici, il n'y a pas de seuil fixe : on garde les "
    "k plus grands scores, quelles que soient leurs valeurs.",
    en="You keep the scores above 0.5. There is no fixed threshold here: the k highest scores are "
    "kept, whatever their values.",
)
_INDICES_AS_RANKS = Text(
    fr="Vous prenez le résultat de `np.argsort` pour le rang de chaque exemple. Il donne "
    "l'inverse : pour chaque rang, l'indice de l'exemple qui l'occupe.",
    en="You take the result of `np.argsort` for each example's rank. It gives the converse: for "
    "each rank, the index of the example that holds it.",
)
_COUNT = Text(
    fr="Vous renvoyez le nombre de positifs retrouvés. On demande une proportion.",
    en="You return the number of positives found. A share is wanted.",
)
_OVER_N = Text(
    fr="Vous divisez par le nombre total d'exemples. Relisez l'énoncé : de quel ensemble "
    "demande-t-on une part ?",
    en="You divide by the number of all examples. Read the statement again: of which set is a "
    "share wanted?",
)
_OVER_SMALLER = Text(
    fr="Vous divisez par le plus petit de k et du nombre de positifs. Cette variante existe, mais "
    "ici le dénominateur est toujours le même, même si la mesure ne peut alors pas atteindre 1.",
    en="You divide by the smaller of k and the number of positives. That variant exists, but here "
    "the denominator is always the same one, even if the measure then cannot reach 1.",
)


def _best(y_true: Ints, scores: Floats, k: int) -> Ints:
    return y_true[np.argsort(-scores)[:k]]


def _wrong_selection(slug: str, text: Text, select: Selection, credit: float = 0) -> list[object]:
    precision = mistake("precision_at_k", text, slug=slug, credit=credit)
    recall = mistake("recall_at_k", text, slug=slug, credit=credit)
    return [
        precision(lambda y, scores, k: select(y, scores, k).sum() / k),
        precision(lambda y, scores, k: select(y, scores, k).mean()),
        recall(lambda y, scores, k: select(y, scores, k).sum() / y.sum()),
    ]


def _wrong_denominator(slug: str, text: Text, size: Callable[[Ints, int], int]) -> list[object]:
    def share(y_true: Ints, scores: Floats, k: int) -> float:
        return float(_best(y_true, scores, k).sum() / size(y_true, k))

    return [mistake(name, text, slug=slug)(share) for name in ("precision_at_k", "recall_at_k")]


SHARED = [
    *_wrong_selection("lowest-scores-first", ASCENDING, lambda y, s, k: _best(y, -s, k)),
    *_wrong_selection("not-sorted", UNSORTED, lambda y, s, k: y[:k]),
    *_wrong_selection("one-too-many", _ONE_TOO_MANY, lambda y, s, k: _best(y, s, k + 1), NEAR_MISS),
    *_wrong_selection("one-too-few", _ONE_TOO_FEW, lambda y, s, k: _best(y, s, k - 1), NEAR_MISS),
    *_wrong_selection("fixed-threshold", _THRESHOLD, lambda y, s, k: y[s > 0.5]),
    *_wrong_selection("indices-as-ranks", _INDICES_AS_RANKS, lambda y, s, k: y[np.argsort(-s) < k]),
    *_wrong_denominator("count-not-share", _COUNT, lambda y, k: 1),
    *_wrong_denominator("divided-by-n", _OVER_N, lambda y, k: len(y)),
    *_wrong_denominator("divided-by-smaller", _OVER_SMALLER, lambda y, k: min(k, int(y.sum()))),
]


@mistake("precision_at_k", slug="fixed-threshold")
def threshold_guarded(y_true: Ints, scores: Floats, k: int) -> float:
    flagged = y_true[scores > 0.5]
    return float(flagged.mean()) if len(flagged) else 0.0


@mistake(
    "precision_at_k",
    fr="Vous divisez par le nombre total de positifs : c'est le rappel@k. La précision se rapporte "
    "aux exemples retenus.",
    en="You divide by the number of all positives: that is recall@k. Precision is over the "
    "examples kept.",
)
def recall_for_precision(y_true: Ints, scores: Floats, k: int) -> float:
    return recall_at_k(y_true, scores, k)


@mistake(
    "recall_at_k",
    fr="Vous divisez par k : c'est la précision@k. Le rappel se rapporte à tous les positifs du "
    "jeu de données, retenus ou non.",
    en="You divide by k: that is precision@k. Recall is over all the positives in the data set, "
    "kept or not.",
)
def precision_for_recall(y_true: Ints, scores: Floats, k: int) -> float:
    return precision_at_k(y_true, scores, k)


@mistake(
    "recall_at_k",
    fr="Vous ne comptez les positifs que parmi les k exemples retenus, si bien que le rappel vaut "
    "toujours 0 ou 1. Les positifs manqués sont justement hors de ces k.",
    en="You count the positives among the k examples kept alone, so recall is always 0 or 1. The "
    "missed positives are just those outside the k.",
)
def positives_of_the_top_only(y_true: Ints, scores: Floats, k: int) -> float:
    return float(_best(y_true, scores, k).any())
