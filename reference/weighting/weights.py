"""Class weights that balance the classes, and their limits."""

from collections.abc import Callable
from typing import Any

import numpy as np

from exercises.numbers import RARE_PERCENT
from grader.author import Rubric, Text, mistake, solution
from reference.common.arrays import Ints
from reference.common.credit import NEAR_MISS

HUNDRED_LABELS = np.repeat([1, 0], [RARE_PERCENT, 100 - RARE_PERCENT])


@solution("balanced_class_weights")
def balanced_class_weights(y: Ints) -> dict[int, float]:
    return {label: len(y) / (2 * int(np.sum(y == label))) for label in (1, 0)}


@solution("balanced_class_weights")
def with_scikit_learn(y: Ints) -> dict[int, float]:
    from sklearn.utils.class_weight import compute_class_weight

    return dict(enumerate(compute_class_weight("balanced", classes=np.array([0, 1]), y=y)))


@solution("weights_10_90")
def weights_10_90() -> dict[int, float]:
    return balanced_class_weights(HUNDRED_LABELS)


def _in_both(
    slug: str, weights: Callable[[int, int], Any], fr: str, en: str, credit: float = 0
) -> list[object]:
    """The same mistake, from the counts of positives and negatives, typed and as a function."""

    def function(y: Ints) -> Any:
        return weights(int(np.sum(y == 1)), int(np.sum(y == 0)))

    return [
        mistake("balanced_class_weights", slug=slug, fr=fr, en=en, credit=credit)(function),
        mistake("weights_10_90", slug=slug, fr=fr, en=en)(lambda: function(HUNDRED_LABELS)),
    ]


SHARED = [
    *_in_both(
        "proportional-to-frequency",
        lambda positives, negatives: {1: positives, 0: negatives},
        fr="Vos poids sont proportionnels aux effectifs : la majorité pèse encore plus qu'avant. "
        "C'est la classe rare qui doit recevoir le plus grand poids.",
        en="Your weights are proportional to the counts: the majority weighs even more than "
        "before. It is the rare class that needs the larger weight.",
    ),
    *_in_both(
        "one-class-reweighted",
        lambda positives, negatives: {1: (positives + negatives) / positives, 0: 1},
        fr="Le rapport de vos poids compare la minorité au jeu *entier*, alors que c'est la "
        "majorité qu'elle doit équilibrer. "
        "Vérifiez en multipliant chaque poids par l'effectif de sa classe.",
        en="The ratio of your weights sets the minority against the *whole* set, when it is the "
        "majority that it must balance. Check by multiplying each weight by its class's count.",
    ),
    *_in_both(
        "equal-weights",
        lambda positives, negatives: {1: 1, 0: 1},
        fr="Des poids égaux ne changent rien : un poids s'applique à chaque *exemple*, et la "
        "classe la plus nombreuse pèse donc toujours plus au total.",
        en="Equal weights change nothing: a weight applies to each *example*, so the larger class "
        "still weighs more in total.",
    ),
    *_in_both(
        "one-class-halved",
        lambda positives, negatives: {1: (positives + negatives) / (2 * positives), 0: 1},
        fr="Le rapport de vos poids compare la minorité à la *moitié* du jeu, alors que c'est la "
        "majorité qu'elle doit équilibrer. "
        "Vérifiez en multipliant chaque poids par l'effectif de sa classe.",
        en="The ratio of your weights sets the minority against *half* of the set, when it is the "
        "majority that it must balance. Check by multiplying each weight by its class's count.",
    ),
    *_in_both(
        "minus-one-labels",
        lambda positives, negatives: {1: negatives, -1: positives},
        fr="Le TD note -1 la classe majoritaire ; ici, comme dans scikit-learn, elle vaut 0.",
        en="The sheet writes -1 for the majority class; here, as in scikit-learn, it is 0.",
        credit=NEAR_MISS,
    ),
    *_in_both(
        "not-a-dict",
        lambda positives, negatives: [positives, negatives],
        fr="Seul un dictionnaire dit à quelle classe va chaque poids. C'est aussi la forme "
        "qu'attend le paramètre `class_weight` de scikit-learn.",
        en="Only a dict says which class each weight goes to. It is also the form that "
        "scikit-learn's `class_weight` parameter takes.",
        credit=NEAR_MISS,
    ),
]


