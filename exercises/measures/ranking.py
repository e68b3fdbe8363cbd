"""Measures of a ranking: they take scores, not predicted labels."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from exercises.common.details import MEASURE_DETAILS
from exercises.common.invariances import ANY_ORDER, PROPORTION, RANKS_ALONE
from exercises.common.labels import minus_one_labels
from exercises.measures.curves import precision_recall_picture, ranking_table, roc_picture
from grader.author import Edge, Function, Text

Ranking = tuple[NDArray[np.int64], NDArray[np.float64]]

# None is 0.5, where a student who thresholds the scores could write > or >=.
_ROUND_SCORES = (0.1, 0.2, 0.3, 0.4, 0.45, 0.6, 0.7, 0.8, 0.9)
_FEW_ROWS = 10

_TIES = Text(fr="des scores sont égaux", en="some scores are equal")
_CLOSE = Text(fr="des scores sont très proches", en="some scores are very close together")
_HUGE = Text(fr="des scores sont très loin de zéro", en="some scores are very far from zero")
_FIRST_ONLY = Text(fr="k = 1", en="k = 1")
_ALL_RANKS = Text(fr="k = n", en="k = n")


def _shuffled(rng: Generator, labels: Any, scores: Any) -> Ranking:
    order = rng.permutation(len(labels))
    return np.array(labels)[order], np.array(scores, dtype=float)[order]


def _small(rng: Generator, *labels_best_first: int) -> Ranking:
    scores = np.sort(rng.choice(_ROUND_SCORES, len(labels_best_first), replace=False))[::-1]
    return _shuffled(rng, labels_best_first, scores)


def _large(rng: Generator, size: int, positives: int, low: float, high: float) -> Ranking:
    """Positives tend to come first. Scores are distinct, with three decimals."""
    labels = (np.arange(size) < positives).astype(int)
    worst_first = labels[np.argsort(rng.normal(labels))]
    grid = np.setdiff1d(np.arange(round(low * 1000), round(high * 1000)), [500])
    return _shuffled(rng, worst_first, np.sort(rng.choice(grid, size, replace=False)) / 1000)


def _distinct_scores(rng: Generator) -> Iterator[Ranking]:
    yield _small(rng, 1, 0, 0, 1, 1, 0, 0)
    yield _small(rng, 0, 1, 1, 0, 0, 0, 1)
    yield _small(rng, 1, 1, 0, 0, 0)
    yield _small(rng, 0, 0, 0, 1, 1)
    yield _small(rng, 0, 0, 1, 0, 0, 0)
    # Scores that would tie if they were rounded.
    yield np.array([0, 1, 0, 1, 0]), np.array([0.70001, 0.70004, 0.70003, 0.70002, 0.7])
    yield _large(rng, 19, 7, -3, 3)
    yield _large(rng, 31, 11, -9, -1)
    yield _large(rng, 47, 13, 2, 40)
    yield _large(rng, 120, 17, 0.4, 0.6)
    # Scores that would tie if they were clipped, or squashed into probabilities.
    for labels in ([1, 1, 0, 1, 0, 0], [0, 0, 1, 0, 1, 1]):
        yield np.array(labels), np.array([1200.0, 950, 4100, 2600, 7300, 18000])
        yield np.array(labels), np.array([-1200.0, -950, -4100, -2600, -7300, -18000])
        # Or if they were compared within a tolerance, or with evenly spaced thresholds.
        yield np.array(labels), np.array([2e-12, 1e-12, 4e-12, 3e-12, 5e-12, 0.9])


def _edge_of(case: tuple[Any, ...]) -> Text | None:
    y_true, scores, *k = case
    smallest_gap = np.diff(np.sort(scores)).min()
    if smallest_gap == 0:
        return _TIES
    # The ordinary cases have scores of three decimals at most, all below 50.
    if smallest_gap < 1e-4:
        return _CLOSE
    if np.abs(scores).max() > 1000:
        return _HUGE
    return {1: _FIRST_ONLY, len(y_true): _ALL_RANKS}.get(k[0]) if k else None


def _arranged(cases: Iterable[tuple[Any, ...]]) -> Iterator[tuple[Any, ...] | Edge]:
    """The cases of a few rows first, in their order, and each edge marked."""
    for case in sorted(cases, key=lambda case: max(len(case[0]), _FEW_ROWS)):
        edge = _edge_of(case)
        yield Edge(case, edge) if edge else case


def _rankings(rng: Generator) -> Iterator[tuple[Any, ...] | Edge]:
    return _arranged(_distinct_scores(rng))


def _rankings_and_k(rng: Generator) -> Iterator[tuple[Any, ...] | Edge]:
    cuts = [5, 2, 1, 3, 6, 1, *rng.integers([3, 12, 6, 20], [7, 20, 12, 60]).tolist(), *[2] * 6]
    cases = [(*ranking, k) for ranking, k in zip(_distinct_scores(rng), cuts, strict=True)]
    # The last ranks, when they hold positives.
    cases += [(*_small(rng, 1, 0, 0, 1, 1), k) for k in (4, 5)]
    # numpy sorts a short array that it is asked to partition, which hides a cut at the wrong end.
    return _arranged([*cases, (*_large(rng, 600, 200, -2, 2), 40)])


def _some_equal_scores(rng: Generator) -> Iterator[Ranking]:
    yield _small(rng, 1, 0, 1, 0, 0)
    yield np.array([1, 0, 0, 1, 0]), np.array([0.8, 0.8, 0.6, 0.4, 0.2])
    yield np.array([0, 0, 1, 0, 1, 0]), np.array([0.9, 0.6, 0.6, 0.3, 0.3, 0.1])
    yield _shuffled(rng, [1, 1, 0, 0, 0], [0.3] * 5)
    yield from _distinct_scores(rng)
    labels, scores = _large(rng, 60, 17, -2, 3)
    yield labels, scores.round()


def _rankings_with_ties(rng: Generator) -> Iterator[tuple[Any, ...] | Edge]:
    return _arranged(_some_equal_scores(rng))


def _has_ties(y_true: Any, scores: NDArray[np.float64], k: int = 0) -> bool:
    return len(np.unique(scores)) < len(scores)


def _on_scores(fr: str, en: str) -> Text:
    return Text(
        fr=f"""{fr}

