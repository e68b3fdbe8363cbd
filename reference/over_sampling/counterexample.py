"""A data set that SMOTE spoils: the minority lives in clusters of fewer than k + 1 points."""

import numpy as np

from grader.author import Rubric, Text, mistake, solution
from reference.common.arrays import Sample
from reference.common.constructed import form_mistakes


@solution("smote_counterexample")
def smote_counterexample() -> Sample:
    rng = np.random.default_rng(0)
    majority = rng.uniform(-3, 3, (200, 2))
    # Four islands of three points, around the majority: most of a point's 5 partners are elsewhere.
    islands = np.repeat([[-4, 0], [4, 0], [0, -4], [0, 4]], 3, axis=0)
    minority = islands + rng.normal(0, 0.1, (12, 2))
    return np.vstack([majority, minority]), np.repeat([0, 1], [200, 12])


FORM = form_mistakes("smote_counterexample", smote_counterexample)


@mistake(
    "smote_counterexample",
    fr="Trop de points minoritaires ont un majoritaire pour plus proche voisin : le jeu est déjà "
    "difficile sans SMOTE. Chacun a besoin d'au moins un compagnon de sa classe tout près de lui.",
    en="Too many minority points have a majority point as nearest neighbour: the set is hard even "
    "without SMOTE. Each needs at least one companion of its own class close by.",
)
def minority_not_learnable() -> Sample:
    X, y = smote_counterexample()
    return X, y[::-1]


@mistake(
    "smote_counterexample",
    fr="Trop de points majoritaires ont un minoritaire pour plus proche voisin. Resserrez la "
    "majorité, ou laissez du vide autour de la minorité.",
    en="Too many majority points have a minority point as nearest neighbour. Pack the majority "
    "more tightly, or leave some room around the minority.",
)
def majority_not_learnable() -> Sample:
    pairs = [(10 * i, j / 10) for i in range(6) for j in (0, 1)]
    guards = [(10 * i, j) for i in range(6) for j in (-1, 1)]
    crowd = [(i, 20) for i in range(40)]
    return np.array(pairs + guards + crowd), np.repeat([1, 0], [12, 52])


@mistake(
    "smote_counterexample",
    fr="Les segments de SMOTE restent presque tous en territoire minoritaire. Il ne relie un point "
    "qu'à ses 5 plus proches voisins *minoritaires* : que faut-il pour que certains soient loin, "
    "avec des majoritaires sur le chemin ?",
    en="Nearly all of SMOTE's segments stay in the minority's territory. It joins a point only to "
    "its 5 nearest *minority* neighbours: what would put some of them far away, with majority "
    "points in between?",
)
def smote_is_harmless() -> Sample:
    X, y = smote_counterexample()
    return np.vstack([X, X[y == 1] + 0.05]), np.append(y, y[y == 1])


SMOTE_COUNTEREXAMPLE_TEXT = Rubric(
    "smote_counterexample_text",
    criteria=(
        Text(
            fr="Énonce l'hypothèse : entre deux voisins minoritaires, tout est minoritaire.",
            en="States the assumption: between two minority neighbours, all is minority.",
        ),
        Text(
            fr="Montre que ses segments traversent la majorité, d'où de fausses étiquettes ou des "
            "faux positifs.",
            en="Shows that the segments cross the majority, hence wrong labels or false positives.",
        ),
    ),
    model=Text(
        fr="SMOTE suppose la minorité localement convexe, et ne regarde jamais la majorité. Dans "
        "mon jeu, elle forme des îlots de trois points : avec k = 5, trois voisins sur cinq sont "
        "dans un autre îlot, et ces segments traversent la majorité. Les points créés là sont mal "
        "étiquetés : le classifieur apprend des ponts entre les îlots, d'où des faux positifs.",
        en="SMOTE assumes that the minority is locally convex, and never looks at the majority. In "
        "my set it forms islands of three points: with k = 5, three neighbours in five are on "
        "another island, and those segments cross the majority. The points created there are "
        "mislabelled: the classifier learns bridges between the islands, hence false positives.",
    ),
)
