"""Edited nearest neighbours."""

import numpy as np

from grader.author import mistake, solution
from reference.common.arrays import Floats, Ints, Sample
from reference.common.credit import NEAR_MISS
from reference.under_sampling import shared_mistakes as shared
from reference.under_sampling.neighbours import distances_to_others, without

ID = "edited_nn"


def minority_votes(distances: Floats, y: Ints, k: int) -> Ints:
    return np.asarray(y[distances.argsort(axis=1)[:, :k]].sum(axis=1))


@solution(ID)
def edited_nn(X: Floats, y: Ints, k: int) -> Sample:
    votes = minority_votes(distances_to_others(X), y, k)
    return without(X, y, (y == 0) & (votes > k / 2))


@solution(
    ID,
    fr="Vous supprimez au fil du parcours : une ligne retirée ne vote plus, et le résultat dépend "
    "de l'ordre des lignes. La méthode de Wilson tient tous les votes sur le jeu de départ.",
    en="You delete as you scan: a dropped row no longer votes, so the result depends on the order "
    "of the rows. Wilson's method holds every vote on the given set.",
)
def while_scanning(X: Floats, y: Ints, k: int) -> Sample:
    return _scanned(X, y, k, dropped_if=1)


def _scanned(X: Floats, y: Ints, k: int, dropped_if: int) -> Sample:
    distances, dropped = distances_to_others(X), np.zeros(len(y), dtype=bool)
    for row in np.flatnonzero(y == 0):
        if (y[distances[row].argsort()[:k]].sum() > k / 2) == dropped_if:
            dropped[row], distances[:, row] = True, np.inf
    return without(X, y, dropped)


@solution(
    ID,
    fr="C'est la règle par défaut d'imbalanced-learn, `kind_sel=\"all\"` : une seule voisine "
    'minoritaire fait retirer la ligne. Le vote du TD, `kind_sel="mode"`, en retire bien moins.',
    en='This is imbalanced-learn\'s default rule, `kind_sel="all"`: one minority neighbour is '
    'enough to drop a row. The sheet\'s vote, `kind_sel="mode"`, drops far fewer.',
)
def any_minority_neighbour(X: Floats, y: Ints, k: int) -> Sample:
    return _dropping_from(1, X, y, k)


@solution(ID)
def library(X: Floats, y: Ints, k: int) -> object:
    from imblearn.under_sampling import EditedNearestNeighbours

    return EditedNearestNeighbours(n_neighbors=k).fit_resample(X, y)


@solution(ID)
def library_vote(X: Floats, y: Ints, k: int) -> object:
    from imblearn.under_sampling import EditedNearestNeighbours

    return EditedNearestNeighbours(n_neighbors=k, kind_sel="mode").fit_resample(X, y)


FORMS = shared.form_mistakes(ID, edited_nn)


def _dropping_from(votes: float, X: Floats, y: Ints, k: int) -> Sample:
    return without(X, y, (y == 0) & (minority_votes(distances_to_others(X), y, k) >= votes))


def _by_distances(distances: Floats, X: Floats, y: Ints, k: int) -> Sample:
    return without(X, y, (y == 0) & (minority_votes(distances, y, k) > k / 2))


def _opposed(X: Floats, y: Ints, k: int) -> Ints:
    """How many of each row's neighbours are of the other class."""
    votes = minority_votes(distances_to_others(X), y, k)
    return np.where(y == 0, votes, k - votes)


@mistake(
    ID,
    fr="Seules k − 1 vraies voisines votent. Soit le point, à distance 0 de lui-même, occupe une "
    "des k places, comme avec `predict(X)` sur les données d'apprentissage ; soit vous l'écartez "
    "sans le remplacer, comme avec `[1:k]`. Il faut k voisines autres que lui.",
    en="Only k − 1 real neighbours vote. Either the point, at distance 0 from itself, takes one of "
    "the k places, as with `predict(X)` on the training data; or you drop it and take no other, as "
    "with `[1:k]`. It needs k neighbours other than itself.",
)
def own_neighbour(X: Floats, y: Ints, k: int) -> Sample:
    return _dropping_from(k / 2, X, y, k - 1)


