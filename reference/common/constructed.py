"""The mistakes of form that both constructed data sets can have."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import mistake


def form_mistakes(exercise: str, right: Callable[[], tuple[Any, Any]]) -> list[object]:
    def spoiled(slug: str, spoil: Callable[[Any, Any], Any], fr: str, en: str) -> object:
        return mistake(exercise, slug=slug, fr=fr, en=en)(lambda: spoil(*right()))

    return [
        spoiled(
            "not-two-columns",
            lambda X, y: (X.T, y),
            fr="Il faut une ligne par point et une colonne par coordonnée, pour que le jeu se "
            "dessine dans le plan.",
            en="There must be one row per point and one column per coordinate, so that the set can "
            "be drawn in the plane.",
        ),
        spoiled(
            "wrong-size",
            lambda X, y: (X[::30], y[::30]),
            fr="Trop peu de points ne prouvent rien, et trop de points ralentissent la correction. "
            "Gardez votre idée et ajustez les effectifs.",
            en="Too few points prove nothing, and too many slow the grading down. Keep your idea "
            "and adjust the counts.",
        ),
        spoiled(
            "duplicate-rows",
            lambda X, y: (np.vstack([X, X[:3]]), np.append(y, y[:3])),
            fr="Un point répété a sa copie pour plus proche voisin, ce qui fausse l'évaluation du "
            "1-NN. Donnez à chaque point ses propres coordonnées.",
            en="A repeated point has its copy as nearest neighbour, which distorts the 1-NN's "
            "score. Give each point coordinates of its own.",
        ),
        spoiled(
            "minority-too-small",
            lambda X, y: (X, y * (np.cumsum(y) <= 5)),
            fr="Avec si peu de points étiquetés 1, le rappel ne se mesure pas de façon fiable.",
            en="With so few points labelled 1, recall cannot be measured reliably.",
        ),
        spoiled(
            "minority-too-large",
            lambda X, y: (X, np.arange(len(y)) % 2),
            fr="Le jeu n'est pas assez déséquilibré. La part de la classe 1 se calcule sur toutes "
            "les lignes, les deux classes réunies.",
            en="The set is not imbalanced enough. Class 1's share is taken over all the rows, both "
            "classes together.",
        ),
        spoiled(
            "labels-swapped",
            lambda X, y: (X, 1 - y),
            fr="Votre classe rare porte l'étiquette 0. C'est la minorité qui doit valoir 1.",
            en="Your rare class has the label 0. It is the minority that must be 1.",
        ),
        spoiled(
            "minus-one-labels",
            lambda X, y: (X, 2 * y - 1),
            fr="Le TD note -1 la classe majoritaire ; ici, comme dans scikit-learn, elle vaut 0.",
            en="The sheet writes -1 for the majority class; here, as in scikit-learn, it is 0.",
        ),
        spoiled(
            "scores-not-labels",
            lambda X, y: (X, X[:, 0]),
            fr="`y` doit donner la classe de chaque ligne de `X`, et non une valeur continue.",
            en="`y` must give the class of each row of `X`, not a continuous value.",
        ),
    ]
