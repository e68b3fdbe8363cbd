"""Tomek links."""

import numpy as np

from grader.author import mistake, solution
from reference.common.arrays import Floats, Ints, Mask, Sample
from reference.under_sampling import shared_mistakes as shared
from reference.under_sampling.neighbours import distances_to_others, without

ID = "tomek_links"


def in_a_link(distances: Floats, y: Ints) -> Mask:
    nearest = distances.argmin(axis=1)
    mutual = nearest[nearest] == np.arange(len(y))
    return np.asarray(mutual & (y[nearest] != y))


@solution(ID)
def tomek_links(X: Floats, y: Ints) -> Sample:
    linked = in_a_link(distances_to_others(X), y)
    return without(X, y, linked & (y == 0))


@solution(ID)
def library(X: Floats, y: Ints) -> object:
    from imblearn.under_sampling import TomekLinks

    return TomekLinks().fit_resample(X, y)


FORMS = shared.form_mistakes(ID, tomek_links)


def _by_distances(distances: Floats, X: Floats, y: Ints) -> Sample:
    return without(X, y, in_a_link(distances, y) & (y == 0))


@mistake(
    ID,
    fr="Aucune ligne n'est jamais retirée. Il se peut que chaque point, à distance 0 de lui-même, "
    "passe pour son propre plus proche voisin, qu'un test ne soit jamais vrai, ou que le jeu "
    "filtré ne soit pas celui que vous renvoyez.",
    en="No row is ever dropped. It may be that each point, at distance 0 from itself, is taken for "
    "its own nearest neighbour, that a test is never true, or that the filtered set is not the one "
    "that you return.",
    inferred=True,
)
def nothing_removed(X: Floats, y: Ints) -> Sample:
    return X, y


@mistake(
    ID,
    fr="Vous retirez les deux extrémités de chaque lien. Les exemples minoritaires sont trop rares "
    "pour être sacrifiés : seule l'extrémité majoritaire part.",
    en="You drop both ends of each link. Minority examples are too rare to give up: only the "
    "majority end goes.",
)
def both_ends_dropped(X: Floats, y: Ints) -> Sample:
    return without(X, y, in_a_link(distances_to_others(X), y))


@mistake(
    ID,
    fr="Vous trouvez les bons liens, mais en retirez l'extrémité minoritaire, ce qui aggrave le "
    "déséquilibre. La classe majoritaire porte l'étiquette 0.",
    en="You find the right links but drop their minority end, which worsens the imbalance. The "
    "majority class has the label 0.",
)
def minority_end_dropped(X: Floats, y: Ints) -> Sample:
    return without(X, y, in_a_link(distances_to_others(X), y) & (y == 1))


@mistake(
    ID,
    fr="Un voisinage dans un seul sens vous suffit pour retirer une ligne. Que B soit le plus "
    "proche voisin de A ne fait pas de A celui de B : un lien exige les deux.",
    en="A neighbourhood in one direction is enough for you to drop a row. That B is nearest to A "
    "does not make A nearest to B: a link needs both.",
)
def not_mutual(X: Floats, y: Ints) -> Sample:
    nearest = distances_to_others(X).argmin(axis=1)
    return without(X, y, (y == 0) & (y[nearest] == 1))


@mistake(ID, slug="not-mutual")
def not_mutual_from_the_minority(X: Floats, y: Ints) -> Sample:
    nearest = distances_to_others(X).argmin(axis=1)
    return without(X, y, (y == 0) & np.isin(np.arange(len(y)), nearest[y == 1]))


@mistake(ID, slug="not-mutual")
def either_direction(X: Floats, y: Ints) -> Sample:
    nearest = distances_to_others(X).argmin(axis=1)
    chosen_by_the_minority = np.isin(np.arange(len(y)), nearest[y == 1])
    return without(X, y, (y == 0) & ((y[nearest] == 1) | chosen_by_the_minority))


@mistake(
    ID,
    fr="Vous retirez aussi des voisins mutuels de même classe. Ils ne brouillent aucune "
    "frontière : un lien unit deux classes opposées.",
    en="You also drop mutual neighbours of the same class. They blur no boundary: a link joins "
    "opposite classes.",
)
def classes_not_compared(X: Floats, y: Ints) -> Sample:
    return without(X, y, in_a_link(distances_to_others(X), np.arange(len(y))) & (y == 0))


@mistake(
    ID,
    fr="Vous cherchez le plus proche voisin dans l'autre classe seulement. Cherchez-le parmi "
    "toutes les lignes : si un point de la même classe est plus près, il n'y a pas de lien.",
    en="You seek the nearest neighbour in the other class alone. Seek it among all rows: if a "
    "point of the same class is nearer, there is no link.",
)
def other_class_only(X: Floats, y: Ints) -> Sample:
    return _by_distances(np.where(y[:, None] == y, np.inf, distances_to_others(X)), X, y)


@mistake(ID, slug="other-class-only")
def nearest_majority_row_of_each_minority_row(X: Floats, y: Ints) -> Sample:
    nearest = np.where(y == 1, np.inf, distances_to_others(X)).argmin(axis=1)
    return without(X, y, np.isin(np.arange(len(y)), nearest[y == 1]))