`y_true` contient les étiquettes, 0 ou 1. `scores` donne à chaque exemple un réel, d'autant plus
grand que le modèle le croit positif. Les exemples ne sont pas triés.""",
        en=f"""{en}

`y_true` holds the labels, 0 or 1. `scores` gives each example a real number: the higher, the more
the model believes it positive. The examples are not sorted.""",
    )


def _details(fr: str, en: str) -> Text:
    cases = Text(
        fr=f"{fr} `y_true` contient les deux classes. Un score a cinq chiffres significatifs au "
        "plus, mais peut être négatif, minuscule ou énorme.",
        en=f"{en} `y_true` holds both classes. A score has at most five significant digits, but "
        "may be negative, tiny or huge.",
    )
    return MEASURE_DETAILS.fill(cases=cases)


_TOP_K_DETAILS = _details(
    fr="`k` va de 1 au nombre d'exemples. Il n'y a pas d'ex æquo.",
    en="`k` goes from 1 to the number of examples. No two scores are equal.",
)

PRECISION_AT_K = Function(
    "precision_at_k(y_true, scores, k)",
    sheet="1.2",
    points=2,
    title=Text(fr="Précision@k", en="Precision@k"),
    statement=_on_scores(
        fr="Renvoyez la part de positifs parmi les `k` exemples qui ont les plus grands scores.",
        en="Return the share of positives among the `k` examples with the highest scores.",
    ),
    details=_TOP_K_DETAILS,
    cases=_rankings_and_k,
    tied=_has_ties,
    picture=ranking_table,
    misreadings=(minus_one_labels(0),),
    libraries=("sklearn.metrics",),
    invariances=(RANKS_ALONE, ANY_ORDER),
)

RECALL_AT_K = Function(
    "recall_at_k(y_true, scores, k)",
    sheet="1.2",
    points=2,
    title=Text(fr="Rappel@k", en="Recall@k"),
    statement=_on_scores(
        fr="""\
Renvoyez la part de tous les positifs que l'on retrouve en examinant les `k` exemples qui ont les
plus grands scores.""",
        en="""\
Return the share of all the positives that are found by looking into the `k` examples with the
highest scores.""",
    ),
    details=_TOP_K_DETAILS,
    cases=_rankings_and_k,
    tied=_has_ties,
    picture=ranking_table,
    misreadings=(minus_one_labels(0),),
    libraries=("sklearn.metrics",),
    invariances=(RANKS_ALONE, ANY_ORDER),
)

ROC_AUC = Function(
    "roc_auc(y_true, scores)",
    sheet="1.2",
    points=3,
    title=Text(fr="Aire sous la courbe ROC", en="Area under the ROC curve"),
    statement=_on_scores(
        fr="""\
Renvoyez l'aire sous la courbe ROC, qui trace le rappel en fonction du taux de faux positifs quand
le seuil de décision varie. C'est aussi la part des paires (un positif, un négatif) dans lesquelles
le positif a le plus grand score. **Il peut y avoir des ex æquo** : une paire à égalité compte pour
un demi.""",
        en="""\
Return the area under the ROC curve, which plots recall against the false positive rate as the
decision threshold varies. That is also the share of the pairs (one positive, one negative) in which
the positive has the higher score. **Scores may be equal**: a tied pair counts one half.""",
    ),
    details=_details(fr="Tous les scores peuvent être égaux.", en="All the scores may be equal."),
    cases=_rankings_with_ties,
    picture=roc_picture,
    misreadings=(minus_one_labels(0),),
    libraries=("sklearn.metrics",),
    invariances=(RANKS_ALONE, ANY_ORDER, PROPORTION),
)

AVERAGE_PRECISION = Function(
    "average_precision(y_true, scores)",
    sheet="1.2",
    points=3,
    title=Text(fr="Précision moyenne", en="Average precision"),
    statement=_on_scores(
        fr="""\
Renvoyez la précision moyenne, qui résume la courbe précision-rappel : classez les exemples par
score décroissant, relevez la précision@k au rang k de chaque positif, et faites la moyenne de ces
valeurs, sans interpolation ni trapèzes.""",
        en="""\
Return the average precision, which sums up the precision-recall curve: rank the examples by
decreasing score, take precision@k at the rank k of each positive, and average those values, with no
interpolation and no trapezoids.""",
    ),
    details=_details(fr="Il n'y a pas d'ex æquo.", en="No two scores are equal."),
    cases=_rankings,
    tied=_has_ties,
    picture=precision_recall_picture,
    misreadings=(minus_one_labels(0),),
    libraries=("sklearn.metrics",),
    invariances=(RANKS_ALONE, ANY_ORDER),
)

EXERCISES = (PRECISION_AT_K, RECALL_AT_K, ROC_AUC, AVERAGE_PRECISION)
