"""Class weights. Only their ratio counts, so it is all that the judge keeps."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from exercises.common.details import CHOICE_DETAILS
from exercises.common.invariances import ANY_ORDER, PROPORTION
from exercises.common.labels import minus_one_labels, numbers_in
from exercises.numbers import RARE_PERCENT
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
    if not isinstance(value, Mapping):
        raise Fault(_NOT_WEIGHTS, "not-a-dict", mend=lambda _, weights: dict(enumerate(weights)))
    if len(value) != 2:
        raise Fault(_NOT_WEIGHTS)
    labels = [_LABELS.get(key) if isinstance(key, str | int | float) else None for key in value]
    if set(labels) != {0, 1}:
        if set(labels) == {-1, 1}:
            raise Fault(_NOT_WEIGHTS, "minus-one-labels", mend=lambda _, w: {1: w[1], 0: w[-1]})
        raise Fault(_NOT_WEIGHTS)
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
    # Just short of the edge, so that a weight that is capped lower fails on an ordinary case.
    yield (rng.permutation(np.repeat([1, 0], [3, 297])),)
    yield Edge((extreme,), _VERY_RARE)


_SAME_RATIO = Close(within=-math.log(0.98), read=_log_ratio, show=_show_ratio)
_SHARES = {"percent": RARE_PERCENT, "rest": 100 - RARE_PERCENT}
_ANY_SCALE = Text(
    fr="Les poids sont strictement positifs. L'échelle est libre : seul leur rapport compte, à 2 "
    "% près.",
    en="The weights are above zero. The scale is free: only their ratio counts, within 2%.",
)

WEIGHTS_10_90 = Value(
    "weights_10_90",
    sheet="3 Q1",
    points=1,
    title=Text(
        fr="Des poids pour {percent} % et {rest} %", en="Weights for {percent}% and {rest}%"
    ).fill(**_SHARES),
    statement=Text(
        fr="Donnez le dictionnaire `{1: ..., 0: ...}` du poids d'un exemple de chaque classe, "
        "pour que les deux classes pèsent autant au total. La classe 1 représente {percent} % "
        "des exemples, la classe 0 les {rest} % restants.",
        en="Give the dict `{1: ..., 0: ...}` of the weight of an example of each class, such that "
        "both classes weigh the same in total. Class 1 makes up {percent}% of the examples, "
        "class 0 the other {rest}%.",
    ).fill(**_SHARES),
    details=_ANY_SCALE,
    judge=_SAME_RATIO,
)

BALANCED_CLASS_WEIGHTS = Function(
    "balanced_class_weights(y)",
    sheet="3 Q1",
    points=1,
    title=Text(fr="Des poids équilibrés", en="Balanced weights"),
    statement=Text(
        fr="Renvoyez le dictionnaire `{1: ..., 0: ...}` du poids d'un exemple de chaque classe, "
        "pour que les deux classes de `y` pèsent autant au total.",
        en="Return the dict `{1: ..., 0: ...}` of the weight of an example of each class, such "
        "that both classes of `y` weigh the same in total.",
    ),
    details=Text(
        fr="{scale} `y` contient les deux classes, en 300 étiquettes au plus. La classe 1 y est "
        "minoritaire, et peut être très rare.",
        en="{scale} `y` holds both classes, in 300 labels at most. Class 1 is the minority, and "
        "may be very rare.",
    ).fill(scale=_ANY_SCALE),
    cases=_labels,
    judge=_SAME_RATIO,
    misreadings=(minus_one_labels(0, after=lambda w: {1: w[1], 0: w[-1] if -1 in w else w[0]}),),
    invariances=(ANY_ORDER, PROPORTION),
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
    details=CHOICE_DETAILS,
    options={
        "a": Text(
            fr="Répondre toujours « positif » coûte alors autant que répondre toujours « négatif "
            "».",
            en="Always answering “positive” then costs as much as always answering “negative”.",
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
            fr="Un modèle qui ne trouve aucun positif ne peut plus avoir une erreur pondérée "
            "faible.",
            en="A model that finds no positive can no longer have a low weighted error.",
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
