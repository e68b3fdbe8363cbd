"""One-sided selection."""

from typing import Any

import numpy as np

from grader.author import facts, mistake, solution
from reference.common.arrays import Floats, Ints, Mask, Sample
from reference.common.credit import NEAR_MISS
from reference.under_sampling import condensing, stores, tomek
from reference.under_sampling import shared_mistakes as shared
from reference.under_sampling.condensing import condensed_nn
from reference.under_sampling.neighbours import distances_to_others
from reference.under_sampling.tomek import in_a_link, tomek_links

ID = "one_sided_selection"


@solution(ID)
def one_sided_selection(X: Floats, y: Ints, seed: int) -> Sample:
    return tomek_links(*condensed_nn(X, y, seed))


@solution(
    ID,
    fr="C'est le résultat de `OneSidedSelection`. Cette classe compare toutes les lignes d'un coup "
    "à la réserve de départ, sans la faire grandir : elle en garde plus que `condensed_nn`.",
    en="This is what `OneSidedSelection` gives. That class tests all rows at once against the "
    "initial store, without growing it, so it keeps more of them than `condensed_nn`.",
)
def library(X: Floats, y: Ints, seed: int) -> object:
    from imblearn.under_sampling import OneSidedSelection

    return OneSidedSelection(random_state=seed).fit_resample(X, y)


@solution(ID)
def library_steps(X: Floats, y: Ints, seed: int) -> object:
    from imblearn.under_sampling import TomekLinks

    return TomekLinks(sampling_strategy=[0]).fit_resample(*condensing.library(X, y, seed))


FORMS = shared.form_mistakes(ID, one_sided_selection)


def _links(distances: Floats, y: Ints, kept: Mask) -> Mask:
    """The ends of the links within each of these sets of rows."""
    return np.array([row & in_a_link(np.where(row, distances, np.inf), y) for row in kept])


def _condensed(distances: Floats, y: Ints) -> dict[str, Mask]:
    covers = stores.covering(distances, y)
    return {
        "one-sided-selection": stores.in_any_order(covers, y),
        "library": stores.all_at_once(covers, y),
        "library-steps": stores.as_the_library(covers, y),
    }


@facts(ID)
def reachable_results(X: Floats, y: Ints, seed: int) -> dict[str, Any]:
    distances, majority = distances_to_others(X), y == 0
    condensed = _condensed(distances, y).items()
    return {
        "variants": {slug: s & ~(_links(distances, y, s) & majority) for slug, s in condensed},
        "never_covered": majority & ~stores.covering(distances, y).any(axis=1),
    }


def _any_store(X: Floats, y: Ints) -> Mask:
    return np.unique(np.vstack(list(_condensed(distances_to_others(X), y).values())), axis=0)


def _cleaned(X: Floats, y: Ints) -> Mask:
    return np.asarray(~(in_a_link(distances_to_others(X), y) & (y == 0)))


@shared.listed_mistake(
    ID,
    fr="Seuls les liens de Tomek du jeu de départ sont retirés. Soit la condensation manque, soit "
    "elle ne retire rien, soit la seconde étape reçoit `X` et `y` au lieu de son résultat.",
    en="Only the Tomek links of the given set are dropped. Either condensing is missing, or it "
    "drops nothing, or the second step is given `X` and `y` in place of its result.",
)
def condensing_missing(X: Floats, y: Ints) -> Mask:
    return _cleaned(X, y)[None]


@shared.listed_mistake(
    ID,
    fr="Le jeu est bien condensé, mais aucun lien de Tomek n'en est retiré : la seconde étape "
    "manque, ne trouve rien, ou son résultat est perdu. Or la condensation garde justement les "
    "points bruités.",
    en="The set is condensed well, but no Tomek link is dropped from it: the second step is "
    "missing, finds nothing, or its result is lost. Yet noisy points are just what condensing "
    "keeps.",
)
def tomek_missing(X: Floats, y: Ints) -> Mask:
    return _any_store(X, y)


@shared.listed_mistake(
    ID,
    fr="Votre étape de Tomek nettoie la classe la plus nombreuse, et après la condensation c'est "
    "souvent la classe 1 : vous perdez des exemples minoritaires. Visez l'étiquette 0. Avec "
    "imbalanced-learn, écrivez `TomekLinks(sampling_strategy=[0])`.",
    en="Your Tomek step cleans whichever class is larger, and after condensing that is often class "
    "1: you lose minority examples. Aim at the label 0. With imbalanced-learn, write "
    "`TomekLinks(sampling_strategy=[0])`.",
    credit=NEAR_MISS,
)
def larger_class_cleaned(X: Floats, y: Ints) -> Mask:
    condensed = _any_store(X, y)
    links = _links(distances_to_others(X), y, condensed)
    surplus = (condensed @ (1 - 2 * y))[:, None]
    # When both classes have the same size, either may be taken for the larger.
    zero_is_larger = (surplus > 0, surplus >= 0)
    return np.vstack([condensed & ~(links & ((y == 0) == larger)) for larger in zero_is_larger])


@shared.listed_mistake(ID, tomek.both_ends_dropped.text)
def both_ends_dropped(X: Floats, y: Ints) -> Mask:
    condensed = _any_store(X, y)
    return condensed & ~_links(distances_to_others(X), y, condensed)


@shared.listed_mistake(
    ID,
    fr="Vous retirez les liens de Tomek du jeu de départ. Cherchez-les après la condensation, dans "
    "son résultat : les voisins y ont changé, et il est bien plus petit.",
    en="You drop the Tomek links of the given set. Seek them after condensing, in its result: "
    "neighbours have changed there, and it is much smaller.",
)
def tomek_first(X: Floats, y: Ints) -> Mask:
    cleaned = _cleaned(X, y)
    condensed_next = _any_store(X[cleaned], y[cleaned]) @ np.eye(len(y), dtype=bool)[cleaned]
    return np.vstack([condensed_next, _any_store(X, y) & cleaned])


@mistake(ID, condensing.condition_inverted.text)
def condition_inverted(X: Floats, y: Ints, seed: int) -> Sample:
    return tomek_links(*condensing.condition_inverted(X, y, seed))


@mistake(ID, shared.MINORITY_DROPPED)
def minority_dropped(X: Floats, y: Ints, seed: int) -> Sample:
    rows, labels = one_sided_selection(X, y, seed)
    return rows[labels == 0], labels[labels == 0]


@mistake(ID, shared.ROWS_REPEATED, credit=NEAR_MISS)
def rows_repeated(X: Floats, y: Ints, seed: int) -> Sample:
    return tomek_links(*condensing.rows_repeated(X, y, seed))
