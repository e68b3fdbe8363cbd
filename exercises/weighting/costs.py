"""Costs of errors: one pair for all, then one pair per example."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from exercises.common.details import MEASURE_DETAILS
from exercises.common.invariances import (
    ANY_ORDER,
    ONE_FOR_EACH_ROW,
    SAME_IN_CENTS,
    SUM,
    TOTAL_IN_CENTS,
)
from exercises.common.labels import minus_one_labels, read_labels
from exercises.common.predictions import edge_if_a_cell_is_empty, predictions
from grader.author import Close, Edge, Function, Text, Written

_EQUAL_COSTS = Text(fr="les deux coûts sont égaux", en="the two costs are equal")
_CERTAIN = Text(fr="une probabilité vaut 0 ou 1", en="a probability is 0 or 1")
_EXTREME = Text(
    fr="une probabilité est très proche de 0 ou de 1", en="a probability is very close to 0 or 1"
)


def _predictions_and_costs(rng: Generator) -> Iterator[tuple[Any, ...] | Edge]:
    for index, labels in enumerate(predictions(rng)):
        costs = sorted(
            rng.uniform(0.1, 12, 2).round(2 + index // 7).tolist(), reverse=index % 3 != 2
        )
        yield edge_if_a_cell_is_empty((*labels, *(costs if index else (5.0, 2.0))))
    cost = round(rng.uniform(0.1, 12), 2)
    yield Edge((*next(predictions(rng)), cost, cost), _EQUAL_COSTS)
    # A cost of 1 looks like a label.
    for costs in ([cost, 1.0], [1.0, cost]):
        yield *next(predictions(rng)), *costs


def _examples_and_costs(rng: Generator) -> Iterator[tuple[NDArray[np.float64], ...] | Edge]:
    yield np.array([0.2, 0.2, 0.6, 0.8]), np.array([9.0, 2, 1, 3]), np.array([1.0, 1, 4, 4])
    # Costs so far apart that the last decimals of a probability count.
    costs = np.array([1500.0, 1, 5000, 2])
    yield Edge((np.array([0.0002, 0.9998, 0.0008, 0.9992]), costs, costs[[1, 0, 3, 2]]), _EXTREME)
    yield Edge((np.array([1.0, 0, 1, 0]), costs, costs[[1, 0, 3, 2]]), _CERTAIN)
    for size in (6, 12):
        c_fn, c_fp = rng.integers(1, 20, (2, size)).astype(float)
        yield (rng.integers(1, 20, size) * 5 - 2) / 100, c_fn, c_fp
    c_fn, c_fp = np.exp(rng.uniform(-1, [[5], [3]], (2, 150))).round(2)
    yield rng.uniform(0.002, 0.998, 150).round(4), c_fn, c_fp
    # Examples a hair from their threshold, so that a rounded one changes some decision.
    near = _cost_shares(c_fn, c_fp)[np.arange(150) % 2, np.arange(150)]
    yield (near + rng.choice([-0.0005, 0.0005], 150)).round(4), c_fn, c_fp


def _cost_shares(c_fn: Any, c_fp: Any) -> Any:
    """Both ways round, and used alike, so that this file does not hold the answer."""
    return np.array([c_fn, c_fp]) / (c_fn + c_fp)


def _near_a_tie(proba: Any, c_fn: Any, c_fp: Any) -> bool:
    return bool(np.abs(_cost_shares(c_fn, c_fp) - proba).min() < 1e-4)


def _read_decisions(case: tuple[Any, ...], value: Any) -> NDArray[np.int64]:
    return read_labels(value, len(case[0]))


TOTAL_COST = Function(
    "total_cost(y_true, y_pred, c_fn, c_fp)",
    sheet="3 Table 2",
    points=1,
    title=Text(fr="Coût total", en="Total cost"),
    statement=Text(
        fr="""\
Renvoyez le coût total des prédictions `y_pred`, les vraies étiquettes étant `y_true`. Chaque faux
négatif coûte `c_fn`, chaque faux positif `c_fp`, et une prédiction juste ne coûte rien.""",
        en="""\
Return the total cost of the predictions `y_pred`, given the true labels `y_true`. Each false
negative costs `c_fn`, each false positive `c_fp`, and a correct prediction costs nothing.""",
    ),
    details=MEASURE_DETAILS.fill(
        cases=Text(
            fr="Les coûts sont des réels positifs. `y_true` contient les deux classes, mais une "
            "case de la matrice de confusion peut être vide.",
            en="The costs are positive real numbers. `y_true` holds both classes, but a cell of "
            "the confusion matrix may be empty.",
        )
    ),
    cases=_predictions_and_costs,
    misreadings=(minus_one_labels(0, 1),),
    libraries=("sklearn.metrics",),
    invariances=(ANY_ORDER, SUM, TOTAL_IN_CENTS),
)

COST_SENSITIVE_DECISION = Function(
    "cost_sensitive_decision(proba, c_fn, c_fp)",
    sheet="3 Q3",
    points=2,
    title=Text(fr="Un coût par exemple", en="A cost for each example"),
    statement=Text(
        fr="""\
Renvoyez pour chaque exemple l'étiquette, 0 ou 1, dont le coût a la plus faible espérance.

Les trois arguments sont des tableaux, avec une valeur par exemple. `proba[i]` est la probabilité
que l'exemple i soit positif. Le manquer coûte `c_fn[i]`, le déclarer positif à tort coûte
`c_fp[i]`, et une décision juste ne coûte rien.""",
        en="""\
Return for each example the label, 0 or 1, whose expected cost is the lower.

The three arguments are arrays, with one value per example. `proba[i]` is the probability that
example i is positive. Missing it costs `c_fn[i]`, wrongly calling it positive costs `c_fp[i]`, and
a correct decision costs nothing.""",
    ),
    details=Text(
        fr="""\
Les probabilités vont de 0 à 1 inclus. Les deux espérances peuvent être très proches, jamais égales.
Une liste ou un tableau convient, d'entiers ou de booléens. Une fonction qui ne se trompe que sur
des cas limites, ou par son format, garde la moitié des points, sauf en notation stricte.""",
        en="""\
Probabilities go from 0 to 1 inclusive. The two expected costs may be very close, but never equal. A
list or an array will do, of ints or of bools. A function that is wrong on edge cases alone, or in
its format, keeps half of the points, unless grading is strict.""",
    ),
    cases=_examples_and_costs,
    tied=_near_a_tie,
    judge=Close(read=_read_decisions),
    invariances=(ONE_FOR_EACH_ROW, SAME_IN_CENTS),
)

COST_SENSITIVE_DECISION_TEXT = Written(
    "cost_sensitive_decision_text",
    sheet="3 Q3",
    points=1,
    title=Text(fr="Des coûts plus fins que la classe", en="Costs finer than the class"),
    statement=Text(
        fr="Décrivez une application où un coût par classe ne suffit pas. De quoi les coûts y "
        "dépendraient-ils, et comment les feriez-vous entrer dans l'apprentissage ou la décision ?",
        en="Describe an application in which one cost per class is not enough. What would the "
        "costs depend on, and how would you bring them into training or into the decision?",
    ),
)
