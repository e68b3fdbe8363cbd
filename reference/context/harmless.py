"""An imbalance that does no harm: the classes are far apart."""

import numpy as np

from grader.author import Rubric, Text, mistake, solution
from reference.common.arrays import Sample
from reference.common.constructed import form_mistakes


@solution("harmless_imbalance")
def harmless_imbalance() -> Sample:
    rng = np.random.default_rng(0)
    majority = rng.normal(0, 1, (380, 2))
    minority = rng.normal(8, 1, (20, 2))
    return np.vstack([majority, minority]), np.repeat([0, 1], [380, 20])


FORM = form_mistakes("harmless_imbalance", harmless_imbalance)


@mistake(
    "harmless_imbalance",
    fr="Les deux modèles prennent des points minoritaires pour des majoritaires. Regardez sur la "
    "figure où se trouvent ces points : partout où les classes se côtoient, la plus nombreuse "
    "l'emporte.",
    en="Both models take minority points for majority ones. See in the picture where those points "
    "lie: wherever the classes meet, the larger one wins.",
)
def both_miss_minority() -> Sample:
    X, y = harmless_imbalance()
    return X - 7 * y[:, None], y


@mistake(
    "harmless_imbalance",
    fr="Le 1-NN réussit, mais pas le SVM, qui ne peut tracer qu'une droite. Il lui faut toute la "
    "minorité d'un même côté, avec une marge large : à C = 1, il sacrifie quelques points plutôt "
    "que de passer dans un couloir étroit.",
    en="The 1-NN succeeds but the SVM does not, as it can only draw a line. It needs the whole "
    "minority on one side, with a wide margin: at C = 1 it gives up a few points rather than "
    "squeeze through a narrow gap.",
)
def svm_misses_minority() -> Sample:
    X, y = harmless_imbalance()
    X[-10:] *= -1
    return X, y


@mistake(
    "harmless_imbalance",
    fr="Le SVM réussit, mais pas le 1-NN : trop de points minoritaires ont un majoritaire pour "
    "plus proche voisin. Quelques points égarés suffisent, tout comme une minorité trop éparse.",
    en="The SVM succeeds but the 1-NN does not: too many minority points have a majority point as "
    "nearest neighbour. A few stray points are enough, and so is a minority spread too thin.",
)
def neighbour_misses_minority() -> Sample:
    X, y = harmless_imbalance()
    X[:6] = X[-6:] + 0.01
    return X, y


HARMLESS_IMBALANCE_TEXT = Rubric(
    "harmless_imbalance_text",
    criteria=(
        Text(
            fr="Attribue la réussite à la séparation des classes, malgré leurs effectifs.",
            en="Puts the success down to the separation of the classes, despite their sizes.",
        ),
        Text(
            fr="Cite une propriété aggravante : recouvrement, bruit, minorité morcelée ou très "
            "peu nombreuse.",
            en="Names an aggravating property: overlap, noise, or a minority that is fragmented or "
            "very small.",
        ),
    ),
    model=Text(
        fr="Mes deux classes sont loin l'une de l'autre : une droite les sépare sans erreur, et "
        "chaque point a pour voisin un point de sa classe. Le modèle n'a donc rien à sacrifier. Le "
        "déséquilibre nuit quand il faut arbitrer : classes qui se recouvrent, étiquettes "
        "bruitées, minorité éclatée en petits groupes ou réduite à une poignée d'exemples.",
        en="My two classes are far apart: a line separates them without error, and each point's "
        "neighbour is of its own class. So the model has nothing to give up. Imbalance hurts when "
        "there is a trade to make: overlapping classes, noisy labels, or a minority split into "
        "small groups or reduced to a handful of examples.",
    ),
)
