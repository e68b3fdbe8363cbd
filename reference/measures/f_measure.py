"""The F-measure. No explanation spells out its formula in counts, which is the question."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import Text, mistake, solution
from reference.common.credit import NEAR_MISS
from reference.common.rounding import in_percent, rounded

Formula = Callable[[int, int, int, float], float]


@solution("f_measure")
def f_measure(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * fn + fp)


@solution("f_measure")
def with_scikit_learn(tp: int, fn: int, fp: int, beta: float) -> Any:
    from sklearn.metrics import fbeta_score

    y_true, y_pred = np.repeat([[1, 1, 0], [1, 0, 1]], [tp, fn, fp], axis=1)
    return fbeta_score(y_true, y_pred, beta=beta, zero_division=0)


ROUNDED = rounded("f_measure", f_measure)
PERCENT = in_percent("f_measure", f_measure)


@mistake(
    "f_measure",
    fr="β n'est pas élevé au carré. Cela ne se voit pas avec β = 1, mais fausse toutes les autres "
    "valeurs.",
    en="β is not squared. That does not show at β = 1, but it spoils every other value.",
)
def beta_not_squared(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fn, fp, beta**0.5)


@mistake(
    "f_measure",
    fr="β n'est élevé au carré qu'à certains endroits. La définition n'utilise que β².",
    en="β is squared in some places only. The definition uses nothing but β².",
)
def beta_partly_squared(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta * fn + fp)


@mistake("f_measure", slug="beta-partly-squared")
def beta_squared_above_only(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta) * tp + beta * fn + fp)


@mistake("f_measure", slug="beta-partly-squared")
def beta_squared_below_only(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fn, fp, beta) * (1 + beta) / (1 + beta**2)


@mistake("f_measure", slug="beta-partly-squared")
def beta_squared_on_fn_only(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta) * tp / ((1 + beta) * tp + beta**2 * fn + fp)


@mistake(
    "f_measure",
    fr="β est multiplié par 2 au lieu d'être élevé au carré. En Python, la puissance s'écrit `**`.",
    en="β is doubled instead of squared. In Python a power is written `**`.",
)
def beta_doubled(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fn, fp, (2 * beta) ** 0.5)


@mistake(
    "f_measure",
    fr="Vous calculez (1 + β)² là où la définition a 1 + β² : le carré ne porte que sur β.",
    en="You compute (1 + β)² where the definition has 1 + β²: only β is squared.",
)
def sum_squared(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta) ** 2 * tp / ((1 + beta) ** 2 * tp + beta**2 * fn + fp)


@mistake("f_measure", slug="sum-squared")
def sum_squared_above_only(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fn, fp, beta) * (1 + beta) ** 2 / (1 + beta**2)


@mistake(
    "f_measure",
    fr="Les deux types d'erreur ont échangé leurs rôles, comme la précision et le rappel : votre β "
    "agit à l'envers. Reprenez le calcul en suivant le terme que multiplie β².",
    en="The two kinds of error have swapped roles, as have precision and recall: your β works "
    "backwards. Go through the algebra again, following the term that β² multiplies.",
)
def beta_on_fp(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fp, fn, beta)


@mistake(
    "f_measure",
    fr="Votre résultat ne dépend pas de `beta` : c'est toujours F₁.",
    en="Your result does not depend on `beta`: it is always F₁.",
)
def beta_ignored(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fn, fp, 1)


@mistake(
    "f_measure",
    fr="Il manque le facteur du numérateur de la définition. Sans lui, un modèle parfait "
    "n'obtient pas 1.",
    en="The factor in the definition's numerator is missing. Without it, a perfect model does not "
    "score 1.",
)
def factor_forgotten(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fn, fp, beta) / (1 + beta**2)


@mistake(
    "f_measure",
    fr="Au dénominateur, TP n'a pas le bon coefficient. Pour vérifier : sans aucune erreur "
    "(FN = FP = 0), la F-mesure doit valoir 1, quel que soit β.",
    en="In the denominator, TP has the wrong coefficient. To check: with no error at all "
    "(FN = FP = 0), the F-measure must be 1, whatever β is.",
)
def tp_coefficient(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta**2) * tp / (tp + beta**2 * fn + fp)


@mistake("f_measure", slug="tp-coefficient")
def tp_times_beta_squared(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta**2) * tp / (beta**2 * tp + beta**2 * fn + fp)


@mistake(
    "f_measure",
    fr="Vos deux types d'erreur ont le même poids, quel que soit β. Or β sert justement à en "
    "pénaliser un plus que l'autre.",
    en="Your two kinds of error weigh the same, whatever β is. Yet the point of β is to penalise "
    "one more than the other.",
)
def errors_weigh_the_same(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + fn + fp)


@mistake("f_measure", slug="errors-weigh-the-same")
def beta_on_both(tp: int, fn: int, fp: int, beta: float) -> float:
    return (1 + beta**2) * tp / ((1 + beta**2) * tp + beta**2 * (fn + fp))


@mistake(
    "f_measure",
    fr="Au dénominateur de la définition, β² multiplie la précision seule, et non la somme de la "
    "précision et du rappel.",
    en="In the definition's denominator, β² multiplies precision alone, not the sum of precision "
    "and recall.",
)
def beta_on_the_sum(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fn, fp, 1) * (1 + beta**2) / (2 * beta**2)


@mistake(
    "f_measure",
    fr="C'est une moyenne arithmétique de la précision et du rappel. La F-mesure en est une "
    "moyenne harmonique, qui chute dès que l'un des deux est faible.",
    en="This is an arithmetic mean of precision and recall. The F-measure is a harmonic mean, "
    "which drops as soon as either is low.",
)
def arithmetic_mean(tp: int, fn: int, fp: int, beta: float) -> float:
    return (tp / (tp + fp) + tp / (tp + fn)) / 2 if tp else 0.0


@mistake("f_measure", slug="arithmetic-mean")
def weighted_arithmetic_mean(tp: int, fn: int, fp: int, beta: float) -> float:
    return (tp / (tp + fp) + beta**2 * tp / (tp + fn)) / (1 + beta**2) if tp else 0.0


@mistake(
    "f_measure",
    fr="En Python, `^` est le « ou exclusif » entre entiers. La puissance s'écrit `**`.",
    en="In Python, `^` is the “exclusive or” of integers. A power is written `**`.",
)
def caret_for_power(tp: int, fn: int, fp: int, beta: Any) -> Any:
    return (1 + beta ^ 2) * tp / ((1 + beta ^ 2) * tp + beta ^ 2 * fn + fp)


@mistake("f_measure", slug="caret-for-power")
def caret_in_brackets(tp: int, fn: int, fp: int, beta: Any) -> Any:
    return (1 + beta ^ 2) * tp / ((1 + beta ^ 2) * tp + (beta ^ 2) * fn + fp)


@mistake("f_measure", slug="caret-for-power")
def caret_taken_first(tp: int, fn: int, fp: int, beta: Any) -> Any:
    square = beta ^ 2
    return (1 + square) * tp / ((1 + square) * tp + square * fn + fp)


@mistake(
    "f_measure",
    fr="Quand TP = 0, le modèle ne retrouve aucun positif : sa F-mesure vaut 0, et non 1.",
    en="When TP = 0 the model finds no positive: its F-measure is 0, not 1.",
    credit=NEAR_MISS,
)
def one_without_tp(tp: int, fn: int, fp: int, beta: float) -> float:
    return f_measure(tp, fn, fp, beta) if tp else 1.0


_DIVIDES_BY_ZERO = Text(
    fr="Votre formule est juste tant que TP > 0, mais divise par zéro quand TP = 0, où la F-mesure "
    "vaut 0. Simplifiée jusqu'à ne contenir que TP, FN et FP, la fraction n'a plus ce défaut.",
    en="Your formula is right while TP > 0, but divides by zero when TP = 0, where the F-measure "
    "is 0. Once reduced to TP, FN and FP alone, the fraction no longer has that flaw.",
)


def _undefined(formula: Formula, when: Callable[[int, int], bool]) -> Formula:
    """The formula as computed through precision and recall, without every guard that they need."""

    def unguarded(tp: int, fn: int, fp: int, beta: float) -> float:
        if tp == 0 and when(fn, fp):
            raise ZeroDivisionError
        return formula(tp, fn, fp, beta)

    return unguarded


DIVIDES_BY_ZERO = [
    mistake("f_measure", _DIVIDES_BY_ZERO, slug="divides-by-zero", credit=NEAR_MISS)(
        _undefined(f_measure, when)
    )
    for when in (
        lambda fn, fp: True,
        lambda fn, fp: fn == 0,
        lambda fn, fp: fp == 0,
        lambda fn, fp: fn > 0,
        lambda fn, fp: fp > 0,
        lambda fn, fp: fn * fp == 0,
        lambda fn, fp: fn * fp > 0,
    )
]

# A wrong formula is still named when it also divides by zero.
UNGUARDED = [
    mistake("f_measure", slug=wrong.slug)(_undefined(wrong, lambda fn, fp: True))
    for wrong in (
        beta_not_squared,
        beta_squared_above_only,
        beta_squared_below_only,
        beta_doubled,
        sum_squared_above_only,
        beta_on_fp,
        beta_ignored,
        factor_forgotten,
        beta_on_the_sum,
    )
] + [
    mistake("f_measure", slug=wrong.slug)(_undefined(wrong, lambda fn, fp: fn * fp == 0))
    for wrong in (arithmetic_mean, weighted_arithmetic_mean)
]