@mistake(ID, slug="own-neighbour")
def own_neighbour_and_any(X: Floats, y: Ints, k: int) -> Sample:
    return _dropping_from(1, X, y, k - 1)


@mistake(
    ID,
    fr="Vous consultez toujours le même nombre de voisines, quel que soit `k`. Avec "
    "imbalanced-learn, transmettez-le par `n_neighbors`, qui vaut 3 par défaut.",
    en="You always ask the same number of neighbours, whatever `k` is. With imbalanced-learn, "
    "pass it on as `n_neighbors`, which defaults to 3.",
    credit=NEAR_MISS,
)
def k_ignored(X: Floats, y: Ints, k: int) -> Sample:
    return edited_nn(X, y, 3)


@mistake(ID, slug="k-ignored")
def k_ignored_and_any(X: Floats, y: Ints, k: int) -> Sample:
    return any_minority_neighbour(X, y, 3)


@mistake(ID, slug="k-ignored")
def always_five(X: Floats, y: Ints, k: int) -> Sample:
    return edited_nn(X, y, 5)


@mistake(
    ID,
    fr="Vous ne consultez jamais plus de cinq voisines, alors que `k` peut être plus grand.",
    en="You never ask more than five neighbours, and `k` may be larger.",
)
def k_capped(X: Floats, y: Ints, k: int) -> Sample:
    return edited_nn(X, y, min(k, 5))


@mistake(
    ID,
    fr="Seule la voisine la plus proche décide, quel que soit `k`. Il faut faire voter les `k` "
    "plus proches.",
    en="The nearest neighbour alone decides, whatever `k` is. All the `k` nearest must vote.",
    inferred=True,
)
def nearest_alone(X: Floats, y: Ints, k: int) -> Sample:
    return edited_nn(X, y, 1)


@mistake(
    ID,
    fr="Vous consultez k + 1 voisines. La place en plus ne sert qu'à écarter le point lui-même, "
    "ce qu'`EditedNearestNeighbours` fait déjà.",
    en="You ask k + 1 neighbours. The extra place only serves to leave the point itself out, "
    "which `EditedNearestNeighbours` does already.",
)
def one_neighbour_too_many(X: Floats, y: Ints, k: int) -> Sample:
    return edited_nn(X, y, k + 1)


@mistake(ID, slug="one-neighbour-too-many")
def one_too_many_and_any(X: Floats, y: Ints, k: int) -> Sample:
    return any_minority_neighbour(X, y, k + 1)


@mistake(
    ID,
    fr="La voisine la plus proche ne vote pas. Cela arrive quand le point lui-même est écarté deux "
    "fois, par une distance infinie puis par une tranche, ou quand la tranche commence trop loin.",
    en="The nearest neighbour gets no vote. That happens when the point itself is left out twice, "
    "by an infinite distance and then by a slice, or when the slice starts too far on.",
)
def nearest_skipped(X: Floats, y: Ints, k: int) -> Sample:
    distances = distances_to_others(X)
    distances[np.arange(len(y)), distances.argmin(axis=1)] = np.inf
    return _by_distances(distances, X, y, k)


@mistake(ID, shared.MINORITY_DROPPED, inferred=True)
def minority_dropped(X: Floats, y: Ints, k: int) -> Sample:
    return without(X, y, _opposed(X, y, k) > k / 2)


@mistake(ID, slug="minority-dropped")
def both_classes_and_any(X: Floats, y: Ints, k: int) -> Sample:
    return without(X, y, _opposed(X, y, k) > 0)


@mistake(ID, slug="minority-dropped")
def minority_alone_edited(X: Floats, y: Ints, k: int) -> Sample:
    return without(X, y, (y == 1) & (_opposed(X, y, k) > k / 2))


@mistake(
    ID,
    fr="Vous retirez les lignes majoritaires que leurs voisines classent bien, et gardez celles "
    "qu'elles contredisent. Le test, le masque ou la classe dont vous comptez les voix est à "
    "l'envers.",
    en="You drop the majority rows that their neighbours classify well, and keep those that they "
    "contradict. The test, the mask or the class whose votes you count is the wrong way round.",
)
def condition_inverted(X: Floats, y: Ints, k: int) -> Sample:
    return without(X, y, (y == 0) & (_opposed(X, y, k) < k / 2))


