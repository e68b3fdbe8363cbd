"""A cross-validated F1, in which resampling must not see the test fold."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.labels import numbers_in
from exercises.practice.datasets import NAMES, disguised, load
from grader.author import Fault, Function, Rules, Table, Text, Trial

_SHUFFLED = Text(fr="yeast3, étiquettes mélangées", en="yeast3, labels shuffled")
_NOISE = Text(fr="bruit pur", en="pure noise")
# Each case's name and tolerance: wider than 0.10 where a right answer would too often exceed it.
_CASES: tuple[tuple[Text | str, float], ...] = (
    *zip(NAMES, (0.15, 0.10, 0.12), strict=True),
    (_SHUFFLED, 0.12),
    (_NOISE, 0.10),
)

_NOT_A_NUMBER = Text(
    fr="On attend un seul nombre, entre 0 et 1.", en="A single number is wanted, from 0 to 1."
)
_TOO_FAR = Text(
    fr="Sur « {name} », vous obtenez {given}, là où cette procédure donne environ {wanted}.",
    en="On “{name}” you get {given}, where this procedure gives about {wanted}.",
)
_TITLE = Text(fr="F-mesure en validation croisée", en="Cross-validated F-measure")
_HEADER = (
    Text(fr="jeu de données", en="data set"),
    Text(fr="votre résultat", en="your result"),
    Text(fr="attendu", en="expected"),
    Text(fr="tolérance", en="tolerance"),
)


def _cases(rng: Generator) -> Iterator[tuple[Any, ...]]:
    abalone, (yeast, labels), wine = map(load, NAMES)
    yield disguised(rng, *abalone)
    # Two uninformative columns in a far smaller unit swamp the distances, unless standardised.
    yield disguised(rng, yeast * np.r_[1000, 1000, np.ones(yeast.shape[1] - 2)], labels)
    yield disguised(rng, *wine)
    # The shape of another case, with nothing to learn: a leak or a remembered score stands out.
    yield disguised(rng, yeast, rng.permutation(labels))
    # In many dimensions SMOTE makes a 3-NN answer 1 almost everywhere, so its absence shows.
    yield rng.normal(size=(1000, 40)), rng.permutation(np.repeat([0, 1], [860, 140]))


def _read(case: tuple[Any, ...], value: Any) -> float:
    numbers = numbers_in(value)
    if numbers is not None and numbers.size == 1 and np.isfinite(numbers).all():
        return float(numbers.item())
    per_fold = numbers is not None and numbers.shape == (5,)
    raise Fault(_NOT_A_NUMBER, "folds-not-averaged" if per_fold else None)


def _is_near_ours(trials: Sequence[Trial]) -> None:
    for trial, (name, within) in zip(trials, _CASES, strict=True):
        wanted = trial.expected["f1"]
        if abs(trial.given - wanted) > within:
            message = _TOO_FAR.fill(name=name, given=round(trial.given, 3), wanted=round(wanted, 2))
            raise Fault(message, _diagnosis(trials), trial)


def _diagnosis(trials: Sequence[Trial]) -> str | None:
    """The facts list `(slug, value, spread)` for each known mistake. The nearest one is named."""
    given = np.array([trial.given for trial in trials])
    if np.ptp(given) == 0:
        return "constant-result"
    if np.abs(given / 100 - [trial.expected["f1"] for trial in trials]).max() < 0.1:
        return "percent"
    gaps = []
    for mistake in zip(*(trial.expected["mistakes"] for trial in trials), strict=True):
        slugs, values, spreads = zip(*mistake, strict=True)
        gaps.append((float(np.sqrt(np.mean(((given - values) / spreads) ** 2))), slugs[0]))
    gap, slug = min(gaps)
    if gap <= 1:
        return str(slug)
    # With a second slip on top, a leak still scores this well on labels that mean nothing.
    return "resampled-before-split" if given[:-1].min() > 0.72 and 0.6 < given[-1] < 0.78 else None


def _table(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Table]:
    rows = (
        (name, round(trial.given, 3), round(trial.expected["f1"], 2), within)
        for trial, (name, within) in zip(trials, _CASES, strict=True)
    )
    yield Table(_TITLE, (_HEADER, *rows))


CROSS_VALIDATED_F1 = Function(
    "cross_validated_f1(X, y)",
    title=Text(fr="Validation croisée et SMOTE", en="Cross-validation and SMOTE"),
    sheet="2.3",
    points=3,
    statement=Text(
        fr="""\
Estimez honnêtement ce que vaut, sur des données nouvelles, la chaîne suivante : standardisation,
SMOTE jusqu'à 50/50 (k = 5), puis 3 plus proches voisins. Faites une validation croisée à 5 plis
stratifiés, mélangés ou non, et renvoyez la moyenne des cinq F-mesures (β = 1) de la classe 1.
scikit-learn et imbalanced-learn sont permis.

Votre fonction est appelée sur `abalone9-18`, `yeast3` et `winequality-red-4`, dont l'ordre et
l'unité des colonnes peuvent changer. Son résultat doit être à 0,10 près de notre moyenne sur
plusieurs mélanges (un peu plus là où le score est instable). Deux derniers appels, sur
des étiquettes tirées au hasard, servent de témoins.
""",
        en="""\
Estimate honestly how well this chain does on new data: standardising, SMOTE to 50/50 (k = 5), then
3 nearest neighbours. Cross-validate over 5 stratified folds, shuffled or not, and return the mean
of the five F-measures (β = 1) of class 1. scikit-learn and imbalanced-learn are allowed.

Your function is called on `abalone9-18`, `yeast3` and `winequality-red-4`, whose columns may come
in another order and other units. Its result must be within 0.10 of our mean over several shuffles
(a little more where the score is noisy). Two last calls, on random labels, serve as controls.
""",
    ),
    cases=_cases,
    judge=Rules([_is_near_ours], read=_read),
    picture=_table,
    seconds=120,
)
