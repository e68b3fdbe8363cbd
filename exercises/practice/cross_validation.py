"""A cross-validated F1, in which resampling must not see the test fold."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.labels import numbers_in
from exercises.common.rows import Floats, Ints
from exercises.practice.datasets import NAMES, disguised, load
from grader.author import Fault, Function, Rules, Table, Text, Trial

_SHUFFLED = Text(fr="yeast3, étiquettes mélangées", en="yeast3, labels shuffled")
_NOISE = Text(fr="bruit pur", en="pure noise")
_OUTLIER = Text(fr="une valeur aberrante", en="one outlier")
_TRIPLETS = Text(fr="négatifs groupés par trois", en="negatives in threes")
# Each case's name and tolerance, which follows the spread of right answers.
_CASES: tuple[tuple[Text | str, float], ...] = (
    *zip(NAMES, (0.15, 0.10, 0.12), strict=True),
    (_SHUFFLED, 0.12),
    (_NOISE, 0.06),
    (_OUTLIER, 0.30),
    (_TRIPLETS, 0.12),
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
    # Its rows are sorted by class, so folds that are not stratified miss one.
    yield rng.normal(size=(1000, 40)), np.repeat([0, 1], [860, 140])
    yield disguised(rng, *_one_good_fold(rng))
    yield disguised(rng, *_triplets(rng))


def _one_good_fold(rng: Generator) -> tuple[Floats, Ints]:
    """One column gives the class, but an outlier flattens it in the four folds that train on it."""
    y = np.repeat([0, 1], [300, 100])
    X = rng.normal(size=(len(y), 3))
    X[:, 0] = (y + X[:, 0] / 20) / 100
    X[0, 0] = 100
    return X, y


def _triplets(rng: Generator) -> tuple[Floats, Ints]:
    """Negatives in threes around the positives: two mates win a vote of 3, and lose one of 5."""
    centres = np.vstack([rng.choice([-1, 1], (150, 40)).repeat(3, axis=0), np.zeros((135, 40))])
    return rng.normal(centres, 0.02), np.repeat([0, 1], [450, 135])


def _read(case: tuple[Any, ...], value: Any) -> float:
    numbers = numbers_in(value)
    if numbers is not None and numbers.size == 1 and np.isfinite(numbers).all():
        return float(numbers.item())
    if numbers is not None and numbers.size == 1 and (np.diff(case[1]) >= 0).all():
        raise Fault(_NOT_A_NUMBER, "folds-not-stratified")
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
    wanted = np.array([trial.expected["f1"] for trial in trials])
    if np.abs(given / 100 - wanted).max() < 0.12:
        return "percent"
    gaps = []
    for mistake in zip(*(trial.expected["mistakes"] for trial in trials), strict=True):
        slugs, values, spreads = zip(*mistake, strict=True)
        # The last control is steady, and the same under every form of SMOTE.
        if abs(given[-1] - values[-1]) < _CASES[-1][1]:
            gaps.append((float(np.sqrt(np.mean(((given - values) / spreads) ** 2))), slugs[0]))
    gap, slug = min(gaps, default=(np.inf, None))
    if gap <= 1:
        return str(slug)
    *real, noise, outlier, triplets = given
    # With a second slip on top, a leak still scores this well on labels that mean nothing.
    if min(real) > 0.72 and 0.6 < noise < 0.78:
        return "resampled-before-split"
    *others, outlier_gap, triplets_gap = np.abs(given - wanted)
    if outlier > 0.9 and max(*others, triplets_gap) < 0.3:
        return "one-fold-only"
    y = trials[-1].args[1]
    always_positive = 2 * y.sum() / (y.sum() + len(y))
    if abs(triplets - always_positive) < 0.05 and max(others) < 0.22 and outlier_gap < 0.3:
        return "too-many-neighbours"
    return None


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
plusieurs mélanges (un peu plus là où le score est instable). Quatre derniers appels, sur des
données artificielles, servent de témoins.
""",
        en="""\
Estimate honestly how well this chain does on new data: standardising, SMOTE to 50/50 (k = 5), then
3 nearest neighbours. Cross-validate over 5 stratified folds, shuffled or not, and return the mean
of the five F-measures (β = 1) of class 1. scikit-learn and imbalanced-learn are allowed.

Your function is called on `abalone9-18`, `yeast3` and `winequality-red-4`, whose columns may come
in another order and other units. Its result must be within 0.10 of our mean over several shuffles
(a little more where the score is noisy). Four last calls, on artificial data, serve as controls.
""",
    ),
    cases=_cases,
    judge=Rules([_is_near_ours], read=_read),
    picture=_table,
    seconds=120,
)
