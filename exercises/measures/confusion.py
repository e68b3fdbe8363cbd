"""The confusion matrix, and the measures computed from its four counts."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.details import MEASURE_DETAILS, NUMBER_DETAILS
from exercises.common.invariances import ANY_ORDER, SUM, proportion_of
from exercises.common.labels import minus_one_labels, numbers_in
from exercises.common.predictions import edge_if_a_cell_is_empty, predictions
from exercises.numbers import POSITIVE_PERCENT
from grader.author import Close, Edge, Fault, Function, Text, Value

_NOT_FOUR_COUNTS = Text(
    fr="On attend quatre nombres à la suite : le tuple `(tp, fn, fp, tn)`.",
    en="Four numbers in a row are wanted: the tuple `(tp, fn, fp, tn)`.",
)


def _zero(*cells: str) -> Text:
    equation = " = ".join([*cells, "0"])
    return Text(fr=equation, en=equation)


def _positives_first(case: tuple[Any, ...], matrix: Any) -> Any:
    """The cells of a matrix that is laid out as on the sheet, or as in scikit-learn."""
    cells = np.asarray(matrix).reshape(4)
    return cells if cells[:2].sum() == case[0].sum() else cells[::-1]


def _read_counts(case: tuple[Any, ...], value: Any) -> tuple[float, ...]:
    counts = numbers_in(value)
    if counts is None or counts.squeeze().shape != (4,):
        if counts is not None and counts.shape == (2, 2):
            raise Fault(_NOT_FOUR_COUNTS, "returns-matrix", mend=_positives_first)
        raise Fault(_NOT_FOUR_COUNTS)
    return tuple(int(count) if count.is_integer() else count for count in counts.ravel().tolist())


def _matrices(rng: Generator) -> Iterator[tuple[int, ...] | Edge]:
    yield 3, 1, 2, 8
    for scale in (1, 1, 10, 300):
        yield tuple(rng.integers(scale, [9 * scale, 9 * scale, 20 * scale, 90 * scale]).tolist())
    tp, fn, fp, tn = rng.integers([1, 1, 1, 20], [9, 9, 9, 90]).tolist()
    yield Edge((0, fn, fp, tn), _zero("TP"))
    yield Edge((tp, 0, fp, tn), _zero("FN"))
    yield Edge((tp, fn, 0, tn), _zero("FP"))
    yield Edge((tp, fn, fp + tn, 0), _zero("TN"))
    yield Edge((tp, 0, 0, tn), _zero("FN", "FP"))
    yield Edge((0, fn, tn, 0), _zero("TP", "TN"))
    yield Edge((tp, 0, tn, 0), _zero("FN", "TN"))
    yield Edge((0, fn, 0, tn), _zero("TP", "FP"))


def _counts_and_betas(rng: Generator) -> Iterator[tuple[int, int, int, float] | Edge]:
    def beta(low: float, high: float) -> float:
        return round(rng.uniform(low, high), 2)

    yield 3, 1, 2, 1
    yield 3, 1, 2, 3
    for scale, weight in [(1, 0.5), (1, beta(1.1, 1.9)), (10, beta(0.1, 0.9)), (300, beta(4, 12))]:
        tp, fn, fp = (rng.choice(8 * scale, 3, replace=False) + scale).tolist()
        yield tp, fn, fp, weight
    tp, fn, fp = rng.integers(1, 9, 3).tolist()
    # Here the result is most sensitive to β, so a rounded β² shows.
    yield tp, 9 * tp, fp, 0.25
    # And here to what is added to a denominator.
    yield 1, 199, 1, 0.05
    yield Edge((tp, 0, fp, 2.0), _zero("FN"))
    yield Edge((tp, fn, 0, 0.5), _zero("FP"))
    yield Edge((tp, 0, 0, 1.5), _zero("FN", "FP"))
    for case in [(0, fn, fp, 1.0), (0, fn, 0, 2.0), (0, 0, fp, 0.5)]:
        yield Edge(case, _zero("TP"))


CONFUSION_COUNTS = Function(
    "confusion_counts(y_true, y_pred)",
    sheet="1.2 Table 1",
    points=2,
    title=Text(fr="Matrice de confusion", en="Confusion matrix"),
    statement=Text(
        fr="""\
Renvoyez le tuple `(tp, fn, fp, tn)`, dans cet ordre : les nombres de vrais positifs, de faux
négatifs, de faux positifs et de vrais négatifs. `y_true` contient les vraies étiquettes et `y_pred`
les prédictions, 0 ou 1.""",
        en="""\
