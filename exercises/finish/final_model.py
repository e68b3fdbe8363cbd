"""Any model, measured against a logistic regression with and without class weights."""

import math
from collections.abc import Iterator, Sequence

from exercises.practice.datasets import splits
from exercises.practice.scores import (
    balanced_accuracy,
    confusion_tables,
    known,
    read_predictions,
    recalls,
)
from grader.author import Fault, Function, Rules, Table, Text, Trial, Written

_WITHIN = 0.05
_CREDIT_STEPS = 20
# On one split, no model learnt from the training rows is both this good and this far ahead.
_FLAWLESS = 0.97
_LEAD = 0.2

_IMPLAUSIBLE = Text(
    fr="Sur un découpage, votre balanced accuracy vaut {given}, quand la référence pondérée "
    "obtient {baseline}.",
    en="On one split your balanced accuracy is {given}, where the weighted baseline gets "
    "{baseline}.",
)
_TOO_LOW = Text(
    fr="Votre balanced accuracy moyenne vaut {given} (rappel {recall}, spécificité {specificity}). "
    "Il faut {needed} ; une régression logistique non pondérée obtient {floor}.",
    en="Your mean balanced accuracy is {given} (recall {recall}, specificity {specificity}). "
    "{needed} is needed; an unweighted logistic regression gets {floor}.",
)
_YOURS = Text(fr="votre modèle", en="your model")


def _is_plausible(trials: Sequence[Trial]) -> None:
    scores = recalls(trials, [trial.given for trial in trials]).mean(axis=1)
    baselines = recalls(trials, known(trials, "weighted")).mean(axis=1)
    for score, baseline in zip(scores, baselines, strict=True):
        if score >= max(_FLAWLESS, baseline + _LEAD):
            message = _IMPLAUSIBLE.fill(given=round(score, 3), baseline=round(baseline, 3))
            raise Fault(message, "test-labels-known")


def _rivals_the_baseline(trials: Sequence[Trial]) -> None:
    recall, specificity = recalls(trials, [trial.given for trial in trials]).mean(axis=0)
    score = (recall + specificity) / 2
    needed = balanced_accuracy(trials, known(trials, "weighted")) - _WITHIN
    if score >= needed:
        return
    floor = balanced_accuracy(trials, known(trials, "unweighted"))
    steps = math.floor(_CREDIT_STEPS * (score - floor) / (needed - floor)) if score > floor else 0
    message = _TOO_LOW.fill(
        given=math.floor(1000 * score) / 1000,
        recall=round(recall, 2),
        specificity=round(specificity, 2),
        needed=math.ceil(1000 * needed) / 1000,
        floor=round(floor, 3),
    )
    raise Fault(message, _diagnosis(recall, specificity), credit=steps / _CREDIT_STEPS)


def _diagnosis(recall: float, specificity: float) -> str | None:
    if {recall, specificity} == {0, 1}:
        return "one-class-predicted"
    if recall + specificity < 0.8:
        return "labels-inverted"
    # Near chance, the lean towards one class is the main fault only when it is extreme.
    lean = 0.7 if recall + specificity < 1.1 else 0.3
    if specificity - recall > lean:
        return "minority-neglected"
    return "majority-neglected" if recall - specificity > lean else None


def _tables(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Table]:
    return confusion_tables(trials, {_YOURS: [trial.given for trial in trials]})


FINAL_MODEL = Function(
    "final_model(X_train, y_train, X_test)",
    title=Text(fr="Votre meilleur modèle", en="Your best model"),
    sheet="4",
    points=5,
    statement=Text(
        fr="""\
Renvoyez les étiquettes, 0 ou 1, que vous prédisez pour `X_test`. La méthode est libre :
échantillonnage, pondération, seuil de décision, tout modèle, pourvu qu'il n'apprenne que des
arguments de l'appel.

Votre fonction est appelée sur cinq découpages de `abalone9-18`, `yeast3` et `winequality-red-4` ;
l'ordre et l'unité des colonnes changent d'un appel à l'autre. Elle a tous les points si sa balanced
accuracy moyenne n'est pas inférieure de plus de 0,05 à celle d'une régression logistique à classes
pondérées, sur variables standardisées (environ 0,81). En deçà, les points baissent en proportion,
jusqu'à zéro au niveau de la même régression sans pondération (environ 0,66).

Les quinze appels disposent ensemble de trois minutes de calcul.
""",
        en="""\
Return the labels, 0 or 1, that you predict for `X_test`. The method is yours to choose: resampling,
weights, a decision threshold, any model, so long as it learns from the call's arguments alone.

Your function is called on five splits of `abalone9-18`, `yeast3` and `winequality-red-4`; the order
and units of the columns change from call to call. It earns full marks if its mean balanced accuracy
is at most 0.05 below that of a class-weighted logistic regression on standardised features (about
0.81). Below that the points fall in proportion, down to none at the level of the same regression
without weights (about 0.66).

The fifteen calls have three minutes of computing between them.
""",
    ),
    cases=splits,
    judge=Rules([_is_plausible, _rivals_the_baseline], read=read_predictions),
    picture=_tables,
    seconds=180,
)

FINAL_MODEL_TEXT = Written(
    "final_model_text",
    title=Text(fr="Échantillonner ou pondérer ?", en="Resample or weight?"),
    sheet="4",
    points=1,
    statement=Text(
        fr="Entre échantillonnage et pondération des erreurs, quelle approche vous a paru la plus "
        "adaptée à ces données ? Appuyez-vous sur vos mesures, et dites comment vous avez choisi "
        "les poids ou le taux d'échantillonnage.",
        en="Between resampling and weighting errors, which approach seemed to suit these data "
        "best? Back it with your measurements, and say how you chose the weights or the sampling "
        "ratio.",
    ),
)
