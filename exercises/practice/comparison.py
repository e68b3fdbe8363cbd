"""One model with no sampling, under-sampling, over-sampling and both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from exercises.common.rows import Ints
from exercises.practice.datasets import load, split, splits
from exercises.practice.scores import balanced_accuracy, confusion_tables, known, read_predictions
from grader.author import Fault, Function, Rules, Table, Text, Trial

_KEYS = ("standard", "under", "over", "both")
_AGREEMENT = 0.99
_CONTROL_AGREEMENT = 0.9
_WITHIN = 0.07
# Two samplers of different kinds disagree on far more rows than this leaves.
_SAME_MODEL = 0.995
# One model, up to its solver's precision.
_IDENTICAL = 0.999

_NOT_A_DICT = Text(
    fr="On attend un dictionnaire de clés `standard`, `under`, `over` et `both`.",
    en="A dict is wanted, with the keys `standard`, `under`, `over` and `both`.",
)
_MISSING = Text(fr="Il manque la clé `{key}`.", en="The key `{key}` is missing.")
_UNDER_KEY = Text(fr="`{key}` : {fault}", en="`{key}`: {fault}")
_DISAGREES = Text(
    fr="`standard` coïncide avec la référence non pondérée sur {share} % des lignes, et il en faut "
    "99 %.",
    en="`standard` agrees with the unweighted baseline on {share}% of the rows, and 99% is needed.",
)
_CONTROL = Text(
    fr="Sur l'appel témoin, dont le jeu de test est surtout fait de positifs, `standard` ne "
    "coïncide avec la référence non pondérée que sur {share} % des lignes.",
    en="On the control call, whose test set is mostly positives, `standard` agrees with the "
    "unweighted baseline on only {share}% of the rows.",
)
_TOO_FAR = Text(
    fr="`{key}` obtient une balanced accuracy moyenne de {given}, à plus de 0,07 de celle de la "
    "référence pondérée ({wanted}).",
    en="`{key}` has a mean balanced accuracy of {given}, more than 0.07 away from the weighted "
    "baseline's ({wanted}).",
)
_TWINS = Text(
    fr="`{key}` répète les prédictions de `{other}`.", en="`{key}` repeats `{other}`'s predictions."
)
_WEIGHTED = Text(
    fr="`{key}` répète les prédictions de la référence pondérée.",
    en="`{key}` repeats the weighted baseline's predictions.",
)
_BOTH = Text(fr="{first} {second}", en="{first} {second}")


def _cases(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield from splits(rng)
    # Test rows unlike the training rows, on which a scaler that is fitted again goes far wrong.
    yield split(rng, *load("yeast3"), (20, 60))


def _read(case: tuple[Any, ...], value: Any) -> dict[str, Ints | Fault]:
    """Each key's predictions, or what is wrong with their form: the other keys still count."""
    if not isinstance(value, Mapping):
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
    return parts


def _readable(trials: Sequence[Trial]) -> dict[str, list[Ints]]:
    columns = {key: [trial.given[key] for trial in trials] for key in _KEYS}
    return {k: parts for k, parts in columns.items() if Fault not in map(type, parts)}


def _agreement(one: Sequence[Ints], other: Sequence[Ints]) -> float:
    return float((np.concatenate(one) == np.concatenate(other)).mean())


def _standard_fault(trials: Sequence[Trial], models: Mapping[str, Sequence[Ints]]) -> Fault | None:
    given = models["standard"]
    share = _agreement(given, known(trials, "unweighted"))
    control = _agreement(given[-1:], known(trials[-1:], "unweighted"))
    if share < _AGREEMENT:
        message = _DISAGREES.fill(share=int(1000 * share) / 10)
    elif control < _CONTROL_AGREEMENT:
        message = _CONTROL.fill(share=round(100 * control))
    else:
        return None
    likeness, nearest = max(
        (_agreement(given, [trial.expected["mistakes"][slug] for trial in trials]), slug)
        for slug in trials[0].expected["mistakes"]
    )
    # Badly scaled models predict class 1 so seldom that a constant 0 would resemble them.
    trained = any(np.concatenate(labels).any() for labels in models.values())
    slug = nearest if trained and likeness >= _IDENTICAL else None
    return Fault(message, slug)


