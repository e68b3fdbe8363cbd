"""Mistakes in what any over-sampler returns, once its new rows are made."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import mistake
from reference.common.arrays import Floats, Ints, Sample
from reference.common.credit import NEAR_MISS
from reference.over_sampling import solutions
from reference.over_sampling.families import ACCEPTED
from reference.over_sampling.solutions import with_new_rows
from reference.sampler_outputs import output_mistakes

_SAMPLERS = {name: getattr(solutions, name) for name in ("random_over_sample", *ACCEPTED)}


def _wrong_result(
    slug: str, result: Callable[[Floats, Ints, Floats], Sample], **options: Any
) -> list[object]:
    """`result` takes the input and the right new rows."""

    def declare(exercise: str) -> object:
        @mistake(exercise, slug=slug, **options)
        def assembled(X: Floats, y: Ints, *rest: Any) -> Sample:
            rows, _ = _SAMPLERS[exercise](X, y, *rest)
            return result(X, y, rows[len(X) :])

        return assembled

    return [declare(exercise) for exercise in _SAMPLERS]


FORMS = [form for name, sampler in _SAMPLERS.items() for form in output_mistakes(name, sampler)]

ONLY_NEW_ROWS = _wrong_result(
    "only-new-rows",
    lambda X, y, new: with_new_rows(X[:0], y[:0], new),
    fr="Vous ne renvoyez que les nouvelles lignes. Le modèle s'entraînera sur votre résultat : il "
    "lui faut le jeu entier, `X` et `y` compris.",
    en="You return only the new rows. The model will be trained on your result, so it needs the "
    "whole set, `X` and `y` included.",
    credit=NEAR_MISS,
)
MAJORITY_LOST = _wrong_result(
    "majority-lost",
    lambda X, y, new: with_new_rows(X[y == 1], y[y == 1], new),
    fr="Vous ne renvoyez que la classe minoritaire. Sur-échantillonner ne retire rien : les lignes "
    "majoritaires font aussi partie du résultat.",
    en="You return the minority class alone. Over-sampling removes nothing: the majority rows "
    "belong in the result too.",
    credit=NEAR_MISS,
)
MINORITY_LOST = _wrong_result(
    "minority-lost",
    lambda X, y, new: with_new_rows(X[y == 0], y[y == 0], new),
    fr="Des lignes minoritaires d'origine ont disparu ou ont été modifiées. Il se peut qu'elles "
    "soient oubliées dans le résultat, que toute la classe soit retirée au sort, ou qu'une "
    "écriture comme `x += ...` écrase une ligne de `X`.",
    en="Some original minority rows are gone, or were changed. It may be that they are left out of "
    "the result, that the whole class is drawn again, or that a write such as `x += ...` "
    "overwrites a row of `X`.",
)
LABELS_MISALIGNED = _wrong_result(
    "labels-misaligned",
    lambda X, y, new: with_new_rows(X, np.sort(y), new),
    fr="Les étiquettes ne correspondent plus à leurs lignes. Assemblez ou mélangez `X_res` et "
    "`y_res` dans le même ordre.",
    en="The labels no longer match their rows. Stack or shuffle `X_res` and `y_res` in the same "
    "order.",
)
NEW_ROWS_MISLABELLED = _wrong_result(
    "new-rows-mislabelled",
    lambda X, y, new: (np.vstack([X, new]), np.pad(y, (0, len(new)))),
    fr="Les nouvelles lignes sont bien placées, mais doivent porter l'étiquette 1 : c'est la "
    "classe minoritaire qu'elles renforcent.",
    en="The new rows are in the right places, but need the label 1: it is the minority class that "
    "they add to.",
)
NOTHING_ADDED = _wrong_result(
    "nothing-added",
    lambda X, y, new: (X, y),
    fr="Votre fonction renvoie toujours le jeu tel quel. Il se peut que le nombre de lignes à "
    "créer soit nul ou négatif, qu'aucun point de départ ne soit retenu, ou que les tableaux "
    "agrandis ne soient pas ceux que vous renvoyez.",
    en="Your function always returns the set as it came. It may be that the number of rows to make "
    "is zero or negative, that no starting point is retained, or that the enlarged arrays are not "
    "the ones that you return.",
)
