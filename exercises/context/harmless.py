"""A data set that is imbalanced, and easy all the same."""

import warnings
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from exercises.common.constructed import (
    DataSet,
    has_size,
    one_call,
    read_data_set,
    scatter,
    thinned,
)
from grader.author import Fault, Function, Plot, Rules, Text, Trial

# A mean of five fractions may fall a rounding error short of 0.9.
_ENOUGH = 0.9 - 1e-9
_RECALLS = Text(
    fr="Rappel moyen de la minorité : {svm} pour le SVM linéaire, {nn} pour le 1-NN. Il faut au "
    "moins 0,9 pour chacun.",
    en="Mean minority recall: {svm} for the linear SVM, {nn} for the 1-NN. Both must reach 0.9.",
)


class _Score(NamedTuple):
    recall: float
    missed: NDArray[np.int64]


def _cross_validate(model: Any, data: DataSet, shuffle: bool) -> _Score:
    from sklearn.model_selection import StratifiedKFold
    from sklearn.preprocessing import StandardScaler

    X, y = data
    recalls, missed = [], []
    folds = StratifiedKFold(5, shuffle=shuffle, random_state=0 if shuffle else None)
    for train, test in folds.split(X, y):
        scaler, positives = StandardScaler(), test[y[test] == 1]
        with warnings.catch_warnings(action="ignore"):
            model.fit(scaler.fit_transform(X[train]), y[train])
        # A column that is nearly constant in training can throw a test row out to infinity.
        found = model.predict(scaler.transform(X[positives]).clip(-1e100, 1e100)) == 1
        recalls.append(found.mean())
        missed.append(positives[~found])
    return _Score(float(np.mean(recalls)), np.concatenate(missed))


def _scores(data: DataSet, shuffle: bool) -> tuple[_Score, _Score]:
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.svm import SVC, LinearSVC

    svm = _cross_validate(SVC(kernel="linear", max_iter=100_000), data, shuffle)
    if svm.recall < _ENOUGH:
        other = _cross_validate(LinearSVC(random_state=0), data, shuffle)
        svm = max(svm, other, key=lambda score: score.recall)
    return svm, _cross_validate(KNeighborsClassifier(1), data, shuffle)


def both_models_find_the_minority(trials: Sequence[Trial]) -> None:
    for shuffle in (True, False):
        svm, nn = _scores(trials[0].given, shuffle)
        if min(svm.recall, nn.recall) >= _ENOUGH:
            return
    if nn.recall >= _ENOUGH:
        slug, missed = "svm-misses-minority", svm.missed
    elif svm.recall >= _ENOUGH:
        slug, missed = "neighbour-misses-minority", nn.missed
    else:
        slug, missed = "both-miss-minority", np.union1d(svm.missed, nn.missed)
    raise Fault(_RECALLS.fill(svm=svm.recall, nn=nn.recall), slug, detail=missed)


def _picture(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Plot]:
    data = trials[0].given
    missed = fault.detail if fault and fault.detail is not None else []
    label = Text(fr="Minoritaires manqués", en="Minority points missed")
    yield scatter(data, equal_axes=False).add("faulty", label, thinned(data.X[missed]))


HARMLESS_IMBALANCE = Function(
    "harmless_imbalance()",
    sheet="1.1 Q2",
    points=2,
    title=Text(fr="Un déséquilibre sans conséquence", en="A harmless imbalance"),
    statement=Text(
        fr="""\
Construisez un jeu déséquilibré sur lequel les deux modèles du TD réussissent malgré tout, et
renvoyez `(X, y)`. Si vous tirez au hasard, fixez la graine.

- `X` a 2 colonnes et de 200 à 5 000 lignes, toutes différentes.
- La classe 1 a au moins 10 lignes, et au plus 10 % du total.
- Sur les variables centrées-réduites, un SVM linéaire (C = 1) et un 1-NN retrouvent chacun la
  classe 1 avec un rappel moyen d'au moins 0,9, en validation croisée stratifiée à 5 plis.""",
        en="""\
Build an imbalanced data set on which the sheet's two models succeed all the same, and return
`(X, y)`. If you draw at random, fix the seed.

- `X` has 2 columns and 200 to 5,000 rows, all different.
- Class 1 has at least 10 rows, and at most 10% of the total.
- On standardised features, a linear SVM (C = 1) and a 1-NN each find class 1 with a mean recall of
  at least 0.9, in stratified 5-fold cross-validation.""",
    ),
    details=Text(
        fr="""\
Il suffit d'y parvenir avec `SVC(kernel="linear")` ou `LinearSVC`, sur les plis de
`StratifiedKFold(5)` ou de `StratifiedKFold(5, shuffle=True, random_state=0)`.""",
        en="""\
It is enough to get there with `SVC(kernel="linear")` or `LinearSVC`, on the folds of
`StratifiedKFold(5)` or of `StratifiedKFold(5, shuffle=True, random_state=0)`.""",
    ),
    cases=one_call,
    judge=Rules(
        [has_size(rows=200, minority=10, percent=10), both_models_find_the_minority],
        read=read_data_set,
    ),
    picture=_picture,
)