def _sampled_fault(
    trials: Sequence[Trial], key: str, models: Mapping[str, Sequence[Ints]]
) -> Fault | None:
    given, weighted = models[key], known(trials, "weighted")
    score, wanted = balanced_accuracy(trials, given), balanced_accuracy(trials, weighted)
    if abs(score - wanted) > _WITHIN:
        slug = None
        if _agreement(given, models.get("standard", known(trials, "unweighted"))) == 1:
            slug = "resampling-unused"
        elif (
            score < wanted and 0 < np.concatenate(given).sum() < np.concatenate(weighted).sum() / 2
        ):
            slug = "still-imbalanced"
        return Fault(_TOO_FAR.fill(key=key, given=round(score, 3), wanted=round(wanted, 3)), slug)
    # Over-sampling by copies taken in turn comes very near to weighting, hence the finer bar.
    if _agreement(given, weighted) >= _IDENTICAL:
        return Fault(_WEIGHTED.fill(key=key), "weights-not-sampling")
    # `both` may honestly equal either of the others, when its second step has nothing left to do.
    twins = [models[other] for other in ("under", "over") if other in models]
    if len(twins) == 2 and min(_agreement(given, twin) for twin in twins) >= _SAME_MODEL:
        other = "over" if key == "under" else "under"
        return Fault(_TWINS.fill(key=key, other=other), "same-predictions")
    return None


def _each_key_is_right(trials: Sequence[Trial]) -> None:
    models = _readable(trials)

    def fault_of(key: str) -> Fault | None:
        if key not in models:
            return next(part for t in trials if isinstance(part := t.given[key], Fault))
        if key == "standard":
            return _standard_fault(trials, models)
        return _sampled_fault(trials[:-1], key, {k: parts[:-1] for k, parts in models.items()})

    if faults := [fault for key in _KEYS if (fault := fault_of(key))]:
        message = faults[0].message
        for fault in faults[1:]:
            message = _BOTH.fill(first=message, second=fault.message)
        raise replace(faults[0], message=message, credit=1 - len(faults) / len(_KEYS))


def _tables(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Table]:
    return confusion_tables(trials, _readable(trials))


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

Votre fonction est appelée sur cinq découpages de trois jeux réels : `abalone9-18`, `yeast3` et
`winequality-red-4`. L'ordre et l'unité des colonnes changent d'un appel à l'autre. Un dernier
appel, dont le jeu de test est surtout fait de positifs, sert de témoin pour `standard`.

`standard` doit coïncider avec notre modèle sur 99 % des lignes (90 % dans le témoin). Chacune des
trois autres clés doit avoir une balanced accuracy moyenne à 0,07 près de celle du même modèle à
classes pondérées. Chaque clé vaut un quart des points.
""",
        en="""\
Train a logistic regression (`LogisticRegression`, default settings) four times, on features
standardised from the training set. Return a dict of the labels predicted for `X_test`:

- `"standard"`: with no resampling;
- `"under"`, `"over"` and `"both"`: after bringing the training set to about 50/50 by
  under-sampling, by over-sampling, and by both. Any method of the sheet will do if it reaches that
  balance, be it yours or imbalanced-learn's. No `class_weight` here.

Your function is called on five splits of three real data sets: `abalone9-18`, `yeast3` and
`winequality-red-4`. The order and units of the columns change from call to call. A last call, whose
test set is mostly positives, is a control for `standard`.

`standard` must agree with our model on 99% of the rows (90% in the control). Each of the other
three keys must have a mean balanced accuracy within 0.07 of that of the same model with weighted
classes. Each key is worth a quarter of the points.
""",
    ),
    cases=_cases,
    judge=Rules([_each_key_is_right], read=_read),
    picture=_tables,
    seconds=120,
)
