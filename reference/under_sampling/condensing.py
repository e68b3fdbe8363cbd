"""Condensed nearest neighbours."""

from typing import Any

import numpy as np

from grader.author import facts, mistake, solution
from reference.common.arrays import Floats, Ints, Mask, Sample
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


def _wrong_stores(X: Floats, y: Ints) -> dict[str, Mask]:
    distances = distances_to_others(X)
    covers = stores.covering(distances, y)
    border = ~covers.any(axis=1)
    return {
        "nothing-removed": np.ones((1, len(y)), dtype=bool),
        "store-not-updated": stores.all_at_once(covers, y),
        "classified-by-all-rows": np.vstack([stores.first_stores(y) | border, border]),
        "three-neighbours": np.vstack(
            [stores.by_three_neighbours(distances, y, library) for library in (False, True)]
        ),
    }


@facts(ID)
def covers_and_stores(X: Floats, y: Ints, seed: int) -> dict[str, Any] | None:
    covers = stores.covering(distances_to_others(X), y)
    if not (covers & covers.T).any():
        return None  # Some order might keep every row.
    wrong = _wrong_stores(X, y)
    other_distances = {
        "manhattan-distance": distances_to_others(X, norm=1),
        "columns-rescaled": distances_to_others(shared.standardised(X)),
        "two-columns-only": distances_to_others(X[:, :2]),
    }
    places = distances_to_others(X)[:, y == 1].argmin(axis=1)
    return {
        "covers": covers,
        # The store's first majority row comes after the minority, or before it.
        "by_place": [y[places], y[places + 1]],
        "other_covers": {slug: stores.covering(d, y) for slug, d in other_distances.items()},
        "mistakes": list(wrong),
        "results": {"library": stores.as_the_library(covers, y), **wrong},
    }


def _listed(slug: str, fr: str, en: str) -> object:
    @mistake(ID, fr=fr, en=en, slug=slug)
    def wrong_store(X: Floats, y: Ints, seed: int) -> Sample:
        kept = np.random.default_rng(seed).choice(_wrong_stores(X, y)[slug])
        return X[kept], y[kept]

    return wrong_store


WRONG_STORES = [
    _listed(
        "nothing-removed",
        fr="Aucune ligne n'est jamais retirée. Vérifiez que les lignes majoritaires de la réserve "
        "servent bien au classement, et que c'est la réserve que vous renvoyez.",
        en="No row is ever dropped. Check that the store's majority rows take part in "
        "classifying, and that it is the store that you return.",
    ),
    _listed(
        "store-not-updated",
        fr="Vous classez toutes les lignes avec la réserve de départ. Une ligne ajoutée doit "
        "servir dès la visite suivante : c'est elle qui rend ses voisines inutiles. Avec "
        "scikit-learn, refaites `fit` après chaque ajout.",
        en="You classify every row with the initial store. A row that joins must count from the "
        "very next visit: it is what makes its neighbours needless. With scikit-learn, call `fit` "
        "again after each addition.",
    ),
    _listed(
        "classified-by-all-rows",
        fr="Vous cherchez le plus proche voisin dans tout le jeu. Cherchez-le dans la réserve "
        "seule : c'est elle qui devra classer correctement les lignes retirées.",
        en="You seek the nearest neighbour in the whole set. Seek it in the store alone: it is "
        "the store that must classify the dropped rows well.",
    ),
    _listed(
        "three-neighbours",
        fr="Vous classez par un vote de trois voisins. La condensation n'en consulte qu'un, le "
        "plus proche (`n_neighbors=1`).",
        en="You classify by a vote of three neighbours. Condensing asks only one, the nearest "
        "(`n_neighbors=1`).",
    ),
]


def _kept(X: Floats, y: Ints, seed: int) -> Mask:
    return np.asarray((X[:, None] == condensed_nn(X, y, seed)[0]).all(axis=2).any(axis=1))


@mistake(ID, shared.MINORITY_DROPPED)
def minority_dropped(X: Floats, y: Ints, seed: int) -> Sample:
    rows, labels = condensed_nn(X, y, seed)
    return rows[1:], labels[1:]


@mistake(ID, shared.ROWS_REPEATED)
def rows_repeated(X: Floats, y: Ints, seed: int) -> Sample:
    rows, labels = condensed_nn(X, y, seed)
    return np.vstack([rows, rows[-1]]), np.append(labels, 0)


@mistake(
    ID,
    fr="Aucune ligne visitée ne rejoint jamais la réserve. Si le 1-NN voit tout le jeu, chaque "
    "ligne y est sa propre voisine et paraît bien classée : il ne doit voir que la réserve. "
    "Vérifiez aussi l'ajout : `np.append` et `np.vstack` renvoient un nouveau tableau.",
    en="No visited row ever joins the store. If the 1-NN sees the whole set, each row is its own "
    "neighbour there and looks well classified: it must see the store alone. Check the addition "
    "too: `np.append` and `np.vstack` return a new array.",
)
def store_never_grows(X: Floats, y: Ints, seed: int) -> Sample:
    kept = stores.first_stores(y)[0]
    return X[kept], y[kept]


@mistake(
    ID,
    fr="Votre réserve ne gagne jamais plus d'une ligne. Le parcours doit aller jusqu'au bout, et "
    "les ajouts se cumuler : cherchez un `return` ou un `break` dans la boucle.",
    en="Your store never gains more than one row. The visit must go on to the end, and additions "
    "must add up: look for a `return` or a `break` inside the loop.",
)
def store_grows_once(X: Floats, y: Ints, seed: int) -> Sample:
    rows, labels = condensed_nn(X, y, seed)
    return rows[: y.sum() + 2], labels[: y.sum() + 2]


@mistake(
    ID,
    fr="Vous trouvez la place du plus proche voisin dans la réserve, puis lisez `y` à cette place, "
    "où se trouve une autre ligne. Lisez-la dans les étiquettes de la réserve.",
    en="You find the nearest neighbour's place in the store, then read `y` at that place, which "
    "holds another row. Look it up in the store's own labels.",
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
    fr="Le test est à l'envers : vous ajoutez les lignes bien classées. Elles n'apprennent rien à "
    "la réserve ; ce sont les lignes mal classées qui dessinent la frontière.",
    en="The test is the wrong way round: you add the rows that are classified well. They teach "
    "the store nothing; it is the misclassified rows that trace the boundary.",
)
def condition_inverted(X: Floats, y: Ints, seed: int) -> Sample:
    covers = stores.covering(distances_to_others(X), y)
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


@mistake(ID, shared.MANHATTAN)
def manhattan_distance(X: Floats, y: Ints, seed: int) -> Sample:
    covers, kept = stores.covering(distances_to_others(X, norm=1), y), y == 1
    for row in np.random.default_rng(seed).permutation(np.flatnonzero(y == 0)):
        kept[row] = not covers[row, kept].any()
    return X[kept], y[kept]


@mistake(ID, shared.RESCALED)
def columns_rescaled(X: Floats, y: Ints, seed: int) -> Sample:
    return shared.seen_as(shared.standardised(X), condensed_nn, X, y, seed)


@mistake(ID, shared.TWO_COLUMNS)
def two_columns_only(X: Floats, y: Ints, seed: int) -> Sample:
    return shared.seen_as(X[:, :2], condensed_nn, X, y, seed)
