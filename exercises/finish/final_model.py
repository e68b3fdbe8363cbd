"""Any model, measured against a logistic regression with and without class weights."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from exercises.common.rows import Floats, Ints
from exercises.practice.datasets import splits
from exercises.practice.generated import generated_splits
from exercises.practice.models import (
    Model,
    models_asked,
    models_that_gave,
    scaled_before_split,
    shared_scaling_fault,
)
from exercises.practice.observing import observing_models
from exercises.practice.scores import (
    balanced_accuracy,
    confusion_tables,
    known,
    on_generated_data,
    on_real_data,
    read_predictions,
    recalls,
    then,
)
from grader.author import Fault, Function, Rules, Table, Text, Trial, Written

_WITHIN = 0.05
_CREDIT_STEPS = 20
# How much further behind the baseline an honest model may be on generated data than on real data.
_DRIFT = 0.06
_WITHIN_ON_GENERATED = 0.08
# The most that an answer earns if it scales the test rows by their own statistics.
_REFITTED_CREDIT = 0.5
# The models, of those that students try, that the columns' units matter to.
_NEED_SCALING = ("SVC", "KNeighbors", "Logistic", "SGD", "MLP", "Perceptron", "Ridge")
# On one split, no model learnt from the training rows is both this good and this far ahead.
_FLAWLESS = 0.97
_LEAD = 0.2

_IMPLAUSIBLE = Text(
    fr="Sur un découpage, votre balanced accuracy vaut {given}, quand notre modèle obtient "
    "{baseline}.",
    en="On one split your balanced accuracy is {given}, where our model gets {baseline}.",
)
_TOO_LOW = Text(
    fr="Sur les jeux {data}, votre balanced accuracy moyenne vaut {given} (rappel {recall}, "
    "spécificité {specificity}). Il faut {needed} ; un modèle qui ignore le déséquilibre obtient "
    "{floor}.",
    en="On the {data} data sets, your mean balanced accuracy is {given} (recall {recall}, "
    "specificity {specificity}). {needed} is needed; a model that ignores the imbalance gets "
    "{floor}.",
)
_REAL = Text(fr="réels", en="real")
_RANDOM = Text(fr="tirés au hasard", en="random")
_YOURS = Text(fr="votre modèle", en="your model")
_NAIVE = Text(fr="modèle qui ignore le déséquilibre", en="model that ignores the imbalance")
_OURS = Text(fr="notre modèle", en="our model")


@dataclass(frozen=True)
class _Standing:
    """An answer's means over some splits, beside the two baselines' balanced accuracies."""

    recall: float
    specificity: float
    floor: float
    baseline: float
    within: float

    @classmethod
    def on(cls, trials: Sequence[Trial], within: float) -> "_Standing":
        recall, specificity = recalls(trials, [trial.given for trial in trials]).mean(axis=0)
        floor = balanced_accuracy(trials, known(trials, "unweighted"))
        baseline = balanced_accuracy(trials, known(trials, "weighted"))
        return cls(recall, specificity, floor, baseline, within)

    @property
    def score(self) -> float:
        return (self.recall + self.specificity) / 2

    @property
    def lag(self) -> float:
        return self.baseline - self.score

    @property
    def credit(self) -> float:
        needed = self.baseline - self.within
        if not self.floor < self.score < needed:
            return float(self.score >= needed)
        steps = _CREDIT_STEPS * (self.score - self.floor) / (needed - self.floor)
        return math.floor(steps) / _CREDIT_STEPS

    def told(self, data: Text) -> Text:
        return _TOO_LOW.fill(
            data=data,
            given=math.floor(1000 * self.score) / 1000,
            recall=round(self.recall, 2),
            specificity=round(self.specificity, 2),
            needed=math.ceil(1000 * (self.baseline - self.within)) / 1000,
            floor=round(self.floor, 3),
        )


def _cases(rng: Generator) -> Iterator[tuple[Floats, Ints, Floats]]:
    yield from splits(rng)
    yield from generated_splits(rng)


def _models(trials: Sequence[Trial]) -> list[Model]:
    """Those whose labels were returned; or all, if the answer sets a threshold or takes a vote."""
    trial = on_generated_data(trials)[0]
    return models_that_gave(trial.given, trial) or models_asked(trial)


def _is_plausible(trials: Sequence[Trial]) -> None:
    scores = recalls(trials, [trial.given for trial in trials]).mean(axis=1)
    baselines = recalls(trials, known(trials, "weighted")).mean(axis=1)
    for score, baseline in zip(scores, baselines, strict=True):
        if score >= max(_FLAWLESS, baseline + _LEAD):
            message = _IMPLAUSIBLE.fill(given=round(score, 3), baseline=round(baseline, 3))
            raise Fault(message, "test-labels-known")


def _rivals_the_baseline(trials: Sequence[Trial]) -> None:
    real = _Standing.on(on_real_data(trials), _WITHIN)
    generated = _Standing.on(on_generated_data(trials), _WITHIN_ON_GENERATED)
    # The real labels are public, so a score on them counts only if new data bear it out.
    falls_on_new_data = generated.lag > real.lag + _DRIFT and generated.credit < real.credit
    standing, data = (generated, _RANDOM) if falls_on_new_data else (real, _REAL)
    message, credit = standing.told(data), standing.credit
    models = _models(trials)
    slug, seen = shared_scaling_fault(models) or (None, None)
    if seen and slug == "scaler-refitted":
        message = then(message, seen) if credit < 1 else seen
        raise Fault(message, slug, credit=min(credit, _REFITTED_CREDIT))
    if credit == 1:
        return
    if seen:
        raise Fault(then(message, seen), slug, credit=credit)
    # The scores tell a symptom, and only what was observed rules out a fault of scaling.
    symptom = "fails-on-new-data" if falls_on_new_data else _symptom(real)
    causes = [*filter(None, [symptom]), *_scaling_doubts(trials, models)]
    raise Fault(message, credit=credit, possible=causes)


def _symptom(standing: _Standing) -> str | None:
    recall, specificity = standing.recall, standing.specificity
    if {recall, specificity} == {0, 1}:
        return "one-class-predicted"
    if recall + specificity < 0.8:
        return "labels-inverted"
    # Near chance, the lean towards one class is the main fault only when it is extreme.
    lean = 0.7 if recall + specificity < 1.1 else 0.3
    if specificity - recall > lean:
        return "minority-neglected"
    return "majority-neglected" if recall - specificity > lean else None


def _scaling_doubts(trials: Sequence[Trial], models: Sequence[Model]) -> list[str]:
    if models:
        suffer = (any(name in m.kind for name in _NEED_SCALING) and m.is_raw for m in models)
        return ["not-standardised"] if all(suffer) else []
    # Raw rows lie far to one side of a model that learnt from standardised ones.
    shares = np.array([trial.given.mean() for trial in on_generated_data(trials)])
    is_one_sided = np.median(np.minimum(shares, 1 - shares)) < 0.01
    varies = np.ptp(np.concatenate([trial.given for trial in trials])) > 0
    return ["test-not-standardised"] if is_one_sided and varies else []


def _notes_an_early_scaler(trials: Sequence[Trial]) -> str | None:
    return scaled_before_split(_models(trials))


def _tables(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Table]:
    models: dict[Text, Callable[[Trial], Ints]] = {
        _YOURS: lambda trial: trial.given,
        _NAIVE: lambda trial: trial.expected["unweighted"],
        _OURS: lambda trial: trial.expected["weighted"],
    }
    return confusion_tables(trials, models)


FINAL_MODEL = Function(
    "final_model(X_train, y_train, X_test)",
    title=Text(fr="Votre meilleur modèle", en="Your best model"),
    sheet="4",
    points=5,
    statement=Text(
        fr="""\
