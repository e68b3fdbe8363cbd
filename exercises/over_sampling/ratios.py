"""The float that sets how far an over-sampler goes."""

from collections.abc import Iterator

from numpy.random import Generator

from grader.author import Function, Text, Value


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
        fr="""\
Un jeu compte 100 exemples minoritaires et 900 majoritaires. Quel flottant faut-il passer au
paramètre `sampling_strategy` d'un sur-échantillonneur d'imbalanced-learn pour obtenir deux classes
de même taille ? Donnez un nombre.""",
        en="""\
A data set has 100 minority and 900 majority examples. Which float must be passed as the
`sampling_strategy` of an imbalanced-learn over-sampler, to get two classes of the same size? Give a
number.""",
    ),
)

RATIO_20_80 = Value(
    "ratio_20_80",
    sheet="2.2 Q3b",
    points=1,
    title=Text(fr="Le réglage pour 20 % – 80 %", en="The setting for 20% – 80%"),
    statement=Text(
        fr="""\
Toujours avec 100 exemples minoritaires et 900 majoritaires, quel flottant `sampling_strategy` donne
un jeu fait de 20 % de minoritaires et de 80 % de majoritaires ? Donnez un nombre.""",
        en="""\
Again with 100 minority and 900 majority examples, which float `sampling_strategy` gives a data set
that is 20% minority and 80% majority? Give a number.""",
    ),
)

SAMPLING_RATIO = Function(
    "sampling_ratio(minority_share)",
    sheet="2.2 Q3",
    points=1,
    title=Text(fr="Le réglage pour toute proportion", en="The setting for any share"),
    statement=Text(
        fr="""\
Généralisez : renvoyez le flottant `sampling_strategy` avec lequel la minorité forme la part
`minority_share` du jeu rééchantillonné. Cette part est une proportion, strictement positive et au
plus égale à 0,5.""",
        en="""\
In general: return the float `sampling_strategy` with which the minority makes up the share
`minority_share` of the resampled set. That share is a proportion, above 0 and at most 0.5.""",
    ),
    cases=_shares,
)
