"""Condensed nearest neighbours."""

from typing import Any

import numpy as np

from grader.author import facts, mistake, solution
from reference.common.arrays import Floats, Ints, Mask, Sample
from reference.common.credit import NEAR_MISS
from reference.under_sampling import shared_mistakes as shared
from reference.under_sampling import stores
from reference.under_sampling.neighbours import distances_to_others

ID = "condensed_nn"


@solution(ID)
def condensed_nn(X: Floats, y: Ints, seed: int) -> Sample:
    first, *others = np.random.default_rng(seed).permutation(np.flatnonzero(y == 0))
    store = [*np.flatnonzero(y == 1), first]
    for row in others:
        nearest = store[np.linalg.norm(X[store] - X[row], axis=1).argmin()]
        if y[nearest] != y[row]:
            store.append(row)
    return X[store], y[store]


@solution(
    ID,
    fr="C'est le résultat de `CondensedNearestNeighbour`. Cette classe s'écarte un peu de la "
    "définition : elle confond deux numérotations des lignes, et en saute quelques-unes que la "
    "réserve classe mal.",
    en="This is what `CondensedNearestNeighbour` gives. That class strays a little from the "
    "definition: it mixes up two numberings of the rows, and skips a few that the store "
    "misclassifies.",
)
def library(X: Floats, y: Ints, seed: int) -> Any:
    from imblearn.under_sampling import CondensedNearestNeighbour

    return CondensedNearestNeighbour(random_state=seed).fit_resample(X, y)


FORMS = shared.form_mistakes(ID, condensed_nn)


@facts(ID)
def covers_and_stores(X: Floats, y: Ints, seed: int) -> dict[str, Any] | None:
    covers = _covers(X, y)
    if not (covers & covers.T).any():
        return None  # Some order might keep every row.
    places = distances_to_others(X)[:, y == 1].argmin(axis=1)
    return {
        "covers": covers,
        # The store's first majority row comes after the minority, or before it.
        "by_place": [y[places], y[places + 1]],
        "library": stores.as_the_library(covers, y),
    }


def _covers(X: Floats, y: Ints, norm: int = 2) -> Mask:
    return stores.covering(distances_to_others(X, norm), y)


@shared.listed_mistake(
    ID,
    fr="Aucune ligne n'est jamais retirée. Il se peut que le voisin trouvé soit toujours "
    "minoritaire, que les lignes majoritaires de la réserve ne servent pas au classement, ou que "
    "la réserve ne soit pas ce que vous renvoyez.",
    en="No row is ever dropped. It may be that the neighbour found is always of the minority, that "
    "the store's majority rows take no part in classifying, or that the store is not what you "
    "return.",
)
def nothing_removed(X: Floats, y: Ints) -> Mask:
    return np.ones((1, len(y)), dtype=bool)


@shared.listed_mistake(
    ID,
    fr="Vous classez toutes les lignes avec la réserve de départ. Une ligne ajoutée doit servir "
    "dès la visite suivante : c'est elle qui rend ses voisines inutiles. Avec scikit-learn, "
    "refaites `fit` après chaque ajout.",
    en="You classify every row with the initial store. A row that joins must count from the very "
    "next visit: it is what makes its neighbours needless. With scikit-learn, call `fit` again "
    "after each addition.",
)
def store_not_updated(X: Floats, y: Ints) -> Mask:
    return stores.all_at_once(_covers(X, y), y)


@shared.listed_mistake(
    ID,
    fr="Vous gardez les lignes dont le plus proche voisin dans tout le jeu est minoritaire. "
    "Cherchez-le dans la réserve seule : c'est elle qui devra classer correctement les lignes "
    "retirées.",
    en="You keep the rows whose nearest neighbour in the whole set is of the minority. Seek it in "
    "the store alone: it is the store that must classify the dropped rows well.",
)
def classified_by_all_rows(X: Floats, y: Ints) -> Mask:
    border = ~_covers(X, y).any(axis=1)
    return np.vstack([stores.first_stores(y) | border, border])


@shared.listed_mistake(
    ID,
    fr="Vous classez par un vote de trois voisins. La condensation n'en consulte qu'un, le plus "
    "proche (`n_neighbors=1`).",
    en="You classify by a vote of three neighbours. Condensing asks only one, the nearest "
    "(`n_neighbors=1`).",
)
def three_neighbours(X: Floats, y: Ints) -> Mask:
    distances = distances_to_others(X)
    return np.vstack([stores.by_three_neighbours(distances, y, lib) for lib in (False, True)])


def _kept(X: Floats, y: Ints, seed: int) -> Mask:
    return np.asarray((X[:, None] == condensed_nn(X, y, seed)[0]).all(axis=2).any(axis=1))


@mistake(ID, shared.MINORITY_DROPPED)
def minority_dropped(X: Floats, y: Ints, seed: int) -> Sample:
    rows, labels = condensed_nn(X, y, seed)
    return rows[1:], labels[1:]


