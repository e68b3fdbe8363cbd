"""Why the SVM and the 1-NN degrade under imbalance."""

from grader.author import Rubric, Text, mistake, solution


@solution("imbalance_causes")
def imbalance_causes() -> str:
    return "ac"


@mistake(
    "imbalance_causes",
    fr="Le 1-NN n'ajuste rien et ne minimise aucune perte : il garde les exemples en mémoire et "
    "recopie l'étiquette du plus proche. Sa faiblesse a donc une autre cause.",
    en="The 1-NN tunes nothing and minimises no loss: it stores the examples and copies the "
    "nearest one's label. So its weakness has another cause.",
)
def neighbour_minimises_error() -> str:
    return "b"


@mistake(
    "imbalance_causes",
    fr="Le problème du SVM est convexe, et cette frontière en est bien l'optimum. Optimiser plus "
    "longtemps le même objectif ne changerait rien.",
    en="The SVM's problem is convex, and that boundary really is its optimum. Optimising the same "
    "objective for longer would change nothing.",
)
def not_converged() -> str:
    return "d"


@mistake(
    "imbalance_causes",
    fr="Centrer et réduire change l'échelle des colonnes, pas les effectifs des classes. Le "
    "phénomène se produit tout autant sur des données déjà normalisées.",
    en="Standardising changes the scale of the columns, not the sizes of the classes. The same "
    "thing happens on data that are already standardised.",
)
def scaling_fixes_imbalance() -> str:
    return "e"


IMBALANCE_CAUSES_TEXT = Rubric(
    "imbalance_causes_text",
    criteria=(
        Text(
            fr="SVM : la perte, sommée sur tous les exemples, est dominée par la majorité.",
            en="SVM: the loss, summed over all the examples, is ruled by the majority.",
        ),
        Text(
            fr="1-NN : la majorité, plus dense, fournit le plus proche voisin presque partout.",
            en="1-NN: the majority, being denser, supplies the nearest point almost everywhere.",
        ),
    ),
    model=Text(
        fr="Le SVM minimise une somme de pertes où tous les exemples pèsent autant. Quand les "
        "classes se recouvrent, mal classer les rares positifs coûte moins que de mal classer "
        "beaucoup de négatifs : la frontière est repoussée au-delà de la minorité. Le 1-NN "
        "n'optimise rien, mais les négatifs, plus denses, sont presque partout les plus proches : "
        "la zone positive se réduit à des îlots autour de chaque positif.",
        en="The SVM minimises a sum of losses in which all examples weigh the same. When the "
        "classes overlap, misclassifying the few positives costs less than misclassifying many "
        "negatives, so the boundary is pushed past the minority. The 1-NN optimises nothing, but "
        "the negatives, being denser, are nearest almost everywhere: the positive region shrinks "
        "to islands around each positive.",
    ),
)