@mistake(ID, slug="condition-inverted")
def inverted_while_scanning(X: Floats, y: Ints, k: int) -> Sample:
    return _scanned(X, y, k, dropped_if=0)


@mistake(
    ID,
    fr="Il faut à la minorité une voix de trop, ou de moins : le seuil est décalé, ou une voix est "
    "mal comptée. Une classe l'emporte avec plus de la moitié des k voix : 2 sur 3, 3 sur 5.",
    en="The minority needs one vote too many, or too few: the threshold is off, or one vote is "
    "miscounted. A class wins with more than half of the k votes: 2 of 3, 3 of 5.",
)
def vote_threshold(X: Floats, y: Ints, k: int) -> Sample:
    return _dropping_from(k // 2, X, y, k)


@mistake(ID, slug="vote-threshold")
def one_vote_too_many(X: Floats, y: Ints, k: int) -> Sample:
    return _dropping_from(k // 2 + 2, X, y, k)


@mistake(ID, slug="vote-threshold")
def half_rounded_to_even(X: Floats, y: Ints, k: int) -> Sample:
    return _dropping_from(round(k / 2), X, y, k)


@mistake(ID, slug="vote-threshold")
def two_votes(X: Floats, y: Ints, k: int) -> Sample:
    return _dropping_from(2, X, y, k)


@mistake(
    ID,
    fr="Vous ne retirez une ligne que si toutes ses voisines sont minoritaires. Il suffit qu'elles "
    "le soient pour plus de la moitié.",
    en="You drop a row only when all its neighbours are of the minority. More than half of them "
    "is enough.",
)
def unanimity_required(X: Floats, y: Ints, k: int) -> Sample:
    return _dropping_from(k, X, y, k)


@mistake(
    ID,
    fr="Vous recommencez jusqu'à ce que plus rien ne change. C'est une autre méthode, *Repeated "
    "ENN*, qui ronge davantage la classe majoritaire : ne faites qu'une passe.",
    en="You start again until nothing changes. That is another method, *repeated ENN*, which eats "
    "further into the majority: make a single pass.",
)
def several_passes(X: Floats, y: Ints, k: int) -> Sample:
    rows, labels = edited_nn(X, y, k)
    return (X, y) if len(labels) == len(y) else several_passes(rows, labels, k)


def _repeated_as_the_library(votes: float, X: Floats, y: Ints, k: int) -> Sample:
    """It stops once the majority has become the smaller class."""
    rows, labels = _dropping_from(votes, X, y, k)
    if len(labels) == len(y) or 2 * labels.sum() > len(labels):
        return rows, labels
    return _repeated_as_the_library(votes, rows, labels, k)


@mistake(ID, slug="several-passes")
def several_passes_as_the_library(X: Floats, y: Ints, k: int) -> Sample:
    return _repeated_as_the_library(1, X, y, k)


@mistake(ID, slug="several-passes")
def several_votes_as_the_library(X: Floats, y: Ints, k: int) -> Sample:
    return _repeated_as_the_library(k / 2, X, y, k)


@mistake(
    ID,
    fr="Aucune ligne n'est jamais retirée. Il se peut que les voisines soient cherchées dans une "
    "seule classe, que le test du vote ne soit jamais vrai, ou que le jeu filtré ne soit pas celui "
    "que vous renvoyez.",
    en="No row is ever dropped. It may be that neighbours are sought in one class alone, that the "
    "vote's test is never true, or that the filtered set is not the one that you return.",
    inferred=True,
)
def nothing_removed(X: Floats, y: Ints, k: int) -> Sample:
    return X, y


@mistake(ID, shared.MANHATTAN)
def manhattan_distance(X: Floats, y: Ints, k: int) -> Sample:
    return _by_distances(distances_to_others(X, norm=1), X, y, k)


@mistake(ID, shared.RESCALED)
def columns_rescaled(X: Floats, y: Ints, k: int) -> Sample:
    return _by_distances(distances_to_others(shared.standardised(X)), X, y, k)


@mistake(ID, shared.TWO_COLUMNS)
def two_columns_only(X: Floats, y: Ints, k: int) -> Sample:
    return _by_distances(distances_to_others(X[:, :2]), X, y, k)
