"""The true statements, misconceptions and rubrics of the choices on over-sampling."""

from exercises.numbers import SCARCE_PERCENT
from grader.author import Rubric, Text, mistake, solution


@solution("over_sampling_drawback")
def over_sampling_drawback() -> str:
    return "be"


@mistake(
    "over_sampling_drawback",
    fr="C'est le défaut du *sous*-échantillonnage. Ici, toutes les lignes de départ sont gardées, "
    "et l'on ne fait qu'en ajouter.",
    en="That is the flaw of *under*-sampling. Here every original row is kept, and rows are only "
    "added.",
)
def confused_with_under_sampling() -> str:
    return "a"


@mistake(
    "over_sampling_drawback",
    fr="Un point de SMOTE est calculé à partir de deux points déjà connus. Il ne révèle aucune "
    "région de la minorité que l'échantillon aurait manquée, et hérite de son bruit.",
    en="A point of SMOTE is computed from two points already known. It reveals no region of the "
    "minority that the sample missed, and it inherits the sample's noise.",
)
def synthetic_as_good_as_real() -> str:
    return "c"


@mistake(
    "over_sampling_drawback",
    fr="Des copies ou de proches dérivés des points de test se retrouveraient dans le jeu "
    "d'apprentissage, et le score serait bien trop beau. On sépare d'abord, puis on "
    "rééchantillonne la seule partie d'apprentissage.",
    en="Copies or close derivatives of test points would end up in the training set, and the score "
    "would be far too good. Split first, then resample the training part alone.",
)
def resampled_before_split() -> str:
    return "d"


OVER_SAMPLING_DRAWBACK_TEXT = Rubric(
    "over_sampling_drawback_text",
    criteria=(
        Text(
            fr="Le jeu grossit (il double presque) : plus de temps et de mémoire.",
            en="The set grows (it nearly doubles): more time and memory.",
        ),
        Text(
            fr="Aucune information nouvelle : risque de sur-apprentissage ou de bruit amplifié.",
            en="No new information: a risk of overfitting, or of amplified noise.",
        ),
    ),
    model=Text(
        fr="Le jeu double presque de taille : l'apprentissage ralentit, d'environ quatre fois "
        "pour un algorithme quadratique, et SMOTE y ajoute sa recherche de voisins. Chaque "
        "positif engendre en moyenne {added} points sans information nouvelle : le modèle peut "
        "les apprendre par cœur, et un positif mal étiqueté devient tout un amas.",
        en="The set nearly doubles in size: training slows down, about fourfold for a quadratic "
        "algorithm, and SMOTE adds its search for neighbours. Each positive yields {added} "
        "points on average, with no new information: the model may learn them by heart, and "
        "one mislabelled positive becomes a whole cluster.",
    ).fill(added=(100 - SCARCE_PERCENT) / SCARCE_PERCENT - 1),
)


@solution("borderline_advantage")
def borderline_advantage() -> str:
    return "ad"


@mistake(
    "borderline_advantage",
    fr="C'est ce que font les liens de Tomek et l'*edited NN*. Borderline-SMOTE est un "
    "sur-échantillonnage : il ne supprime aucune ligne.",
    en="That is what Tomek links and edited NN do. Borderline-SMOTE is an over-sampler: it drops "
    "no row.",
)
def drops_majority() -> str:
    return "b"


@mistake(
    "borderline_advantage",
    fr="Il interpole comme SMOTE, sans regarder ce que le segment traverse. Ses points peuvent "
    "très bien tomber parmi les majoritaires.",
    en="It interpolates as SMOTE does, without looking at what the segment crosses. Its points may "
    "very well fall among the majority.",
)
def avoids_overlap() -> str:
    return "c"


@mistake(
    "borderline_advantage",
    fr="Il en demande plus : avant d'interpoler, il cherche les voisins de chaque point "
    "minoritaire dans le jeu *entier*, là où SMOTE ne cherche que dans la minorité.",
    en="It needs more: before it interpolates, it seeks each minority point's neighbours in the "
    "*whole* set, whereas SMOTE searches the minority alone.",
)
def cheaper_search() -> str:
    return "e"


BORDERLINE_ADVANTAGE_TEXT = Rubric(
    "borderline_advantage_text",
    criteria=(
        Text(
            fr="Les points sont créés près de la frontière, là où ils influencent la décision.",
            en="The points are created near the boundary, where they bear on the decision.",
        ),
        Text(
            fr="Cite un risque : bruit amplifié, ou recouvrement et fausses alertes accrus.",
            en="Names a risk: amplified noise, or more overlap and false alarms.",
        ),
    ),
    model=Text(
        fr="SMOTE part de tous les minoritaires, y compris au cœur de la classe, où un point de "
        "plus change peu la décision. Borderline-SMOTE ne part que des points mal classés par "
        "leurs voisins, et concentre donc l'effort sur la frontière. Si ces points sont du bruit, "
        "ou si les classes se recouvrent beaucoup, il amplifie ce bruit et les fausses alertes.",
        en="SMOTE starts from every minority point, even at the heart of the class, where one more "
        "point hardly changes the decision. Borderline-SMOTE starts only from those that their "
        "neighbours misclassify, and so spends its effort on the boundary. If those points are "
        "noise, or the classes overlap widely, it amplifies the noise and the false alarms.",
    ),
)
