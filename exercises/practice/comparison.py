"""One model with no sampling, under-sampling, over-sampling and both."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np

from exercises.common.labels import to_zero_one
from exercises.common.rows import Ints
from exercises.practice.datasets import load, split, splits
from exercises.practice.generated import generated_splits
from exercises.practice.key_causes import is_far_from_balance, observed_cause
from exercises.practice.models import models_asked, models_that_gave, scaled_before_split
from exercises.practice.observing import observing_models
from exercises.practice.scores import (
    balanced_accuracy,
    confusion_tables,
    known,
    on_generated_data,
    on_real_data,
    read_predictions,
    then,
)
from grader.author import Fault, Function, Rules, Table, Text, Trial

_KEYS = ("standard", "under", "over", "both")
_AGREEMENT = 0.99
_CONTROL_AGREEMENT = 0.9
_WITHIN = 0.07
# Fewer rows make a noisier mean.
_WITHIN_ON_GENERATED = 0.1
_AGREEMENT_ON_GENERATED = 0.98
# Two samplers of different kinds disagree on far more rows than this leaves.
_SAME_MODEL = 0.995
# One model, up to its solver's precision.
_IDENTICAL = 0.999
# These fail a key even if its predictions come near enough.
_FAULTS_IN_THEMSELVES = ("scaler-refitted", "samplers-swapped")

_NOT_A_DICT = Text(
    fr="On attend un dictionnaire de clés `standard`, `under`, `over` et `both`.",
    en="A dict is wanted, with the keys `standard`, `under`, `over` and `both`.",
)
_MISSING = Text(fr="Il manque la clé `{key}`.", en="The key `{key}` is missing.")
_UNDER_KEY = Text(fr="`{key}` : {fault}", en="`{key}`: {fault}")
_DISAGREES = Text(
    fr="`standard` coïncide avec la référence non pondérée sur {share} % des lignes, et il en faut "
    "{needed} %.",
    en="`standard` agrees with the unweighted baseline on {share}% of the rows, and {needed}% is "
    "needed.",
)
_CONTROL = Text(
    fr="Sur l'appel témoin, dont le jeu de test est surtout fait de positifs, `standard` ne "
    "coïncide avec la référence non pondérée que sur {share} % des lignes.",
    en="On the control call, whose test set is mostly positives, `standard` agrees with the "
    "unweighted baseline on only {share}% of the rows.",
)
_TOO_FAR = Text(
    fr="`{key}` obtient une balanced accuracy moyenne de {given}, à plus de {within} de celle de "
    "la référence pondérée ({wanted}).",
    en="`{key}` has a mean balanced accuracy of {given}, more than {within} away from the "
    "weighted baseline's ({wanted}).",
)
_TWINS = Text(
    fr="`{key}` répète les prédictions de `{other}`.", en="`{key}` repeats `{other}`'s predictions."
)
_WEIGHTED = Text(
    fr="`{key}` répète les prédictions de la référence pondérée.",
    en="`{key}` repeats the weighted baseline's predictions.",
)
_ON_GENERATED = Text(
    fr="Sur les jeux tirés au hasard, {fault}", en="On the random data sets, {fault}"
)
_UNWEIGHTED_BASELINE = Text(fr="référence non pondérée", en="unweighted baseline")
_WEIGHTED_BASELINE = Text(fr="référence pondérée", en="weighted baseline")


def _cases(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield from splits(rng)
    # Test rows unlike the training rows, on which a scaler that is fitted again goes far wrong.
    yield split(rng, *load("yeast3"), (20, 60))
    yield from generated_splits(rng)


def _read(case: tuple[Any, ...], value: Any) -> dict[str, Ints | Fault]:
    """Each key's predictions, or what is wrong with their form: the other keys still count."""
    if not isinstance(value, Mapping):
        if isinstance(value, list | tuple) and len(value) == len(_KEYS):
            raise Fault(_NOT_A_DICT, "not-a-dict", mend=_under_keys)
        raise Fault(_NOT_A_DICT)
    spelled = {key.strip().lower(): key for key in value if isinstance(key, str)}
    parts: dict[str, Ints | Fault] = {}
    for key in _KEYS:
        if key not in spelled:
            parts[key] = Fault(_MISSING.fill(key=key), "key-missing")
            continue
        try:
            parts[key] = read_predictions(case, value[spelled[key]])
        except Fault as fault:
            parts[key] = Fault(_UNDER_KEY.fill(key=key, fault=fault.message), fault.mistake)
    faults = [part for part in parts.values() if isinstance(part, Fault)]
    if [fault.mistake for fault in faults] == ["minus-one-labels"] * len(_KEYS):
        raise replace(faults[0], mend=_to_zero_one)
    return parts


def _under_keys(case: tuple[Any, ...], predictions: Any) -> dict[str, Any]:
    return dict(zip(_KEYS, predictions, strict=True))


