"""The total cost of predictions, and the decisions of least expected cost."""

import numpy as np

from grader.author import Rubric, Text, mistake, solution
from reference.common.arrays import Floats, Ints
from reference.common.credit import NEAR_MISS
from reference.common.rounding import rounded


@solution("total_cost")
def total_cost(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    fn = np.sum((y_true == 1) & (y_pred == 0))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    return float(c_fn * fn + c_fp * fp)


ROUNDED = rounded("total_cost", total_cost, 0, 1, 2)


@mistake(
    "total_cost",
    slug="costs-swapped",
    fr="Les deux coûts, ou les deux types d'erreur, sont échangés. `c_fn` s'applique aux positifs "
    "manqués (`y_true` vaut 1, `y_pred` vaut 0), et `c_fp` aux fausses alertes.",
    en="The two costs, or the two kinds of error, are swapped. `c_fn` applies to the missed "
    "positives (`y_true` is 1, `y_pred` is 0), and `c_fp` to the false alarms.",
)
def total_swapped(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, y_pred, c_fp, c_fn)


@mistake(
    "total_cost",
    fr="Vous renvoyez le coût moyen par exemple. On demande le total.",
    en="You return the mean cost per example. The total is wanted.",
)
def mean_not_total(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, y_pred, c_fn, c_fp) / len(y_true)


@mistake(
    "total_cost",
    fr="Vous comptez les erreurs sans les pondérer : les deux coûts ne servent pas.",
    en="You count the errors without weighting them: the two costs go unused.",
)
def costs_ignored(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, y_pred, 1, 1)


@mistake(
    "total_cost",
    fr="Seuls les faux négatifs sont facturés. Chaque fausse alerte coûte aussi `c_fp`.",
    en="Only the false negatives are charged. Each false alarm costs `c_fp` too.",
)
def false_positives_free(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, y_pred, c_fn, 0)


@mistake(
    "total_cost",
    fr="Seuls les faux positifs sont facturés. Chaque positif manqué coûte aussi `c_fn`.",
    en="Only the false positives are charged. Each missed positive costs `c_fn` too.",
)
def false_negatives_free(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, y_pred, 0, c_fp)


@mistake(
    "total_cost",
    fr="Vous facturez les deux types d'erreur au même prix. Comptez séparément les faux négatifs "
    "et les faux positifs : chacun a son coût.",
    en="You charge the same for both kinds of error. Count false negatives and false positives "
    "apart: each has its own cost.",
)
def one_cost_for_all(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, y_pred, c_fn + c_fp, c_fn + c_fp)


@mistake(
    "total_cost",
    fr="Seul le premier exemple est compté : votre `return` serait-il dans la boucle ?",
    en="Only the first example is counted: could your `return` be inside the loop?",
)
def return_in_loop(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true[:1], y_pred[:1], c_fn, c_fp)


@mistake("total_cost", slug="one-cost-for-all")
def c_fn_for_all(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, y_pred, c_fn, c_fn)


@mistake(
    "total_cost",
    fr="Vous multipliez les coûts par des *taux* d'erreur. Le coût total se calcule avec les "
    "*nombres* d'erreurs.",
    en="You multiply the costs by error *rates*. The total cost is computed from the *numbers* of "
    "errors.",
)
def rates_not_counts(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, y_pred, c_fn / int(y_true.sum()), c_fp / int((1 - y_true).sum()))


@mistake(
    "total_cost",
    fr="Vous facturez aussi des prédictions justes, sans doute dans un `else`. Il y a quatre cas, "
    "et deux ne coûtent rien.",
    en="You charge for correct predictions too, probably in an `else`. There are four cases, and "
    "two of them cost nothing.",
)
def correct_predictions_charged(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return float(np.where(y_true > y_pred, c_fn, c_fp).sum())


@mistake(
    "total_cost",
    fr="Vos faux positifs et vos faux négatifs se compensent, comme lorsque les écarts sont sommés "
    "avant d'être séparés par signe. Comptez chaque sorte d'erreur à part.",
    en="Your false positives and false negatives cancel out, as when the differences are summed "
    "before they are split by sign. Count each kind of error on its own.",
)
def errors_cancel_out(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    missed = int((y_true - y_pred).sum())
    return missed * c_fn if missed > 0 else -missed * c_fp


@mistake("total_cost", slug="correct-predictions-charged")
def every_alarm_charged(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return float(np.where(y_true > y_pred, c_fn, c_fp * y_pred).sum())


@mistake("total_cost", slug="correct-predictions-charged")
def charged_by_true_class(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return total_cost(y_true, 1 - y_true, c_fn, c_fp)


@mistake(
    "total_cost",
    fr="Votre total est tronqué à l'entier, alors que les coûts sont des réels.",
    en="Your total is cut down to an integer, whereas the costs are real numbers.",
    credit=NEAR_MISS,
)
def truncated(y_true: Ints, y_pred: Ints, c_fn: float, c_fp: float) -> float:
    return int(total_cost(y_true, y_pred, c_fn, c_fp))


@solution("cost_sensitive_decision")
def cost_sensitive_decision(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    cost_of_negative = proba * c_fn
    cost_of_positive = (1 - proba) * c_fp
    return (cost_of_positive < cost_of_negative).astype(int)


@mistake(
    "cost_sensitive_decision",
    fr="Vous décidez au seuil 0,5, qui ne convient que si les deux erreurs coûtent autant. "
    "Calculez ce que chacune des deux décisions coûte en espérance.",
    en="You decide at 0.5, which suits only equal costs. Work out the expected cost of each of "
    "the two decisions.",
)
def fixed_threshold(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return (proba > 0.5).astype(int)


@mistake(
    "cost_sensitive_decision",
    fr="Les deux coûts sont échangés : chez vous, plus un positif manqué coûte cher, moins on "
    "prédit 1. Quelle erreur risque-t-on en prédisant 0 ?",
    en="The two costs are swapped: in your code, the more a missed positive costs, the less often "
    "1 is predicted. Which error do you risk by predicting 0?",
)
def costs_swapped(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return cost_sensitive_decision(proba, c_fp, c_fn)


@mistake(
    "cost_sensitive_decision",
    fr="Vous choisissez chaque fois la décision la plus *coûteuse* : la comparaison est inversée, "
    "ou les deux étiquettes sont échangées.",
    en="You choose the *costlier* decision every time: the comparison is reversed, or the two "
    "labels are swapped.",
)
def costlier_decision(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return np.where(cost_sensitive_decision(proba, c_fn, c_fp), 0, 1)


@mistake(
    "cost_sensitive_decision",
    fr="Vos décisions seraient justes si `proba` était la probabilité de la classe 0. C'est celle "
    "de la classe 1 : vérifiez quelle probabilité multiplie chaque coût.",
    en="Your decisions would be right if `proba` were the probability of class 0. It is that of "
    "class 1: check which probability multiplies each cost.",
)
def probability_of_zero(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return cost_sensitive_decision(1 - proba, c_fn, c_fp)


@mistake(
    "cost_sensitive_decision",
    fr="Vous comptez `c_fp` comme s'il était payé à coup sûr en prédisant 1. Il ne l'est que si "
    "l'exemple est négatif : avec quelle probabilité ?",
    en="You count `c_fp` as if predicting 1 always incurred it. It is paid only if the example is "
    "negative: with what probability?",
)
def false_alarm_certain(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return (proba * c_fn > c_fp).astype(int)


@mistake(
    "cost_sensitive_decision",
    fr="Votre décision ne dépend que des coûts, pas de `proba`. Chaque coût doit être pondéré par "
    "la probabilité de sa propre erreur.",
    en="Your decision depends on the costs alone, not on `proba`. Each cost must be weighted by "
    "the probability of its own error.",
)
def probability_ignored(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return (c_fn > c_fp).astype(int)


@mistake("cost_sensitive_decision", slug="probability-ignored")
def probability_ignored_or_equal(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return (c_fn >= c_fp).astype(int)


@mistake(
    "cost_sensitive_decision",
    fr="Vous appliquez le même seuil à tous les exemples. Chacun a ses propres coûts, donc son "
    "propre seuil.",
    en="You apply one threshold to all the examples. Each has its own costs, and so its own "
    "threshold.",
)
def one_threshold_for_all(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return np.where(proba > c_fp.sum() / (c_fn + c_fp).sum(), 1, 0)


@mistake("cost_sensitive_decision", slug="one-threshold-for-all")
def first_costs_for_all(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return cost_sensitive_decision(proba, c_fn[:1], c_fp[:1])


@mistake("cost_sensitive_decision", slug="one-threshold-for-all")
def mean_threshold(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return (proba > np.mean(c_fp / (c_fn + c_fp))).astype(int)


@mistake(
    "cost_sensitive_decision",
    fr="Le TD note -1 la classe négative ; ici, comme dans scikit-learn, elle vaut 0.",
    en="The sheet writes -1 for the negative class; here, as in scikit-learn, it is 0.",
    credit=NEAR_MISS,
)
def minus_one_labels(proba: Floats, c_fn: Floats, c_fp: Floats) -> Ints:
    return np.where(cost_sensitive_decision(proba, c_fn, c_fp), 1, -1)


@mistake(
    "cost_sensitive_decision",
    fr="Vous renvoyez des réels, tels que des coûts ou des seuils. Il reste à en tirer une "
    "décision, 0 ou 1, pour chaque exemple.",
    en="You return real numbers, such as costs or thresholds. They still have to be turned into a "
    "decision, 0 or 1, for each example.",
)
def scores_not_labels(proba: Floats, c_fn: Floats, c_fp: Floats) -> Floats:
    return np.minimum(proba * c_fn, (1 - proba) * c_fp)


COST_SENSITIVE_DECISION_TEXT = Rubric(
    "cost_sensitive_decision_text",
    criteria=(
        Text(
            fr="Donne une application où le coût d'une erreur varie d'un exemple à l'autre.",
            en="Gives an application in which an error's cost varies from example to example.",
        ),
        Text(
            fr="Dit comment s'en servir : un poids par exemple, ou un seuil par exemple.",
            en="Says how to use it: a weight for each example, or a threshold for each.",
        ),
    ),
    model=Text(
        fr="En fraude bancaire, laisser passer une fraude coûte le montant de la transaction, "
        "tandis qu'une fausse alerte coûte un contrôle, à peu près fixe. On passe ces coûts à "
        "l'apprentissage par `sample_weight`, ou bien on prédit 1 quand la probabilité dépasse "
        "c_fp / (c_fp + c_fn) : un gros montant est alors contrôlé au moindre soupçon.",
        en="In card fraud, letting a fraud through costs the amount of the transaction, while a "
        "false alarm costs a check, which is roughly fixed. Pass those costs to training through "
        "`sample_weight`, or predict 1 when the probability exceeds c_fp / (c_fp + c_fn): a large "
        "amount is then checked on the slightest suspicion.",
    ),
)
