"""Class weights. Only their ratio counts, so it is all that the judge keeps."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from exercises.common.labels import minus_one_labels, numbers_in
from grader.author import Choice, Close, Edge, Fault, Function, Text, Value, Written

_NOT_WEIGHTS = Text(
    fr="On attend un dictionnaire à deux clés, 1 et 0 : `{1: ..., 0: ...}`.",
    en="A dict with two keys, 1 and 0, is wanted: `{1: ..., 0: ...}`.",
)
_NOT_POSITIVE = Text(
    fr="Chaque poids doit être un nombre fini, strictement positif.",
    en="Each weight must be a finite number above zero.",
)
_RATIO = Text(
    fr="poids de la classe 1 = {ratio} × poids de la classe 0",
    en="weight of class 1 = {ratio} × weight of class 0",
)
_VERY_RARE = Text(
    fr="la classe 1 représente moins de 1 % des exemples", en="class 1 is under 1% of the examples"
)
_LABELS: dict[object, int] = {1: 1, "1": 1, 0: 0, "0": 0, -1: -1, "-1": -1}


def _log_ratio(case: tuple[Any, ...], value: Any) -> float:
    if not isinstance(value, Mapping) or len(value) != 2:
        raise Fault(_NOT_WEIGHTS, None if isinstance(value, Mapping) else "not-a-dict")
    labels = [_LABELS.get(key) if isinstance(key, str | int | float) else None for key in value]
    if set(labels) != {0, 1}:
        raise Fault(_NOT_WEIGHTS, "minus-one-labels" if set(labels) == {-1, 1} else None)
    logs = {}
    for label, item in zip(labels, value.values(), strict=True):
        weight = numbers_in(item)
        if weight is None or weight.size != 1 or not 0 < weight.item() < math.inf:
            raise Fault(_NOT_POSITIVE)
        logs[label] = math.log(weight.item())
    return logs[1] - logs[0]


def _show_ratio(log_ratio: float) -> Text:
    return _RATIO.fill(ratio=math.exp(min(log_ratio, 30)))


def _labels(rng: Generator) -> Iterator[tuple[NDArray[np.int64]] | Edge]:
    yield (np.array([0, 1, 0, 0, 1, 0, 0]),)
    yield (np.array([1, 0, 0, 0]),)
    counts = rng.integers([[7, 10], [11, 40], [2, 220]], [[10, 13], [20, 80], [3, 299]])
    mild, marked, extreme = (rng.permutation(np.repeat([1, 0], pair)) for pair in counts)
    yield (mild,)
    yield (marked,)
    yield Edge((extreme,), _VERY_RARE)


_SAME_RATIO = Close(within=-math.log(0.98), read=_log_ratio, show=_show_ratio)

WEIGHTS_10_90 = Value(
    "weights_10_90",
    sheet="3 Q1",
    points=1,
    title=Text(fr="Des poids pour 10 % et 90 %", en="Weights for 10% and 90%"),
    statement=Text(
        fr="""\
La classe 1 représente 10 % des exemples, la classe 0 les 90 % restants. Quel poids donner aux
exemples de chaque classe pour que les deux classes pèsent autant au total ?

Donnez un dictionnaire `{1: ..., 0: ...}` de poids strictement positifs. L'échelle est libre : seul
leur rapport compte, à 2 % près.""",
        en="""\
Class 1 makes up 10% of the examples, class 0 the other 90%. What weight should each class's
examples get, so that both classes weigh the same in total?

Give a dict `{1: ..., 0: ...}` of weights above zero. The scale is free: only their ratio counts,
within 2%.""",
    ),
    judge=_SAME_RATIO,
)

BALANCED_CLASS_WEIGHTS = Function(
    "balanced_class_weights(y)",
    sheet="3 Q1",
    points=1,
    title=Text(fr="Des poids équilibrés", en="Balanced weights"),
    statement=Text(
        fr="""\
Généralisez à tout `y` où la classe 1 est minoritaire, si rare soit-elle : renvoyez un
dictionnaire `{1: ..., 0: ...}` de poids strictement positifs, tel que les deux classes aient le
même poids total, à 2 % près. L'échelle est libre, et `y` contient les deux classes, en 300
étiquettes au plus.""",
        en="""\
Do the same for any `y` in which class 1 is the minority, however rare: return a dict
`{1: ..., 0: ...}` of weights above zero, such that both classes have the same total weight, within
2%. The scale is free, and `y` holds both classes, in 300 labels at most.""",
    ),
    cases=_labels,
    judge=_SAME_RATIO,
    misreadings=(minus_one_labels(0, after=lambda w: {1: w[1], 0: w[-1] if -1 in w else w[0]}),),
)

BALANCED_WEIGHTS_LIMITS = Choice(
    "balanced_weights_limits",
    sheet="3 Q2",
    points=1,
    title=Text(fr="Faut-il toujours équilibrer ?", en="Should the classes always be balanced?"),
    statement=Text(
        fr="On donne aux deux classes le même poids total. Quelles affirmations sont vraies ?",
        en="Both classes are given the same total weight. Which statements are true?",
    ),
    options={
        "a": Text(
            fr="Tirés des effectifs, ces poids peuvent être loin des coûts réels des erreurs.",
            en="These weights come from the counts, and may be far from what errors really cost.",
        ),
        "b": Text(
            fr="Ce sont les poids qui maximisent la F-mesure.",
            en="They are the weights that maximise the F-measure.",
        ),
        "c": Text(
            fr="Les probabilités prédites restent calibrées : seule la frontière se déplace.",
            en="The predicted probabilities stay calibrated: only the boundary moves.",
        ),
        "d": Text(
            fr="Un exemple minoritaire mal étiqueté prend beaucoup d'influence sur le modèle.",
            en="A mislabelled minority example gains a great deal of influence on the model.",
        ),
        "e": Text(
            fr="Le rappel gagné se paie en général par davantage de faux positifs.",
            en="The recall gained is usually paid for with more false positives.",
        ),
    },
)

BALANCED_WEIGHTS_LIMITS_TEXT = Written(
    "balanced_weights_limits_text",
    sheet="3 Q2",
    points=1,
    title=Text(fr="Choisir les poids", en="Choosing the weights"),
    statement=Text(
        fr="De quoi dépend le bon réglage des poids, et comment le chercheriez-vous en pratique ?",
        en="What does the right setting of the weights depend on, and how would you look for it "
        "in practice?",
    ),
)
