"""imbalanced-learn's float, and what it is mistaken for."""

from collections.abc import Callable

import numpy as np

from exercises.numbers import MAJORITY, MINORITY, TARGET_PERCENT
from grader.author import Text, mistake, solution
from reference.common.rounding import rounded

_TARGETS = {"ratio_balanced": 0.5, "ratio_20_80": TARGET_PERCENT / 100}


@solution("sampling_ratio")
def sampling_ratio(minority_share: float) -> float:
    return minority_share / (1 - minority_share)


@solution("ratio_balanced")
def ratio_balanced() -> float:
    return sampling_ratio(0.5)


@solution("ratio_20_80")
def ratio_20_80() -> float:
    return sampling_ratio(TARGET_PERCENT / 100)


ROUNDED = rounded("sampling_ratio", sampling_ratio)


def _slip(slug: str, wrong: Callable[[float], float], text: Text, but: str = "") -> list[object]:
    """One mistake in all three exercises, `but` the one where its value is right or ambiguous."""

    def typed(share: float) -> Callable[[], float]:
        return lambda: wrong(share)

    forms = {"sampling_ratio": wrong} | {name: typed(share) for name, share in _TARGETS.items()}
    return [mistake(name, text, slug=slug)(form) for name, form in forms.items() if name != but]


def _final_minority(share: float) -> float:
    return MAJORITY * sampling_ratio(share)


_COUNT = Text(
    fr="C'est un nombre d'exemples. Le flottant attendu est un rapport entre deux effectifs.",
    en="That is a number of examples. The float wanted is a ratio of two counts.",
)

SLIPS = [
    *_slip(
        "share-of-total",
        lambda share: share,
        Text(
            fr="C'est la part de la minorité dans le jeu entier. `sampling_strategy` "
            "compare la minorité à la *majorité*, pas au total.",
            en="That is the minority's share of the whole set. `sampling_strategy` compares "
            "the minority with the *majority*, not with the total.",
        ),
    ),
    *_slip(
        "majority-share",
        lambda share: 1 - share,
        Text(
            fr="C'est la part de la majorité dans le jeu entier. `sampling_strategy` "
            "compare les deux classes entre elles.",
            en="That is the majority's share of the whole set. `sampling_strategy` compares "
            "the two classes with each other.",
        ),
        but="ratio_balanced",
    ),
    *_slip(
        "inverted",
        lambda share: 1 / sampling_ratio(share),
        Text(
            fr="Le rapport est à l'envers : vous comptez les majoritaires par minoritaire.",
            en="The ratio is upside down: you count majority examples per minority example.",
        ),
        but="ratio_balanced",
    ),
    *_slip(
        "figure-3-rate",
        lambda share: _final_minority(share) / MINORITY - 1,
        Text(
            fr="C'est le R de la figure 3 : le nombre de points créés par exemple "
            "minoritaire. `sampling_strategy` décrit plutôt le jeu *obtenu*.",
            en="That is the R of Figure 3: the points created per minority example. "
            "`sampling_strategy` describes the *resulting* set instead.",
        ),
    ),
    *_slip(
        "growth-factor",
        lambda share: _final_minority(share) / MINORITY,
        Text(
            fr="C'est le facteur par lequel la minorité grandit. `sampling_strategy` "
            "la compare à la majorité, une fois l'échantillonnage fait.",
            en="That is the factor by which the minority grows. `sampling_strategy` compares "
            "it with the majority, once the sampling is done.",
        ),
        but="ratio_balanced",
    ),
    *_slip(
        "current-ratio",
        lambda share: MINORITY / MAJORITY,
        Text(
            fr="C'est le rapport *avant* échantillonnage : avec lui, aucun point n'est ajouté. Le "
            "flottant décrit le jeu que l'on veut obtenir.",
            en="That is the ratio *before* sampling: with it, no point is added. The float "
            "describes the set that you want to end up with.",
        ),
    ),
    *_slip(
        "total-unchanged",
        lambda share: share * (MINORITY + MAJORITY) / MAJORITY,
        Text(
            fr="Vous prenez la part visée sur les exemples de départ. Or le total augmente "
            "avec chaque point ajouté.",
            en="You take the target share of the examples that you start with. But the "
            "total grows with every point added.",
        ),
    ),
    *_slip("count-not-ratio", _final_minority, _COUNT),
    *_slip("count-not-ratio", lambda share: _final_minority(share) - MINORITY, _COUNT),
]


@mistake(
    "ratio_balanced",
    slug="inverted",
    fr="C'est la majorité rapportée à la minorité de départ. `sampling_strategy` "
    "prend le rapport dans l'autre sens, et *après* échantillonnage.",
    en="That is the majority over the minority that you start with. "
    "`sampling_strategy` takes the ratio the other way round, and *after* sampling.",
)
def majority_over_minority() -> float:
    return MAJORITY / MINORITY


@mistake(
    "sampling_ratio",
    fr="Vous traitez `minority_share` comme un pourcentage. C'est une proportion : 30 % s'écrit "
    "`0.3`.",
    en="You treat `minority_share` as a percentage. It is a proportion: 30% is written `0.3`.",
)
def share_in_percent(minority_share: float) -> float:
    return sampling_ratio(minority_share / 100)


@mistake(
    "sampling_ratio",
    fr="Votre fonction renvoie toujours 0. Vérifiez vos parenthèses et vos opérateurs : `/` passe "
    "avant `-`, et `//` tronque.",
    en="Your function always returns 0. Check your parentheses and operators: `/` comes before "
    "`-`, and `//` truncates.",
)
def always_zero(minority_share: float) -> float:
    return minority_share / 1 - minority_share


@mistake(
    "sampling_ratio",
    fr="Doubler la part ne convient qu'à l'équilibre. Quand la part de la minorité change, celle "
    "de la majorité change aussi.",
    en="Doubling the share works only at balance. When the minority's share changes, so does the "
    "majority's.",
)
def share_doubled(minority_share: float) -> float:
    return 2 * minority_share


ADDED_ROWS_ONLY = _slip(
    "added-rows-only",
    lambda share: (_final_minority(share) - MINORITY) / MAJORITY,
    Text(
        fr="Vous ne comptez que les exemples ajoutés. `sampling_strategy` compte toute la "
        "minorité après échantillonnage, exemples d'origine compris.",
        en="You count the added examples alone. `sampling_strategy` counts the whole minority "
        "after sampling, the original examples included.",
    ),
)


@mistake(
    "sampling_ratio",
    fr="Vous interpolez entre les réponses déjà connues, mais la relation n'est pas linéaire. "
    "Écrivez la part de la minorité en fonction des deux effectifs, puis isolez leur rapport.",
    en="You interpolate between the answers that you already have, but the relation is not linear. "
    "Write the minority's share in terms of the two counts, then solve for their ratio.",
)
def interpolated(minority_share: float) -> float:
    shares = sorted([0, *_TARGETS.values()])
    return float(np.interp(minority_share, shares, list(map(sampling_ratio, shares))))
