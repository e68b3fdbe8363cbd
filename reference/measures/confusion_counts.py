"""The four counts of the confusion matrix."""

from typing import Any

import numpy as np

from grader.author import mistake, solution
from reference.common.arrays import Ints
from reference.common.credit import NEAR_MISS


@solution("confusion_counts")
def confusion_counts(y_true: Ints, y_pred: Ints) -> tuple[int, int, int, int]:
    tp = int(np.sum((y_true == 1) & (y_pred == 1)))
    fn = int(np.sum((y_true == 1) & (y_pred == 0)))
    fp = int(np.sum((y_true == 0) & (y_pred == 1)))
    tn = int(np.sum((y_true == 0) & (y_pred == 0)))
    return tp, fn, fp, tn


@solution("confusion_counts")
def with_scikit_learn(y_true: Ints, y_pred: Ints) -> Any:
    from sklearn.metrics import confusion_matrix

    return confusion_matrix(y_true, y_pred, labels=[1, 0]).ravel()


@mistake(
    "confusion_counts",
    fr="FN et FP sont échangés. Le second mot désigne la prédiction : un faux *négatif* est un "
    "positif que le modèle a déclaré négatif. Il vient en deuxième position.",
    en="FN and FP are swapped. The second word names the prediction: a false *negative* is a "
    "positive that the model called negative. It comes second.",
)
def fn_fp_swapped(y_true: Ints, y_pred: Ints) -> tuple[int, ...]:
    return confusion_counts(y_pred, y_true)


@mistake(
    "confusion_counts",
    fr="Vous renvoyez `(tn, fp, fn, tp)`, l'ordre de scikit-learn, qui commence par la classe 0. "
    "Ici, on commence par la classe positive, 1.",
    en="You return `(tn, fp, fn, tp)`, scikit-learn's order, which starts with class 0. Here the "
    "positive class, 1, comes first.",
    credit=NEAR_MISS,
)
def scikit_learn_order(y_true: Ints, y_pred: Ints) -> tuple[int, ...]:
    return confusion_counts(y_true, y_pred)[::-1]


@mistake(
    "confusion_counts",
    fr="Les quatre effectifs sont là, mais pas dans l'ordre demandé : `(tp, fn, fp, tn)`, soit la "
    "matrice du TD lue ligne par ligne.",
    en="The four counts are there, but not in the order asked for: `(tp, fn, fp, tn)`, which is "
    "the sheet's matrix read row by row.",
    credit=NEAR_MISS,
)
def wrong_order(y_true: Ints, y_pred: Ints) -> tuple[int, ...]:
    tp, fn, fp, tn = confusion_counts(y_true, y_pred)
    return tp, tn, fp, fn


def _in_order(*places: int) -> object:
    return mistake("confusion_counts", slug="wrong-order", credit=NEAR_MISS)(
        lambda y_true, y_pred: np.take(confusion_counts(y_true, y_pred), places)
    )


OTHER_ORDERS = [
    _in_order(*places) for places in [(0, 3, 1, 2), (0, 2, 3, 1), (0, 1, 3, 2), (3, 1, 2, 0)]
]


@mistake(
    "confusion_counts",
    fr="Vous renvoyez des proportions. La matrice de confusion contient des effectifs, dont la "
    "somme est le nombre d'exemples.",
    en="You return shares. The confusion matrix holds counts, which add up to the number of "
    "examples.",
)
def shares_not_counts(y_true: Ints, y_pred: Ints) -> list[float]:
    return [count / len(y_true) for count in confusion_counts(y_true, y_pred)]


@mistake(
    "confusion_counts",
    fr="Vous renvoyez une matrice 2 × 2. Sortez-en les quatre cases, en vérifiant laquelle est "
    "laquelle : scikit-learn ne les range pas comme le TD.",
    en="You return a 2 × 2 matrix. Take its four cells out, and check which is which: scikit-learn "
    "does not lay them out as the sheet does.",
    credit=NEAR_MISS,
)
def returns_matrix(y_true: Ints, y_pred: Ints) -> Ints:
    return np.reshape(confusion_counts(y_true, y_pred), (2, 2))


@mistake(
    "confusion_counts",
    fr="Votre TP compte toutes les prédictions justes. Un vrai positif est une prédiction juste "
    "*et* positive ; les autres sont les vrais négatifs.",
    en="Your TP counts every correct prediction. A true positive is a prediction that is correct "
    "*and* positive; the others are the true negatives.",
)
def tp_counts_all_correct(y_true: Ints, y_pred: Ints) -> tuple[int, ...]:
    tp, fn, fp, tn = confusion_counts(y_true, y_pred)
    return tp + tn, fn, fp, tn
