"""The float that sets how far an over-sampler goes."""

from collections.abc import Iterator

from numpy.random import Generator

from exercises.common.details import NUMBER_DETAILS
from exercises.numbers import MAJORITY, MINORITY, TARGET_PERCENT
from grader.author import Function, Text, Value

_SHARES = {"percent": TARGET_PERCENT, "rest": 100 - TARGET_PERCENT}


def _shares(rng: Generator) -> Iterator[tuple[float]]:
    drawn = rng.uniform([0.005, 0.05, 0.26, 0.41], [0.05, 0.19, 0.39, 0.499]).round(3).tolist()
    for share in (0.4, *drawn, 0.5, 0.0006):
        yield (share,)


RATIO_BALANCED = Value(
    "ratio_balanced",
    sheet="2.2 Q3a",
    points=1,
    title=Text(fr="Le réglage pour 50 % – 50 %", en="The setting for 50% – 50%"),
    statement=Text(
        fr="Donnez le flottant `sampling_strategy` avec lequel un sur-échantillonneur "
        "d'imbalanced-learn rend deux classes de même taille, à partir de {minority} exemples "
        "minoritaires et de {majority} majoritaires.",
        en="Give the float `sampling_strategy` with which an imbalanced-learn over-sampler "
        "returns two classes of the same size, from {minority} minority and {majority} "
        "majority examples.",
    ).fill(minority=MINORITY, majority=MAJORITY),
    details=NUMBER_DETAILS,
)

RATIO_20_80 = Value(
    "ratio_20_80",
    sheet="2.2 Q3b",
    points=1,
    title=Text(
        fr="Le réglage pour {percent} % – {rest} %", en="The setting for {percent}% – {rest}%"
    ).fill(**_SHARES),
    statement=Text(
        fr="Donnez le flottant `sampling_strategy` avec lequel un sur-échantillonneur "
        "d'imbalanced-learn rend un jeu fait de {percent} % de minoritaires et de {rest} % de "
        "majoritaires, à partir de {minority} exemples minoritaires et de {majority} "
        "majoritaires.",
        en="Give the float `sampling_strategy` with which an imbalanced-learn over-sampler "
        "returns a data set that is {percent}% minority and {rest}% majority, from {minority} "
        "minority and {majority} majority examples.",
    ).fill(minority=MINORITY, majority=MAJORITY, **_SHARES),
    details=NUMBER_DETAILS,
)

SAMPLING_RATIO = Function(
    "sampling_ratio(minority_share)",
    sheet="2.2 Q3",
    points=1,
    title=Text(fr="Le réglage pour toute proportion", en="The setting for any share"),
    statement=Text(
        fr="Renvoyez le flottant `sampling_strategy` d'imbalanced-learn avec lequel la minorité "
        "forme la part `minority_share` du jeu sur-échantillonné.",
        en="Return imbalanced-learn's float `sampling_strategy` with which the minority makes up "
        "the share `minority_share` of the over-sampled set.",
    ),
    details=Text(
        fr="Cette part est une proportion, strictement positive et au plus égale à 0,5. Tolérance "
        ": {tolerance}.",
        en="That share is a proportion, above 0 and at most 0.5. Tolerance: {tolerance}.",
    ).fill(tolerance=0.0001),
    cases=_shares,
)
