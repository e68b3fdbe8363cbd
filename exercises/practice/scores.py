"""Score predictions on the splits. The facts give `y_test`, and the baselines' predictions."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from exercises.common.labels import numbers_in, read_labels
from exercises.common.rows import Floats, Ints
from exercises.practice.datasets import NAMES, SPLITS
from exercises.practice.generated import is_generated
from grader.author import Fault, Table, Text, Trial

_TITLE = Text(
    fr="{name} : matrices de confusion, cumulées sur {count} découpages",
    en="{name}: confusion matrices, summed over {count} splits",
)
_GENERATED = Text(fr="Jeux tirés au hasard", en="Random data sets")
_THEN = Text(fr="{first} {second}", en="{first} {second}")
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


def then(first: Text, second: Text) -> Text:
    return _THEN.fill(first=first, second=second)


def on_real_data(trials: Sequence[Trial]) -> Sequence[Trial]:
    return trials[: len(NAMES) * SPLITS]


def on_generated_data(trials: Sequence[Trial]) -> Sequence[Trial]:
    return [trial for trial in trials if is_generated(trial.args[0])]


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
    trials: Sequence[Trial], models: Mapping[Any, Callable[[Trial], Ints]]
) -> Iterator[Table]:
    """For each data set, a row for each model, which gives its predictions for a trial."""
    parts: list[tuple[Text | str, Sequence[Trial]]] = [
        (name, trials[index * SPLITS : (index + 1) * SPLITS]) for index, name in enumerate(NAMES)
    ]
    for name, part in (*parts, (_GENERATED, on_generated_data(trials))):
        rows = []
        for label, labels_of in models.items():
            predictions = list(map(labels_of, part))
            counts = confusions(part, predictions).sum(axis=0).tolist()
            rows.append((label, *counts, round(balanced_accuracy(part, predictions), 3)))
        yield Table(_TITLE.fill(name=name, count=len(part)), (_HEADER, *rows))
