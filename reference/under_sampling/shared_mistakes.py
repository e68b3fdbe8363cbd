"""Mistakes that several under-samplers can make."""

from collections.abc import Callable
from typing import Any

import numpy as np

from exercises.common.rows import find_rows
from grader.author import Text, mistake
from reference.common.arrays import Floats, Ints, Mask, Sample
from reference.sampler_outputs import output_mistakes

MANHATTAN = Text(
    fr="Vos voisins sont ceux de la distance de Manhattan, la somme des écarts absolus : soit les "
    "écarts ne sont pas mis au carré, soit la racine est prise avant la somme. On attend la "
    "distance euclidienne.",
    en="Your neighbours are those of the Manhattan distance, the sum of absolute differences: "
    "either the differences are not squared, or the root is taken before the sum. The Euclidean "
    "distance is wanted.",
)
RESCALED = Text(
    fr="Vos voisins sont ceux que donnent des colonnes remises à l'échelle. Cette étape revient à "
    "l'appelant : prenez `X` tel quel.",
    en="Your neighbours are those that rescaled columns give. That step is the caller's to take: "
    "use `X` as it is.",
)
TWO_COLUMNS = Text(
    fr="Vos distances ne portent que sur les deux premières colonnes, et `X` peut en avoir plus.",
    en="Your distances use only the first two columns, and `X` may have more.",
)
MINORITY_DROPPED = Text(
    fr="Le sous-échantillonnage ne touche qu'à la classe majoritaire (0). Les exemples "
    "minoritaires sont déjà trop rares : tous doivent figurer dans le résultat. Il se peut qu'une "
    "position prise dans un sous-ensemble désigne une ligne du jeu entier, ou que l'étiquette de "
    "la ligne à retirer soit mal testée.",
    en="Under-sampling touches the majority class (0) alone. Minority examples are too rare "
    "already: every one of them belongs in the result. It may be that a position in a subset is "
    "taken for a row of the whole set, or that the label of the row to drop is wrongly tested.",
)
ROWS_REPEATED = Text(
    fr="Une ligne ne doit figurer qu'une fois dans le résultat. Vérifiez que la première ligne de "
    "la réserve, ou la classe minoritaire, n'y est pas ajoutée une seconde fois.",
    en="A row belongs in the result only once. Check that the store's first row, or the minority "
    "class, is not added to it a second time.",
)
_ROWS_ALTERED = Text(
    fr="Un sous-échantillonneur choisit des lignes sans en changer les valeurs. Les vôtres ont pu "
    "être standardisées, arrondies, moyennées, mélangées colonne par colonne, ou écrasées au "
    "cours du calcul.",
    en="An under-sampler picks rows and leaves their values alone. Yours may have been "
    "standardised, rounded, averaged, shuffled column by column, or overwritten along the way.",
)
_LABELS_MISALIGNED = Text(
    fr="`X_res` et `y_res` ne se correspondent plus. Chaque ligne doit garder son étiquette : "
    "appliquez aux deux tableaux les mêmes indices, dans le même ordre.",
    en="`X_res` and `y_res` no longer line up. Each row must keep its label: apply the same "
    "indices, in the same order, to both arrays.",
)


def standardised(X: Floats) -> Floats:
    return np.asarray((X - X.mean(axis=0)) / X.std(axis=0))


def seen_as(view: Floats, sampler: Callable[..., Sample], X: Floats, *rest: Any) -> Sample:
    """The rows of `X` that `sampler` keeps when it is given `view` in their place."""
    rows, labels = sampler(view, *rest)
    return X[find_rows(rows, view)], labels


def listed_mistake(
    exercise: str, text: Text | None = None, **options: Any
) -> Callable[[Callable[[Floats, Ints], Mask]], object]:
    """Declare a mistake by every result that it can give, a mask of kept rows for each."""

    def declare(results: Callable[[Floats, Ints], Mask]) -> object:
        slug = results.__name__.replace("_", "-")

        @mistake(
            exercise, text, slug=slug, signs=lambda X, y, _: {"results": results(X, y)}, **options
        )
        def one_of_them(X: Floats, y: Ints, seed: int) -> Sample:
            kept = np.random.default_rng(seed).choice(results(X, y))
            return X[kept], y[kept]

        return one_of_them

    return declare


def form_mistakes(exercise: str, sampler: Callable[..., Sample]) -> list[object]:
    @mistake(exercise, _ROWS_ALTERED)
    def rows_altered(X: Floats, y: Ints, *rest: Any) -> Sample:
        return sampler(standardised(X), y, *rest)

    @mistake(exercise, _LABELS_MISALIGNED)
    def labels_misaligned(X: Floats, y: Ints, *rest: Any) -> Sample:
        rows, labels = sampler(X, y, *rest)
        return rows, np.roll(labels, 1)

    return [*output_mistakes(exercise, sampler), rows_altered, labels_misaligned]