@mistake(ID, shared.ROWS_REPEATED, credit=NEAR_MISS)
def rows_repeated(X: Floats, y: Ints, seed: int) -> Sample:
    rows, labels = condensed_nn(X, y, seed)
    return np.vstack([rows, rows[-1]]), np.append(labels, 0)


@mistake(
    ID,
    fr="Votre résultat n'a jamais plus d'une ligne majoritaire. Il se peut que le 1-NN voie tout "
    "le jeu, où chaque ligne est sa propre voisine, que le test ne soit jamais vrai, ou que "
    "l'ajout soit perdu : `np.append` et `np.vstack` renvoient un nouveau tableau.",
    en="Your result never has more than one majority row. It may be that the 1-NN sees the whole "
    "set, where each row is its own neighbour, that the test is never true, or that the addition "
    "is lost: `np.append` and `np.vstack` return a new array.",
)
def store_never_grows(X: Floats, y: Ints, seed: int) -> Sample:
    kept = stores.first_stores(y)[0]
    return X[kept], y[kept]


@mistake(
    ID,
    fr="Votre résultat n'a jamais plus de deux lignes majoritaires. Il se peut qu'un `return` ou "
    "un `break` arrête le parcours, que le test soit hors de la boucle, ou que chaque ajout efface "
    "le précédent.",
    en="Your result never has more than two majority rows. It may be that a `return` or a `break` "
    "stops the visit, that the test is outside the loop, or that each addition wipes out the last.",
)
def store_grows_once(X: Floats, y: Ints, seed: int) -> Sample:
    rows, labels = condensed_nn(X, y, seed)
    return rows[: y.sum() + 2], labels[: y.sum() + 2]


@mistake(
    ID,
    fr="Vos lignes sont celles qu'on garde en lisant `y` à la place que le plus proche voisin "
    "occupe dans la réserve. À cette place, `y` parle d'une autre ligne : il faut les étiquettes "
    "de la réserve.",
    en="Your rows are those that are kept when `y` is read at the place which the nearest "
    "neighbour has in the store. At that place `y` speaks of another row: the store's own labels "
    "are needed.",
)
def place_in_store_as_row(X: Floats, y: Ints, seed: int) -> Sample:
    first, *others = np.random.default_rng(seed).permutation(np.flatnonzero(y == 0))
    store = [*np.flatnonzero(y == 1), first]
    for row in others:
        if y[np.linalg.norm(X[store] - X[row], axis=1).argmin()] == 1:
            store.append(row)
    return X[store], y[store]


@mistake(
    ID,
    fr="Vous gardez des lignes bien classées et laissez les autres, comme avec un test à l'envers. "
    "Elles n'apprennent rien à la réserve ; ce sont les lignes mal classées qui dessinent la "
    "frontière.",
    en="You keep rows that are classified well and leave the others, as a test that is the wrong "
    "way round does. They teach the store nothing; it is the misclassified rows that trace the "
    "boundary.",
)
def condition_inverted(X: Floats, y: Ints, seed: int) -> Sample:
    covers = _covers(X, y)
    kept = np.random.default_rng(seed).choice(stores.first_stores(y))
    for row in np.flatnonzero(y == 0):
        kept[row] |= covers[row, kept].any()
    return X[kept], y[kept]


@mistake(
    ID,
    fr="Votre réserve est juste, mais vous retirez ses lignes majoritaires et gardez les autres. "
    "C'est elle qu'il faut renvoyer.",
    en="Your store is right, but you drop its majority rows and keep the others. The store is "
    "what you should return.",
)
def store_discarded(X: Floats, y: Ints, seed: int) -> Sample:
    kept = ~_kept(X, y, seed) | (y == 1)
    return X[kept], y[kept]


@mistake(ID, shared.MANHATTAN, signs=lambda X, y, _: {"covers": _covers(X, y, norm=1)})
def manhattan_distance(X: Floats, y: Ints, seed: int) -> Sample:
    covers, kept = _covers(X, y, norm=1), y == 1
    for row in np.random.default_rng(seed).permutation(np.flatnonzero(y == 0)):
        kept[row] = not covers[row, kept].any()
    return X[kept], y[kept]


@mistake(ID, shared.RESCALED, signs=lambda X, y, _: {"covers": _covers(shared.standardised(X), y)})
def columns_rescaled(X: Floats, y: Ints, seed: int) -> Sample:
    return shared.seen_as(shared.standardised(X), condensed_nn, X, y, seed)


@mistake(ID, shared.TWO_COLUMNS, signs=lambda X, y, _: {"covers": _covers(X[:, :2], y)})
def two_columns_only(X: Floats, y: Ints, seed: int) -> Sample:
    return shared.seen_as(X[:, :2], condensed_nn, X, y, seed)
