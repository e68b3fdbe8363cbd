"""A cross-validated F1, in which resampling must not see the test fold."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from exercises.common.labels import numbers_in
from exercises.common.rows import Floats, Ints
from exercises.practice.datasets import NAMES, disguised, load
from exercises.practice.fold_causes import (
    likely_causes,
    observed_cause,
    observed_folds,
    unforeseen_cause,
)
from exercises.practice.generated import partly_hidden
from exercises.practice.models import scaled_before_split
from exercises.practice.observing import observing_models
from exercises.practice.scores import then
from grader.author import Fault, Function, Rules, Table, Text, Trial

_SHUFFLED = Text(fr="yeast3, étiquettes mélangées", en="yeast3, labels shuffled")
_NOISE = Text(fr="bruit pur", en="pure noise")
_OUTLIER = Text(fr="une valeur aberrante", en="one outlier")
_TRIPLETS = Text(fr="négatifs groupés par trois", en="negatives in threes")
_STRIPES = Text(fr="classes en fines bandes", en="classes in thin stripes")
_DRAWN = Text(fr="jeu tiré au hasard n° {number}", en="random data set no. {number}")
# Scores that were read on a feedback page fit each of these about one time in five.
_DRAWN_CASES = 5
# Each case's name and tolerance, which follows the spread of right answers.
_CASES: tuple[tuple[Text | str, float], ...] = (
    *zip(NAMES, (0.15, 0.10, 0.12), strict=True),
    (_SHUFFLED, 0.12),
    (_NOISE, 0.06),
    (_OUTLIER, 0.30),
    (_TRIPLETS, 0.12),
    (_STRIPES, 0.12),
    *((_DRAWN.fill(number=number + 1), 0.09) for number in range(_DRAWN_CASES)),
)

_NOT_A_NUMBER = Text(
    fr="On attend un seul nombre, entre 0 et 1.", en="A single number is wanted, from 0 to 1."
)
_UNDEFINED = Text(
    fr="Votre score est indéfini quand les lignes sont triées par classe.",
    en="Your score is undefined when the rows are sorted by class.",
)
_NOT_FIVE_EITHER = Text(
    fr="Ces scores ne sont ceux ni d'un 3-NN ni d'un 5-NN.",
    en="These scores are neither a 3-NN's nor a 5-NN's.",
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
    yield disguised(rng, *_stripes(rng))
    for _ in range(_DRAWN_CASES):
        yield partly_hidden(rng)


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


def _stripes(rng: Generator) -> tuple[Floats, Ints]:
    """Every fourth stripe is positive. A test fold that is scaled on its own falls beside them."""
    stripes = np.arange(60).repeat(12)
    X = rng.normal(np.column_stack([stripes, -stripes]), 0.02)
    return X, (stripes % 4 == 1).astype(np.int64)


def _read(case: tuple[Any, ...], value: Any) -> float:
    numbers = numbers_in(value)
    if numbers is not None and numbers.size == 1 and np.isfinite(numbers).all():
        return float(numbers.item())
    if numbers is not None and numbers.size == 1 and (np.diff(case[1]) >= 0).all():
        raise Fault(_UNDEFINED, "folds-not-stratified", inferred=True)
    if numbers is not None and numbers.shape == (5,):
        raise Fault(_NOT_A_NUMBER, "folds-not-averaged", mend=lambda _, scores: np.mean(scores))
    raise Fault(_NOT_A_NUMBER)


def _first_too_far(given: Sequence[float], wanted: Sequence[float]) -> int | None:
    gaps = np.abs(np.subtract(given, wanted))
    return next((n for n, (_, within) in enumerate(_CASES) if gaps[n] > within), None)


def _is_near_ours(trials: Sequence[Trial]) -> None:
    given, wanted = [trial.given for trial in trials], [trial.expected["f1"] for trial in trials]
    number = _first_too_far(given, wanted)
    if number is None:
        return
    trial = trials[number]
    message = _TOO_FAR.fill(
        name=_CASES[number][0], given=round(given[number], 3), wanted=round(wanted[number], 2)
    )
    if np.ptp(given) == 0:
        raise Fault(message, "constant-result", trial)
    if _first_too_far(np.divide(given, 100).tolist(), wanted) is None:
        raise Fault(message, "percent", trial, mend=lambda _, score: float(score) / 100)
    probe, folds = observed_folds(trials)
    if not folds:
        raise Fault(message, trial=trial, possible=likely_causes(trials))
    if not (cause := observed_cause(probe, folds) or unforeseen_cause(trials)):
        raise Fault(message, trial=trial)
    slug, seen = cause
    raise Fault(then(message, seen), slug, trial)


def _has_no_other_fault(trials: Sequence[Trial]) -> None:
    """A vote of five, scikit-learn's default, keeps a share only if it gives a 5-NN's scores."""
    given = [trial.given for trial in trials]
    if all(
        _first_too_far(given, [trial.expected[name] for trial in trials]) is not None
        for name in ("f1", "five_voters")
    ):
        raise Fault(_NOT_FIVE_EITHER)


def _notes_an_early_scaler(trials: Sequence[Trial]) -> str | None:
    return scaled_before_split(observed_folds(trials)[1])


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
""",
        en="""\
Estimate honestly how well this chain does on new data: standardising, SMOTE to 50/50 (k = 5), then
3 nearest neighbours. Cross-validate over 5 stratified folds, shuffled or not, and return the mean
of the five F-measures (β = 1) of class 1. scikit-learn and imbalanced-learn are allowed.
""",
    ),
    details=Text(
        fr="""\
Votre fonction est appelée sur `abalone9-18`, `yeast3` et `winequality-red-4`, dont l'ordre et
l'unité des colonnes peuvent changer. Son résultat doit être à 0,15, 0,10 et 0,12 près de notre
moyenne sur plusieurs mélanges. Suivent cinq témoins artificiels (de 0,06 à 0,30 près), dont un aux
lignes triées par classe, et cinq jeux tirés au hasard (à 0,09 près). Ces treize appels disposent
ensemble de deux minutes de calcul.

SMOTE peut tirer un α par point ou par coordonnée. Standardiser tout `X` avant le découpage est
accepté, avec une remarque. Si sa seule faute est la forme du résultat ou un réglage laissé par
défaut dans le classifieur, une fonction garde la moitié des points, sauf en notation stricte.
""",
        en="""\
Your function is called on `abalone9-18`, `yeast3` and `winequality-red-4`, whose columns may come
in another order and other units. Its result must be within 0.15, 0.10 and 0.12 of our mean over
several shuffles. Then come five artificial controls (within 0.06 to 0.30), one of them with its
rows sorted by class, and five random data sets (within 0.09). These thirteen calls have two minutes
of computing between them.

SMOTE may draw one α for each point or for each coordinate. Standardising all of `X` before the
split is accepted, with a note. If its only fault is the form of the result, or a setting of the
classifier left at its default, a function keeps half of the points, unless marking is strict.
""",
    ),
    cases=_cases,
    observe=observing_models,
    judge=Rules([_is_near_ours, _has_no_other_fault, _notes_an_early_scaler], read=_read),
    picture=_table,
    seconds=120,
)
