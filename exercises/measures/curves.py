"""Pictures for the ranking measures, drawn on the failing case or else on the first."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from grader.author import Fault, Plot, Table, Text, Trial

_RECALL = Text(fr="Rappel", en="Recall")
_CHANCE = Text(fr="Scores tirés au hasard", en="Random scores")
_LONGEST_TABLE = 12


def roc_picture(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Plot]:
    trial = _shown(trials, fault)
    hits, alarms = _counts_by_threshold(trial)
    corners = np.vstack([[0, 0], np.column_stack([alarms / alarms[-1], hits / hits[-1]])])
    title = Text(fr="Courbe ROC sur {n} exemples", en="ROC curve on {n} examples")
    x_label = Text(fr="Taux de faux positifs", en="False positive rate")
    yield (
        Plot(title.fill(n=len(trial.args[0])), x_label, _RECALL)
        .add("dashed", _CHANCE, [[0, 0], [1, 1]])
        .add("line", Text(fr="Courbe ROC", en="ROC curve"), corners)
        .add("primary", Text(fr="Un point par seuil", en="One point per threshold"), corners)
    )


def precision_recall_picture(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Plot]:
    trial = _shown(trials, fault)
    hits, alarms = _counts_by_threshold(trial)
    points = np.column_stack([hits / hits[-1], hits / (hits + alarms)])
    rises = np.diff(hits, prepend=0) > 0
    steps = [
        (x, y) for (start, _), (end, y) in pairwise([(0, 0), *points[rises]]) for x in (start, end)
    ]
    title = Text(
        fr="Courbe précision-rappel sur {n} exemples", en="Precision-recall curve on {n} examples"
    )
    yield (
        Plot(title.fill(n=len(trial.args[0])), _RECALL, Text(fr="Précision", en="Precision"))
        .add("dashed", _CHANCE, [[0, points[-1, 1]], points[-1]])
        .add("line", Text(fr="Courbe en escalier", en="Step curve"), [*steps, (1, 0)])
        .add("background", Text(fr="Rang d'un négatif", en="Rank of a negative"), points[~rises])
        .add("primary", Text(fr="Rang d'un positif", en="Rank of a positive"), points[rises])
    )


def ranking_table(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Table]:
    y_true, scores, k = _shown(trials, fault).args
    if fault and len(scores) <= _LONGEST_TABLE:
        ranked = sorted(zip(scores.tolist(), y_true.tolist(), strict=True), reverse=True)
        title = Text(fr="Ce cas, classé par score (k = {k})", en="This case by score (k = {k})")
        header = (Text(fr="Rang", en="Rank"), "score", "y_true")
        yield Table(title.fill(k=k), (header, *((i, *row) for i, row in enumerate(ranked, 1))))


def _shown(trials: Sequence[Trial], fault: Fault | None) -> Trial:
    return fault.trial if fault and fault.trial else trials[0]


def _counts_by_threshold(trial: Trial) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    y_true, scores = trial.args
    flagged = scores >= np.unique(scores)[::-1, None]
    return flagged @ y_true, flagged @ (1 - y_true)
