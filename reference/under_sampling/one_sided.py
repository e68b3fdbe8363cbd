"""One-sided selection."""

from typing import Any

import numpy as np

from grader.author import facts, mistake, solution
from reference.common.arrays import Floats, Ints, Mask, Sample
from reference.under_sampling import condensing, stores
from reference.under_sampling import shared_mistakes as shared
from reference.under_sampling.condensing import condensed_nn
from reference.under_sampling.neighbours import distances_to_others
from reference.under_sampling.tomek import both_ends_dropped, in_a_link, tomek_links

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
    condensed = _condensed(distances, y)
    right = {slug: s & ~(_links(distances, y, s) & majority) for slug, s in condensed.items()}

    any_store = np.unique(np.vstack(list(condensed.values())), axis=0)
    links = _links(distances, y, any_store)
    surplus = (any_store @ (1 - 2 * y))[:, None]
    cleaned = ~(in_a_link(distances, y) & majority)
    of_cleaned = np.vstack(list(_condensed(distances[cleaned][:, cleaned], y[cleaned]).values()))
    cleaned_first = of_cleaned @ np.eye(len(y), dtype=bool)[cleaned]
    wrong = {
        "condensing-missing": cleaned[None],
        "tomek-missing": any_store,
        # When both classes have the same size, either may be taken for the larger.
        "larger-class-cleaned": np.vstack(
            [any_store & ~(links & (majority == larger)) for larger in (surplus > 0, surplus >= 0)]
        ),
        "both-ends-dropped": any_store & ~links,
        "tomek-first": np.vstack([cleaned_first, any_store & cleaned]),
    }
    return {
        "variants": list(right),
        "mistakes": list(wrong),
        "results": right | wrong,
        "never_covered": majority & ~stores.covering(distances, y).any(axis=1),
    }


@mistake(
    ID,
    fr="Vous ne faites que retirer les liens de Tomek du jeu de départ. Condensez-le d'abord, et "
    "passez le résultat de la condensation, non `X` et `y`, à la seconde étape.",
    en="All you do is drop the Tomek links of the given set. Condense it first, and hand the "
    "result of that, not `X` and `y`, to the second step.",
)
def condensing_missing(X: Floats, y: Ints, seed: int) -> Sample:
    return tomek_links(X, y)


@mistake(
    ID,
    fr="Le jeu est bien condensé, mais aucun lien de Tomek n'en est retiré. Or la condensation "
    "garde justement les points bruités : la seconde étape sert à les enlever.",
    en="The set is condensed well, but no Tomek link is dropped from it. Noisy points are just "
    "what condensing keeps: the second step is there to remove them.",
)
def tomek_missing(X: Floats, y: Ints, seed: int) -> Sample:
    return condensed_nn(X, y, seed)


@mistake(
    ID,
    fr="Votre étape de Tomek nettoie la classe la plus nombreuse, et après la condensation c'est "
    "souvent la classe 1 : vous perdez des exemples minoritaires. Visez l'étiquette 0. Avec "
    "imbalanced-learn, écrivez `TomekLinks(sampling_strategy=[0])`.",
    en="Your Tomek step cleans whichever class is larger, and after condensing that is often "
    "class 1: you lose minority examples. Aim at the label 0. With imbalanced-learn, write "
    "`TomekLinks(sampling_strategy=[0])`.",
)
def larger_class_cleaned(X: Floats, y: Ints, seed: int) -> object:
    from imblearn.under_sampling import TomekLinks

    return TomekLinks().fit_resample(*condensed_nn(X, y, seed))


@mistake(ID, both_ends_dropped.text, slug="both-ends-dropped")
def both_ends_dropped_after_condensing(X: Floats, y: Ints, seed: int) -> Sample:
    return both_ends_dropped(*condensed_nn(X, y, seed))


@mistake(
    ID,
    fr="Vous cherchez les liens de Tomek dans le jeu de départ. Cherchez-les après la "
    "condensation, dans son résultat : les voisins y ont changé, et il est bien plus petit.",
    en="You seek the Tomek links in the given set. Seek them after condensing, in its result: "
    "neighbours have changed there, and it is much smaller.",
)
def tomek_first(X: Floats, y: Ints, seed: int) -> Sample:
    return condensed_nn(*tomek_links(X, y), seed)


@mistake(ID, condensing.condition_inverted.text)
def condition_inverted(X: Floats, y: Ints, seed: int) -> Sample:
    return tomek_links(*condensing.condition_inverted(X, y, seed))


@mistake(ID, shared.MINORITY_DROPPED)
def minority_dropped(X: Floats, y: Ints, seed: int) -> Sample:
    rows, labels = one_sided_selection(X, y, seed)
    return rows[labels == 0], labels[labels == 0]


@mistake(ID, shared.ROWS_REPEATED)
def rows_repeated(X: Floats, y: Ints, seed: int) -> Sample:
    return tomek_links(*condensing.rows_repeated(X, y, seed))
