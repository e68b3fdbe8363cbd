"""Mistakes in the form of a sampler's result, which any sampler can make."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import Text, mistake
from reference.common.credit import NEAR_MISS

_LABELS_NOT_RETURNED = Text(
    fr="Vous renvoyez les lignes sans leurs étiquettes. L'échantillonnage change le nombre de "
    "lignes : l'ancien `y` ne leur correspond plus, et il faut renvoyer le nouveau avec elles.",
    en="You return the rows without their labels. Resampling changes the number of rows, so the "
    "old `y` no longer fits them: return the new one with them.",
)
_OUTPUTS_SWAPPED = Text(
    fr="Les deux résultats sont inversés : les lignes viennent d'abord et les étiquettes ensuite, "
    "comme dans `fit_resample`.",
    en="The two results are the wrong way round: rows come first and labels second, as in "
    "`fit_resample`.",
)
_LABELS_NOT_RESAMPLED = Text(
    fr="`y_res` a gardé la longueur de `y`. Chaque ligne ajoutée à `X` ou retirée de `X` doit "
    "l'être aussi, à la même place, dans les étiquettes.",
    en="`y_res` still has the length of `y`. Each row added to `X` or taken out of it needs the "
    "same change, at the same place, in the labels.",
)
_LABEL_COLUMN_LEFT = Text(
    fr="La dernière colonne de `X_res` contient encore les étiquettes. Retirez-la : `drop` renvoie "
    "un nouveau tableau, sans modifier l'ancien.",
    en="The last column of `X_res` still holds the labels. Take it out: `drop` returns a new "
    "table, and leaves the old one as it is.",
)
_MINUS_ONE_LABELS = Text(
    fr="Vous étiquetez la classe majoritaire -1, comme le TD. Ici, comme dans scikit-learn, elle "
    "porte l'étiquette 0.",
    en="You label the majority class -1, as the sheet does. Here, as in scikit-learn, its label "
    "is 0.",
)


def output_mistakes(exercise: str, sampler: Callable[..., Any]) -> list[object]:
    """The right `sampler`, with its result handed back in each wrong form."""

    @mistake(exercise, _LABELS_NOT_RETURNED, credit=NEAR_MISS)
    def labels_not_returned(*case: Any) -> Any:
        return sampler(*case)[0]

    @mistake(exercise, _OUTPUTS_SWAPPED, credit=NEAR_MISS)
    def outputs_swapped(*case: Any) -> Any:
        return sampler(*case)[::-1]

    @mistake(exercise, _LABELS_NOT_RESAMPLED, credit=NEAR_MISS)
    def labels_not_resampled(*case: Any) -> Any:
        return sampler(*case)[0], case[1]

    @mistake(exercise, _MINUS_ONE_LABELS, credit=NEAR_MISS)
    def minus_one_labels(*case: Any) -> Any:
        rows, labels = sampler(*case)
        return rows, 2 * labels - 1

    @mistake(exercise, _LABEL_COLUMN_LEFT, credit=NEAR_MISS)
    def label_column_left(*case: Any) -> Any:
        rows, labels = sampler(*case)
        return np.column_stack([rows, labels]), labels

    return [
        labels_not_returned,
        outputs_swapped,
        labels_not_resampled,
        minus_one_labels,
        label_column_left,
    ]