@mistake(
    ID,
    fr="Vous retirez aussi les liens qui n'apparaissent qu'après un premier retrait. Repérez tous "
    "les liens sur le jeu de départ, puis supprimez en une fois.",
    en="You also drop links that appear only once another row is gone. Find all the links on the "
    "given set, then delete in one go.",
)
def links_recomputed(X: Floats, y: Ints) -> Sample:
    rows, labels = tomek_links(X, y)
    return (X, y) if len(labels) == len(y) else links_recomputed(rows, labels)


@mistake(ID, slug="links-recomputed")
def deleted_while_scanning(X: Floats, y: Ints) -> Sample:
    distances, dropped = distances_to_others(X), np.zeros(len(y), dtype=bool)
    for row in np.flatnonzero(y == 0):
        nearest = distances[row].argmin()
        if y[nearest] == 1 and distances[nearest].argmin() == row:
            dropped[row], distances[:, row] = True, np.inf
    return without(X, y, dropped)


@mistake(
    ID,
    fr="Vous gardez les lignes qu'il fallait retirer, et retirez celles qu'il fallait garder : un "
    "masque ou un test est sans doute à l'envers.",
    en="You keep the rows that should go, and drop the ones that should stay: a mask or a test is "
    "probably the wrong way round.",
    inferred=True,
)
def mask_inverted(X: Floats, y: Ints) -> Sample:
    return without(X, y, ~in_a_link(distances_to_others(X), y) | (y == 1))


@mistake(ID, slug="mask-inverted")
def mask_inverted_on_the_majority(X: Floats, y: Ints) -> Sample:
    return without(X, y, ~in_a_link(distances_to_others(X), y) & (y == 0))


@mistake(
    ID,
    fr="Vous trouvez les bons liens, puis supprimez les lignes une à une : chaque suppression "
    "décale les indices suivants. Supprimez-les toutes d'un coup, ou en partant de la fin.",
    en="You find the right links, then delete the rows one by one: each deletion shifts the later "
    "indices. Delete them all at once, or starting from the end.",
)
def indices_shifted(X: Floats, y: Ints) -> Sample:
    for row in np.flatnonzero(in_a_link(distances_to_others(X), y) & (y == 0)):
        X, y = np.delete(X, row, axis=0), np.delete(y, row)
    return X, y


def _first_of_its_link(X: Floats, y: Ints) -> tuple[Mask, Mask]:
    distances = distances_to_others(X)
    return in_a_link(distances, y), distances.argmin(axis=1) > np.arange(len(y))


@mistake(
    ID,
    fr="Le sort d'un lien dépend chez vous de l'ordre de ses deux lignes dans `X`. C'est "
    "l'étiquette qui désigne celle à retirer, qu'elle vienne avant ou après l'autre.",
    en="What you do with a link depends on the order of its two rows in `X`. It is the label that "
    "says which one goes, whether it comes before or after the other.",
)
def depends_on_row_order(X: Floats, y: Ints) -> Sample:
    linked, first = _first_of_its_link(X, y)
    return without(X, y, linked & first & (y == 0))


@mistake(ID, slug="depends-on-row-order")
def later_end_dropped(X: Floats, y: Ints) -> Sample:
    linked, first = _first_of_its_link(X, y)
    return without(X, y, linked & ~first)


@mistake(
    ID,
    fr="Vous prenez le deuxième plus proche voisin. Cela arrive quand le point lui-même est écarté "
    "deux fois, ou quand le rang lu est trop grand d'une unité.",
    en="You take the second nearest neighbour. That happens when the point itself is skipped "
    "twice, or when the rank that is read is one too high.",
)
def nearest_skipped(X: Floats, y: Ints) -> Sample:
    distances = distances_to_others(X)
    distances[np.arange(len(y)), distances.argmin(axis=1)] = np.inf
    return _by_distances(distances, X, y)


@mistake(ID, shared.MANHATTAN)
def manhattan_distance(X: Floats, y: Ints) -> Sample:
    return _by_distances(distances_to_others(X, norm=1), X, y)


@mistake(ID, shared.RESCALED)
def columns_rescaled(X: Floats, y: Ints) -> Sample:
    return _by_distances(distances_to_others(shared.standardised(X)), X, y)


@mistake(ID, shared.TWO_COLUMNS)
def two_columns_only(X: Floats, y: Ints) -> Sample:
    return _by_distances(distances_to_others(X[:, :2]), X, y)


@mistake(
    ID,
    fr="Votre test de réciprocité se contente que la voisine ait pour plus proche voisine *une* "
    "ligne majoritaire. Il faut que ce soit la ligne même dont vous partez : comparez les indices.",
    en="Your test of reciprocity is content if the neighbour's nearest is *some* majority row. It "
    "must be the very row that you start from: compare the indices.",
)
def mutual_by_label(X: Floats, y: Ints) -> Sample:
    nearest = distances_to_others(X).argmin(axis=1)
    return without(X, y, (y == 0) & (y[nearest] == 1) & (y[nearest[nearest]] == 0))


@mistake(
    ID,
    fr="Votre test de réciprocité se contente que la ligne soit la plus proche voisine d'une "
    "autre, quelle qu'elle soit. Il faut qu'elle soit celle de sa propre voisine.",
    en="Your test of reciprocity is content if the row is the nearest neighbour of any other. It "
    "must be the nearest of its own neighbour.",
)
def nearest_of_any_row(X: Floats, y: Ints) -> Sample:
    nearest = distances_to_others(X).argmin(axis=1)
    return without(X, y, (y == 0) & (y[nearest] == 1) & np.isin(np.arange(len(y)), nearest))