Renvoyez les étiquettes, 0 ou 1, que vous prédisez pour `X_test`, en visant la meilleure balanced
accuracy. La méthode est libre : échantillonnage, pondération, seuil de décision, tout modèle,
pourvu qu'il n'apprenne que des arguments de l'appel.

Une moyenne d'environ 0,76 sur `abalone9-18`, `yeast3` et `winequality-red-4` vaut tous les points.
""",
        en="""\
Return the labels, 0 or 1, that you predict for `X_test`, aiming at the best balanced accuracy. The
method is yours to choose: resampling, weights, a decision threshold, any model, so long as it
learns from the call's arguments alone.

A mean of about 0.76 over `abalone9-18`, `yeast3` and `winequality-red-4` earns full marks.
""",
    ),
    details=Text(
        fr="""\
Votre fonction est appelée sur cinq découpages de chacun des trois jeux ; l'ordre et l'unité des
colonnes changent d'un appel à l'autre. Elle a tous les points si sa balanced accuracy moyenne n'est
pas inférieure de plus de 0,05 à celle de notre modèle (environ 0,81). En deçà, les points baissent
en proportion, jusqu'à zéro au niveau d'un modèle qui ignore le déséquilibre (environ 0,66).

Suivent quatre jeux de dix colonnes, tirés au hasard. Si votre retard sur notre modèle y grandit de
plus de 0,06, ce sont eux qui font la note, avec 0,08 de marge. Un score presque parfait là où notre
modèle peine ne rapporte rien. Les dix-neuf appels disposent ensemble de trois minutes de calcul.

Une liste ou un tableau convient, d'entiers ou de booléens. Les étiquettes -1 et 1 gardent la moitié
des points, sauf en notation stricte. Mettre `X_test` à l'échelle d'après lui-même en coûte au moins
la moitié ; le faire d'après toutes les lignes est accepté, avec une remarque.
""",
        en="""\
Your function is called on five splits of each of the three data sets; the order and units of the
columns change from call to call. It earns full marks if its mean balanced accuracy is at most 0.05
below our model's (about 0.81). Below that the points fall in proportion, down to none at the level
of a model that ignores the imbalance (about 0.66).

Then come four random data sets of ten columns. If your lag behind our model grows by more than 0.06
on them, they give the mark, with a margin of 0.08. A nearly perfect score where our model struggles
earns nothing. The nineteen calls have three minutes of computing between them.

A list or an array will do, of ints or of bools. The labels -1 and 1 keep half of the points, unless
marking is strict. Scaling `X_test` by its own statistics costs at least half of them; scaling by
those of all the rows is accepted, with a note.
""",
    ),
    cases=_cases,
    observe=observing_models,
    judge=Rules(
        [_is_plausible, _rivals_the_baseline, _notes_an_early_scaler], read=read_predictions
    ),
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
