"""Score predictions on the splits. The facts give `y_test`, and the baselines' predictions."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from exercises.common.labels import numbers_in, read_labels
from exercises.common.rows import Floats, Ints
from exercises.practice.datasets import NAMES, SPLITS
from grader.author import Fault, Table, Text, Trial

BASELINES = {
    "unweighted": Text(fr="référence non pondérée", en="unweighted baseline"),
    "weighted": Text(fr="référence pondérée", en="weighted baseline"),
}
_TITLE = Text(
    fr="{name} : matrices de confusion, cumulées sur {count} découpages",
    en="{name}: confusion matrices, summed over {count} splits",
)
_HEADER = (Text(fr="modèle", en="model"), "TP", "FN", "FP", "TN", "BA")
_TRAINING_ROWS = Text(
    fr="Vous renvoyez {given} étiquettes, une par ligne de `X_train` ; `X_test` en a {count}.",
    en="You return {given} labels, as many as `X_train` has rows; `X_test` has {count}.",
)


def read_predictions(case: tuple[Any, ...], value: Any) -> Ints:
    X_train, _, X_test = case
    numbers = numbers_in(value)
    if numbers is not None and numbers.shape == (len(X_train),):
        message = _TRAINING_ROWS.fill(given=len(X_train), count=len(X_test))
        raise Fault(message, "training-rows-predicted")
    return read_labels(value, len(X_test))


def known(trials: Sequence[Trial], name: str) -> list[Ints]:
    return [trial.expected[name] for trial in trials]


def confusions(trials: Sequence[Trial], predictions: Sequence[Ints]) -> Ints:
    """One row of TP, FN, FP, TN for each split."""
    pairs = zip(known(trials, "y_test"), predictions, strict=True)
    return np.array([np.bincount(3 - 2 * true - given, minlength=4) for true, given in pairs])


def recalls(trials: Sequence[Trial], predictions: Sequence[Ints]) -> Floats:
    """One row for each split: the minority's recall, then the majority's."""
    tp, fn, fp, tn = confusions(trials, predictions).T
    return np.column_stack([tp / (tp + fn), tn / (tn + fp)])


def balanced_accuracy(trials: Sequence[Trial], predictions: Sequence[Ints]) -> float:
    return float(recalls(trials, predictions).mean())


def confusion_tables(
    trials: Sequence[Trial], models: Mapping[Any, Sequence[Ints]]
) -> Iterator[Table]:
    """For each data set, a row for each of these models, and one for each baseline."""
    models = {**models, **{label: known(trials, name) for name, label in BASELINES.items()}}
    for index, name in enumerate(NAMES):
        part = slice(index * SPLITS, (index + 1) * SPLITS)
        rows = [
            (
                label,
                *confusions(trials[part], predictions[part]).sum(axis=0).tolist(),
                round(balanced_accuracy(trials[part], predictions[part]), 3),
            )
            for label, predictions in models.items()
        ]
        yield Table(_TITLE.fill(name=name, count=SPLITS), (_HEADER, *rows))
