"""A data set that is easy to learn, and that SMOTE spoils."""

from collections.abc import Iterator, Sequence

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

_NEIGHBOURS = 5
_POINTS_MEASURED = 10_000
_POINTS_DRAWN = 200
_FEWEST_PER_SEGMENT = 16
# The share is measured on finitely many points, and the doubt goes to the student.
_SLACK = 0.002

_RECALL = Text(
    fr="Le rappel du 1-NN en *leave-one-out* est de {recall} pour la classe {label}. Il faut au "
    "moins 0,9.",
    en="The 1-NN's leave-one-out recall is {recall} for class {label}. It needs at least 0.9.",
)
_SHARE = Text(
    fr="{percent} % des points de SMOTE ont un majoritaire pour plus proche voisin. Il en faut au "
    "moins 20 %.",
    en="{percent}% of SMOTE's points have a majority row as nearest neighbour. At least 20% must.",
)


def _distances(
    rows: NDArray[np.float64], points: NDArray[np.float64], rank: int = 1
) -> NDArray[np.float64]:
    """From each point to its nearest row, or its second nearest."""
    from scipy.spatial import KDTree

    return np.ravel(KDTree(rows).query(points, [rank])[0])


def _along_segments(data: DataSet, steps: int) -> NDArray[np.float64]:
    """Evenly spaced points on every segment that SMOTE can use: its distribution, with no draw."""
    from scipy.spatial import KDTree

    minority = data.X[data.y == 1]
    _, partners = KDTree(minority).query(minority, range(2, _NEIGHBOURS + 2))
    starts, ends = minority.repeat(_NEIGHBOURS, axis=0), minority[partners.ravel()]
    # Golden-ratio offsets keep like segments from all erring the same way.
    offsets = np.arange(1, len(starts) + 1) * (5**0.5 - 1) / 2 % 1
    alphas = (offsets[:, None] + np.arange(steps)) / steps
    points = starts[:, None] + alphas[..., None] * (ends - starts)[:, None]
    return np.reshape(points, (-1, 2))


def _among_majority(data: DataSet, points: NDArray[np.float64]) -> NDArray[np.bool_]:
    return _distances(data.X[data.y == 0], points) < _distances(data.X[data.y == 1], points)


def invading_share(data: DataSet) -> float:
    steps = max(_POINTS_MEASURED // (_NEIGHBOURS * int(data.y.sum())), _FEWEST_PER_SEGMENT)
    return float(_among_majority(data, _along_segments(data, steps)).mean())


def each_class_is_learnable(trials: Sequence[Trial]) -> None:
    X, y = trials[0].given
    for label, slug in [(1, "minority-not-learnable"), (0, "majority-not-learnable")]:
        own, others = X[y == label], X[y != label]
        missed = _distances(others, own) < _distances(own, own, rank=2)
        if 10 * missed.sum() > len(own):
            message = _RECALL.fill(recall=1 - missed.mean(), label=label)
            raise Fault(message, slug, detail=own[missed])


def smote_invades_the_majority(trials: Sequence[Trial]) -> None:
    share = invading_share(trials[0].given)
    if share < 0.2 - _SLACK:
        raise Fault(_SHARE.fill(percent=round(100 * share, 1)), "smote-is-harmless")


def _picture(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Plot]:
    data = trials[0].given
    plot = scatter(data, equal_axes=True)
    if fault and fault.detail is not None:
        label = Text(fr="Mal classés par le 1-NN", en="Misclassified by the 1-NN")
        plot = plot.add("faulty", label, thinned(fault.detail))
    elif not fault or fault.mistake == "smote-is-harmless":
        points = np.random.default_rng(0).choice(_along_segments(data, 8), _POINTS_DRAWN)
        invading = _among_majority(data, points)
        label = Text(fr="SMOTE, près de la minorité", en="SMOTE, nearest the minority")
        plot = plot.add("added", label, points[~invading])
        label = Text(fr="SMOTE, près de la majorité", en="SMOTE, nearest the majority")
        plot = plot.add("faulty", label, points[invading])
    yield plot


SMOTE_COUNTEREXAMPLE = Function(
    "smote_counterexample()",
    sheet="2.2 Q2",
    points=3,
    title=Text(fr="Mettre SMOTE en défaut", en="Making SMOTE fail"),
    statement=Text(
        fr="""\
Construisez un jeu facile à apprendre, mais où SMOTE crée des points en territoire majoritaire.
Renvoyez `(X, y)`, avant tout échantillonnage. Si vous tirez au hasard, fixez la graine.

- `X` a 2 colonnes et de 50 à 5 000 lignes, toutes différentes.
- La classe 1 a au moins 6 lignes, et au plus 25 % du total.
- Dans chaque classe, au moins 90 % des points ont pour plus proche voisin un point de leur classe
  (c'est le rappel du 1-NN en *leave-one-out*).
- Pourtant, au moins 20 % des points que SMOTE peut créer (sur les segments, avec k = 5) ont un
  majoritaire pour plus proche ligne de `X`.

Cette part est mesurée tout le long de chaque segment : elle ne dépend d'aucun tirage.""",
        en="""\
Build a data set that is easy to learn, but on which SMOTE creates points in the majority's
territory. Return `(X, y)`, before any sampling. If you draw at random, fix the seed.

- `X` has 2 columns and 50 to 5,000 rows, all different.
- Class 1 has at least 6 rows, and at most 25% of the total.
- In each class, at least 90% of the points have a point of their own class as nearest neighbour
  (that is the 1-NN's leave-one-out recall).
- And yet at least 20% of the points that SMOTE can create (on segments, with k = 5) have a majority
  row as their nearest row of `X`.

That share is measured all along every segment: it depends on no draw.""",
    ),
    cases=one_call,
    judge=Rules(
        [
            has_size(rows=50, minority=6, percent=25),
            each_class_is_learnable,
            smote_invades_the_majority,
        ],
        read=read_data_set,
    ),
    picture=_picture,
)