def _to_zero_one(case: tuple[Any, ...], predictions: Any) -> dict[str, Any]:
    return {key: to_zero_one(labels) for key, labels in dict(predictions).items()}


def _form_fault(trials: Sequence[Trial], key: str) -> Fault | None:
    return next((t.given[key] for t in trials if isinstance(t.given[key], Fault)), None)


def _given(trials: Sequence[Trial], key: str) -> list[Ints]:
    return [trial.given[key] for trial in trials]


def _agreement(one: Sequence[Ints], other: Sequence[Ints]) -> float:
    return float((np.concatenate(one) == np.concatenate(other)).mean())


def _disagreement(trials: Sequence[Trial], needed: float) -> Text | None:
    share = _agreement(_given(trials, "standard"), known(trials, "unweighted"))
    message = _DISAGREES.fill(share=int(1000 * share) / 10, needed=round(100 * needed))
    return message if share < needed else None


def _standard_fault(trials: Sequence[Trial]) -> Fault | None:
    generated = on_generated_data(trials)
    real = trials[: -len(generated)]
    control = _agreement(_given(real[-1:], "standard"), known(real[-1:], "unweighted"))
    message = _disagreement(real, _AGREEMENT)
    if not message and control < _CONTROL_AGREEMENT:
        message = _CONTROL.fill(share=round(100 * control))
    if message:
        return Fault(message, possible=_lookalikes(trials))
    if message := _disagreement(generated, _AGREEMENT_ON_GENERATED):
        return Fault(_ON_GENERATED.fill(fault=message), possible=["fails-on-new-data"])
    return None


def _lookalikes(trials: Sequence[Trial]) -> list[str]:
    """The known mistakes that predict as `standard` does."""
    given = _given(trials, "standard")
    return [
        slug
        for slug in trials[0].expected["mistakes"]
        if _agreement(given, [trial.expected["mistakes"][slug] for trial in trials]) >= _IDENTICAL
    ]


def _gap(trials: Sequence[Trial], key: str, within: float) -> Text | None:
    score = balanced_accuracy(trials, _given(trials, key))
    wanted = balanced_accuracy(trials, known(trials, "weighted"))
    message = _TOO_FAR.fill(key=key, given=round(score, 3), wanted=round(wanted, 3), within=within)
    return message if abs(score - wanted) > within else None


def _sampled_fault(trials: Sequence[Trial], key: str) -> Fault | None:
    real = on_real_data(trials)
    given, weighted = _given(real, key), known(real, "weighted")
    readable = {other: _given(real, other) for other in _KEYS if not _form_fault(trials, other)}
    if message := _gap(real, key, _WITHIN):
        causes = []
        if _agreement(given, readable.get("standard", known(real, "unweighted"))) == 1:
            causes = ["resampling-unused"]
        elif 0 < np.concatenate(given).sum() < np.concatenate(weighted).sum() / 2:
            causes = ["still-imbalanced"]
        return Fault(message, possible=causes)
    # Over-sampling by copies taken in turn comes very near to weighting, hence the finer bar.
    if _agreement(given, weighted) >= _IDENTICAL:
        return Fault(_WEIGHTED.fill(key=key), possible=["weights-not-sampling"])
    # `both` may honestly equal either of the others, when its second step has nothing left to do.
    twins = [readable[other] for other in ("under", "over") if other in readable]
    if len(twins) == 2 and min(_agreement(given, twin) for twin in twins) >= _SAME_MODEL:
        other = "over" if key == "under" else "under"
        return Fault(_TWINS.fill(key=key, other=other), "same-predictions")
    if message := _gap(on_generated_data(trials), key, _WITHIN_ON_GENERATED):
        return Fault(_ON_GENERATED.fill(fault=message), possible=["fails-on-new-data"])
    return None


def _faults_by_key(trials: Sequence[Trial]) -> tuple[list[Fault], list[Fault]]:
    """Those of the keys whose predictions are wrong, then those that were only observed."""
    wrong, observed = [], []
    probe = on_generated_data(trials)[0]
    for key in _KEYS:
        if fault := _form_fault(trials, key):
            wrong.append(fault)
            continue
        fault = _standard_fault(trials) if key == "standard" else _sampled_fault(trials, key)
        slug, seen = observed_cause(key, probe) or (None, None)
        if fault and seen and not fault.mistake:
            wrong.append(Fault(fault.message, slug, detail=seen))
        elif fault:
            # A guess from the predictions gives way to models that were seen to have no such fault.
            is_ruled_out = models_that_gave(probe.given[key], probe)
            wrong.append(replace(fault, possible=()) if is_ruled_out else fault)
        elif seen and (slug in _FAULTS_IN_THEMSELVES or is_far_from_balance(key, probe)):
            observed.append(Fault(_UNDER_KEY.fill(key=key, fault=seen), slug))
    return wrong, observed


