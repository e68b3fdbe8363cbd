"""The true statements, misconceptions and rubrics of the questions on under-sampling."""

from exercises.numbers import FRAUDS
from grader.author import Rubric, Text, mistake, solution


@solution("random_under_drawback")
def random_under_drawback() -> str:
    return "bc"


@mistake(
    "random_under_drawback",
    fr="Répéter des exemples, c'est le *sur*-échantillonnage. Ici, la minorité reste telle quelle, "
    "et l'on retire des exemples de la majorité.",
    en="Repeating examples is *over*-sampling. Here the minority stays as it is, and examples are "
    "taken out of the majority.",
)
def confused_with_over_sampling() -> str:
    return "a"


@mistake(
    "random_under_drawback",
    fr="Le tirage est uniforme et ne regarde pas où sont les points : un point aberrant a autant "
    "de chances de rester qu'un autre. En moyenne, la majorité reste tout aussi bruitée.",
    en="The draw is uniform and does not look at where the points lie: an outlier is as likely to "
    "stay as any other. On average, the majority stays just as noisy.",
)
def removes_noise() -> str:
    return "d"


RANDOM_UNDER_DRAWBACK_TEXT = Rubric(
    "random_under_drawback_text",
    criteria=(
        Text(
            fr="Explique que le tirage peut perdre des exemples utiles, ou rendre le modèle "
            "instable.",
            en="Explains that the draw may lose useful examples, or make the model unstable.",
        ),
        Text(
            fr="Propose un remède : plusieurs tirages agrégés, une sélection guidée, ou un "
            "rééquilibrage partiel.",
            en="Suggests a remedy: several draws combined, a guided selection, or partial "
            "rebalancing.",
        ),
    ),
    model=Text(
        fr="Le tirage ignore la position des points : il peut supprimer ceux qui dessinent la "
        "frontière, ou tout un sous-groupe de la majorité, et garder des points redondants. Le "
        "modèle dépend alors de la graine. On peut apprendre un modèle par tirage et les faire "
        "voter, ou choisir les points d'après leurs voisins.",
        en="The draw ignores where the points lie: it may drop those that shape the boundary, or a "
        "whole subgroup of the majority, and keep redundant ones. The model then depends on the "
        "seed. One can train a model per draw and let them vote, or choose the points by their "
        "neighbours.",
    ),
)


@solution("under_sampling_tradeoff")
def under_sampling_tradeoff() -> str:
    return "abe"


@mistake(
    "under_sampling_tradeoff",
    fr="Le jeu de test doit ressembler aux données que le modèle rencontrera. En retirer des "
    "négatifs, c'est retirer des faux positifs : la précision et la F-mesure en sortent gonflées.",
    en="The test set must look like the data that the model will meet. Taking negatives out of it "
    "takes false positives out, which inflates precision and the F-measure.",
)
def test_set_resampled() -> str:
    return "c"


@mistake(
    "under_sampling_tradeoff",
    fr="La frontière avance vers la majorité : on retrouve plus de positifs, mais on lève aussi "
    "bien plus de fausses alertes. En général, la précision baisse.",
    en="The boundary moves towards the majority: more positives are found, but many more false "
    "alarms are raised too. Precision usually falls.",
)
def precision_rises() -> str:
    return "d"


UNDER_SAMPLING_TRADEOFF_TEXT = Rubric(
    "under_sampling_tradeoff_text",
    criteria=(
        Text(
            fr="Intérêt : un jeu plus petit, donc un apprentissage plus rapide.",
            en="Benefit: a smaller set, and so faster training.",
        ),
        Text(
            fr="Inconvénient : de l'information est perdue sur la majorité.",
            en="Drawback: information on the majority is lost.",
        ),
        Text(
            fr="Le réserve aux grands jeux, où il reste assez d'exemples.",
            en="Keeps it for large sets, where enough examples remain.",
        ),
    ),
    model=Text(
        fr="Le jeu rétrécit, donc l'apprentissage est plus rapide et plus léger, surtout pour un "
        "SVM à noyau, et la majorité ne domine plus la perte. En contrepartie, on jette de "
        "l'information : la majorité est moins bien décrite et les fausses alertes augmentent. "
        "Je l'emploierais sur un grand jeu, à la majorité redondante et à la minorité assez "
        "fournie.",
        en="The set shrinks, so training is faster and lighter, above all for a kernel SVM, and "
        "the majority no longer rules the loss. In return, information is thrown away: the "
        "majority is described less well and false alarms rise. I would use it on a large set, "
        "with a redundant majority and a minority of fair size.",
    ),
)


@solution("cleaning_drawback")
def cleaning_drawback() -> str:
    return "ce"


@mistake(
    "cleaning_drawback",
    fr="Dans les versions du TD, seuls des exemples majoritaires sont supprimés, même dans un lien "
    "de Tomek. Les minoritaires sont trop rares pour qu'on s'en prive.",
    en="In the sheet's versions only majority examples are dropped, even from a Tomek link. "
    "Minority examples are too rare to do without.",
)
def minority_dropped() -> str:
    return "a"


@mistake(
    "cleaning_drawback",
    fr="Ces méthodes ne visent aucune proportion : c'est la géométrie des données qui fixe le "
    "nombre de suppressions. Après les liens de Tomek, le jeu reste presque aussi déséquilibré.",
    en="These methods aim at no proportion: the geometry of the data sets how many rows go. After "
    "Tomek links, the set is nearly as imbalanced as before.",
)
def forces_balance() -> str:
    return "b"


@mistake(
    "cleaning_drawback",
    fr="C'est l'inverse : il ne garde un point que si le 1-NN le classe mal, ce qui arrive surtout "
    "près de la frontière, ou pour du bruit. Ce sont les points faciles qui disparaissent.",
    en="It is the other way round: it keeps a point only if the 1-NN misclassifies it, which "
    "happens mostly near the boundary, or for noise. It is the easy points that go.",
)
def condensing_keeps_interior() -> str:
    return "d"


CLEANING_DRAWBACK_TEXT = Rubric(
    "cleaning_drawback_text",
    criteria=(
        Text(
            fr="Explique le coût de la recherche des voisins à cette échelle.",
            en="Explains the cost of the search for neighbours at that scale.",
        ),
        Text(
            fr="Explique une autre limite : peu de suppressions, ratio non contrôlé, ou "
            "dépendance à la distance.",
            en="Explains another limit: few rows dropped, no control of the ratio, or dependence "
            "on the distance.",
        ),
    ),
    model=Text(
        fr="Il faut les voisins de chaque transaction : de l'ordre de 10¹² distances en force "
        "brute, et les index aident peu en grande dimension. Le gain est mince : avec {frauds} "
        "fraudes, il y a au plus {frauds} liens de Tomek, et le déséquilibre reste entier. "
        "Enfin, tout repose sur une distance, difficile à définir entre montants, dates et "
        "catégories.",
        en="The neighbours of every transaction are needed: some 10¹² distances by brute force, "
        "and indexes help little in high dimension. The gain is slight: with {frauds} frauds "
        "there are at most {frauds} Tomek links, and the imbalance remains. Lastly, it all "
        "rests on a distance, which is hard to define across amounts, dates and categories.",
    ).fill(frauds=FRAUDS),
)