Return the tuple `(tp, fn, fp, tn)`, in that order: the numbers of true positives, false negatives,
false positives and true negatives. `y_true` holds the true labels and `y_pred` the predictions, 0
or 1.""",
    ),
    details=Text(
        fr="""\
`y_true` contient toujours les deux classes, mais une case de la matrice peut être vide, ou compter
des centaines d'exemples. Une liste ou un tableau de quatre nombres convient aussi. Une fonction qui
ne se trompe que sur une case vide, ou par son format, garde la moitié des points, sauf en notation
stricte.""",
        en="""\
`y_true` always holds both classes, but a cell of the matrix may be empty, or count hundreds of
examples. A list or an array of four numbers will do too. A function that is wrong only on an empty
cell, or in its format, keeps half of the points, unless grading is strict.""",
    ),
    cases=lambda rng: map(edge_if_a_cell_is_empty, predictions(rng)),
    judge=Close(read=_read_counts),
    misreadings=(minus_one_labels(0, 1),),
    libraries=("sklearn.metrics",),
    invariances=(ANY_ORDER, SUM),
)

BALANCED_ACCURACY = Function(
    "balanced_accuracy(tp, fn, fp, tn)",
    sheet="1.2",
    points=1,
    title=Text(fr="Balanced accuracy", en="Balanced accuracy"),
    statement=Text(
        fr="""\
Renvoyez la *balanced accuracy*, à partir des quatre cases de la matrice de confusion. C'est la
moyenne du rappel (la part des positifs bien classés) et de la spécificité (la part des négatifs
bien classés).""",
        en="""\
Return the *balanced accuracy*, from the four cells of the confusion matrix. It is the mean of
recall (the share of positives that are classified correctly) and specificity (the share of
negatives that are).""",
    ),
    details=MEASURE_DETAILS.fill(
        cases=Text(
            fr="Chaque classe compte au moins un exemple, mais une case peut valoir 0.",
            en="Each class has at least one example, but a cell may be 0.",
        )
    ),
    cases=_matrices,
    libraries=("sklearn.metrics",),
    invariances=(proportion_of(4),),
)

BA_ALL_NEGATIVE = Value(
    "ba_all_negative",
    sheet="1.2 Q1",
    points=1,
    title=Text(fr="Tout prédire négatif", en="Predicting everything negative"),
    statement=Text(
        fr="Donnez la *balanced accuracy* d'un modèle qui répond « négatif » pour tous les "
        "exemples, sur un jeu dont {percent} % sont positifs.",
        en="Give the *balanced accuracy* of a model that answers “negative” for every example, on "
        "a data set of which {percent}% are positive.",
    ).fill(percent=POSITIVE_PERCENT),
    details=NUMBER_DETAILS,
)

F_MEASURE = Function(
    "f_measure(tp, fn, fp, beta)",
    sheet="1.2 Q2",
    points=2,
    title=Text(fr="F-mesure", en="F-measure"),
    statement=Text(
        fr=r"""Renvoyez la F-mesure, exprimée avec TP, FN, FP et β seulement. Elle combine la
précision $P = TP / (TP + FP)$ et le rappel $R = TP / (TP + FN)$ :

$$F_β = \frac{(1 + β^2) P R}{β^2 P + R}$$

Elle vaut 0 lorsque TP = 0, même si la précision ou le rappel n'est alors pas défini.""",
        en=r"""Return the F-measure, written with TP, FN, FP and β alone. It combines precision
$P = TP / (TP + FP)$ and recall $R = TP / (TP + FN)$:

$$F_β = \frac{(1 + β^2) P R}{β^2 P + R}$$

It is 0 when TP = 0, even if precision or recall is then undefined.""",
    ),
    details=MEASURE_DETAILS.fill(
        cases=Text(
            fr="β est un réel strictement positif. Un ou deux des trois effectifs peuvent être "
            "nuls, jamais les trois.",
            en="β is a real number above zero. One or two of the three counts may be 0, but never "
            "all three.",
        )
    ),
    cases=_counts_and_betas,
    libraries=("sklearn.metrics",),
    invariances=(proportion_of(3),),
)

EXERCISES = (CONFUSION_COUNTS, BALANCED_ACCURACY, BA_ALL_NEGATIVE, F_MEASURE)