def _each_key_is_right(trials: Sequence[Trial]) -> None:
    wrong, observed = _faults_by_key(trials)
    if faults := wrong or observed[:1]:
        first = faults[0]
        messages = filter(None, [first.message, first.detail, *(f.message for f in faults[1:])])
        raise replace(first, message=reduce(then, messages), credit=1 - len(faults) / len(_KEYS))


def _notes_an_early_scaler(trials: Sequence[Trial]) -> str | None:
    return scaled_before_split(models_asked(on_generated_data(trials)[0]))


def _tables(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Table]:
    def labels_of(key: str) -> Callable[[Trial], Ints]:
        return lambda trial: trial.given[key]

    yours = {key: labels_of(key) for key in _KEYS if not _form_fault(trials, key)}
    baselines: dict[Text, Callable[[Trial], Ints]] = {
        _UNWEIGHTED_BASELINE: lambda trial: trial.expected["unweighted"],
        _WEIGHTED_BASELINE: lambda trial: trial.expected["weighted"],
    }
    return confusion_tables(trials, yours | baselines)


COMPARE_SAMPLING = Function(
    "compare_sampling(X_train, y_train, X_test)",
    title=Text(fr="Comparer les échantillonnages", en="Comparing samplers"),
    sheet="2.3",
    points=4,
    statement=Text(
        fr="""\
Entraînez quatre fois une régression logistique (`LogisticRegression`, réglages par défaut) sur des
variables standardisées d'après le jeu d'apprentissage. Renvoyez un dictionnaire des étiquettes
prédites pour `X_test` :

- `"standard"` : sans échantillonnage ;
- `"under"`, `"over"` et `"both"` : après avoir amené le jeu d'apprentissage à environ 50/50 par
  sous-échantillonnage, par sur-échantillonnage, puis par les deux. Toute méthode du TD convient si
  elle atteint cet équilibre, la vôtre comme celle d'imbalanced-learn. Pas de `class_weight` ici.
""",
        en="""\
Train a logistic regression (`LogisticRegression`, default settings) four times, on features
standardised from the training set. Return a dict of the labels predicted for `X_test`:

- `"standard"`: with no resampling;
- `"under"`, `"over"` and `"both"`: after bringing the training set to about 50/50 by
  under-sampling, by over-sampling, and by both. Any method of the sheet will do if it reaches that
  balance, be it yours or imbalanced-learn's. No `class_weight` here.
""",
    ),
    details=Text(
        fr="""\
Votre fonction est appelée sur cinq découpages de trois jeux réels : `abalone9-18`, `yeast3` et
`winequality-red-4`. L'ordre et l'unité des colonnes changent d'un appel à l'autre. Suivent un
témoin pour `standard`, dont le jeu de test est surtout fait de positifs, et quatre jeux tirés au
hasard. Ces vingt appels disposent ensemble de deux minutes de calcul.

Chaque clé vaut un quart des points. `standard` doit coïncider avec notre modèle sur 99 % des lignes
(90 % dans le témoin, 98 % sur les jeux tirés au hasard). Chacune des trois autres doit avoir une
balanced accuracy moyenne à 0,07 près de celle de notre référence, environ 0,81 (à 0,1 près sur les
jeux tirés au hasard). `under` et `over` doivent différer ; `both` peut égaler l'une des deux.
Aucune des trois ne doit garder plus de quatre négatifs par positif.

Les étiquettes viennent en listes, en tableaux ou en objets pandas, d'entiers ou de booléens.
Standardiser d'après toutes les lignes, test compris, est accepté avec une remarque. Si sa seule
faute est la forme du résultat, une fonction garde la moitié des points, sauf en notation stricte.
""",
        en="""\
Your function is called on five splits of three real data sets: `abalone9-18`, `yeast3` and
`winequality-red-4`. The order and units of the columns change from call to call. Then come a
control for `standard`, whose test set is mostly positives, and four random data sets. These twenty
calls have two minutes of computing between them.

Each key is worth a quarter of the points. `standard` must agree with our model on 99% of the rows
(90% in the control, 98% on the random data sets). Each of the other three must have a mean balanced
accuracy within 0.07 of our baseline's, about 0.81 (within 0.1 on the random data sets). `under` and
`over` must differ; `both` may equal either. None of the three may keep over four negatives for each
positive.

Labels may come as lists, arrays or pandas objects, of ints or of bools. Standardising by all the
rows, the test set included, is accepted with a note. If its only fault is the form of the result, a
function keeps half of the points, unless marking is strict.
""",
    ),
    cases=_cases,
    observe=observing_models,
    judge=Rules([_each_key_is_right, _notes_an_early_scaler], read=_read),
    picture=_tables,
    seconds=120,
)