@mistake(
    "balanced_class_weights",
    fr="Vos poids ne dépendent pas de `y` : ce sont ceux de la question précédente. Comptez les "
    "exemples de chaque classe.",
    en="Your weights do not depend on `y`: they are those of the last question. Count the examples "
    "of each class.",
)
def fixed_weights(y: Ints) -> dict[int, float]:
    return weights_10_90()


@mistake(
    "balanced_class_weights",
    fr="Le rapport de vos poids est ramené à un entier (`//`, `int` ou `round`), ce qui rompt "
    "l'équilibre. Un poids peut être un réel.",
    en="The ratio of your weights is cut to an integer (`//`, `int` or `round`), which breaks the "
    "balance. A weight may be a real number.",
    credit=NEAR_MISS,
)
def integer_ratio(y: Ints) -> dict[int, float]:
    return {1: int(np.sum(y == 0) // np.sum(y == 1)), 0: 1}


@mistake("balanced_class_weights", slug="integer-ratio", credit=NEAR_MISS)
def rounded_ratio(y: Ints) -> dict[int, float]:
    return {1: round(np.sum(y == 0) / np.sum(y == 1)), 0: 1}


@mistake(
    "balanced_class_weights",
    fr="Votre racine carrée ne corrige qu'une partie du déséquilibre. Ici, les deux classes "
    "doivent avoir exactement le même poids total.",
    en="Your square root corrects only part of the imbalance. Here both classes must have exactly "
    "the same total weight.",
)
def square_root(y: Ints) -> dict[int, float]:
    return {label: weight**0.5 for label, weight in balanced_class_weights(y).items()}


@solution("balanced_weights_limits")
def balanced_weights_limits() -> str:
    return "ade"


@mistake(
    "balanced_weights_limits",
    fr="Ces poids visent la balanced accuracy. La F-mesure dépend de la précision, que quelques "
    "pour cent de la majorité mal classés font chuter : ses meilleurs poids sont à chercher.",
    en="These weights aim at balanced accuracy. The F-measure depends on precision, which a few "
    "percent of the majority misclassified will ruin: its best weights have to be searched for.",
)
def best_for_f_measure() -> str:
    return "b"


@mistake(
    "balanced_weights_limits",
    fr="Le modèle apprend comme si les deux classes étaient aussi fréquentes : il surestime la "
    "probabilité de la classe rare, et il faut le recalibrer pour s'y fier.",
    en="The model learns as if both classes were equally frequent: it overestimates the rare "
    "class's probability, and must be recalibrated before that can be trusted.",
)
def still_calibrated() -> str:
    return "c"


BALANCED_WEIGHTS_LIMITS_TEXT = Rubric(
    "balanced_weights_limits_text",
    criteria=(
        Text(
            fr="Cite ce dont dépendent les poids : coûts réels, mesure visée, bruit ou "
            "recouvrement des classes.",
            en="Names what the weights depend on: real costs, the target measure, noise or the "
            "overlap of the classes.",
        ),
        Text(
            fr="Propose une méthode : coûts fournis par le métier, ou validation croisée.",
            en="Proposes a method: costs given by the domain, or cross-validation.",
        ),
    ),
    model=Text(
        fr="Équilibrer suppose qu'une erreur coûte d'autant plus que sa classe est rare, ce que "
        "rien ne garantit. Le bon réglage dépend des coûts réels, de la mesure visée, du bruit et "
        "du recouvrement des classes. Si les coûts sont connus, on les prend ; sinon, le rapport "
        "des poids est un hyperparamètre, choisi par validation croisée sur la mesure visée.",
        en="Balancing assumes that the rarer a class, the more its errors cost, which nothing "
        "guarantees. The right setting depends on the real costs, the target measure, noise and "
        "the overlap of the classes. If the costs are known, use them; if not, the ratio of the "
        "weights is a hyperparameter, chosen by cross-validation on the target measure.",
    ),
)
