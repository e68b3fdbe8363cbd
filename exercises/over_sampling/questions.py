"""The questions that follow the over-samplers."""

from exercises.over_sampling import ratios
from exercises.over_sampling.counterexample import SMOTE_COUNTEREXAMPLE
from grader.author import Choice, Text, Written

OVER_SAMPLING_DRAWBACK = Choice(
    "over_sampling_drawback",
    sheet="2.2 Q1",
    points=1,
    title=Text(fr="Dupliquer ou synthétiser", en="Duplicating or synthesising"),
    statement=Text(
        fr="Quelles affirmations sur le sur-échantillonnage sont vraies ?",
        en="Which statements about over-sampling are true?",
    ),
    options={
        "a": Text(
            fr="Il fait perdre de l'information sur la classe majoritaire.",
            en="It loses information on the majority class.",
        ),
        "b": Text(
            fr="L'apprentissage demande plus de temps et de mémoire.",
            en="Training takes more time and memory.",
        ),
        "c": Text(
            fr="Les points de SMOTE sont aussi informatifs que de nouvelles observations.",
            en="SMOTE's points are as informative as new observations.",
        ),
        "d": Text(
            fr="On peut l'appliquer avant de séparer apprentissage et test, puisqu'il ne supprime "
            "rien.",
            en="It can be applied before the train/test split, since it deletes nothing.",
        ),
        "e": Text(
            fr="Un modèle flexible risque d'apprendre par cœur les exemples dupliqués.",
            en="A flexible model may learn the duplicated examples by heart.",
        ),
    },
)

OVER_SAMPLING_DRAWBACK_TEXT = Written(
    "over_sampling_drawback_text",
    sheet="2.2 Q1",
    points=1,
    title=Text(fr="Le prix des exemples ajoutés", en="The price of added examples"),
    statement=Text(
        fr="On sur-échantillonne jusqu'à l'équilibre un jeu qui compte 1 % de positifs. Quelles "
        "sont les conséquences pour le calcul, et pour ce que le modèle apprend ?",
        en="A data set with 1% of positives is over-sampled up to balance. What follows for the "
        "computation, and for what the model learns?",
    ),
)

SMOTE_COUNTEREXAMPLE_TEXT = Written(
    "smote_counterexample_text",
    sheet="2.2 Q2",
    points=1,
    title=Text(fr="Ce que SMOTE suppose", en="What SMOTE assumes"),
    statement=Text(
        fr="Que suppose SMOTE sur la forme de la classe minoritaire ? Expliquez en quoi votre jeu "
        "le contredit, et ce qu'il en résulte pour un classifieur.",
        en="What does SMOTE assume about the shape of the minority class? Explain how your data "
        "set breaks that, and what follows for a classifier.",
    ),
)

BORDERLINE_ADVANTAGE = Choice(
    "borderline_advantage",
    sheet="2.2 Q4",
    points=1,
    title=Text(fr="Borderline-SMOTE face à SMOTE", en="Borderline-SMOTE against SMOTE"),
    statement=Text(
        fr="Par rapport à SMOTE, quels sont les avantages réels de Borderline-SMOTE ?",
        en="Compared with SMOTE, which of these are real advantages of Borderline-SMOTE?",
    ),
    options={
        "a": Text(
            fr="Il évite de partir des points minoritaires qui sont déjà faciles à classer.",
            en="It avoids starting from the minority points that are already easy to classify.",
        ),
        "b": Text(
            fr="Il nettoie la frontière en supprimant les majoritaires qui s'y trouvent.",
            en="It cleans the boundary by dropping the majority points that lie on it.",
        ),
        "c": Text(
            fr="Il empêche les points créés de tomber parmi les majoritaires.",
            en="It keeps the new points from falling among the majority.",
        ),
        "d": Text(
            fr="Il renforce la minorité là où se joue la position de la frontière.",
            en="It reinforces the minority where the boundary's position is decided.",
        ),
        "e": Text(
            fr="Il demande moins de recherches de voisins.",
            en="It needs fewer searches for neighbours.",
        ),
    },
)

BORDERLINE_ADVANTAGE_TEXT = Written(
    "borderline_advantage_text",
    sheet="2.2 Q4",
    points=1,
    title=Text(fr="L'intérêt de Borderline-SMOTE", en="The point of Borderline-SMOTE"),
    statement=Text(
        fr="À nombre égal de points créés, pourquoi Borderline-SMOTE peut-il aider un classifieur "
        "davantage que SMOTE ? Dans quel cas peut-il au contraire lui nuire ?",
        en="For the same number of new points, why can Borderline-SMOTE help a classifier more "
        "than SMOTE does? When can it do harm instead?",
    ),
)

EXERCISES = (
    OVER_SAMPLING_DRAWBACK,
    OVER_SAMPLING_DRAWBACK_TEXT,
    SMOTE_COUNTEREXAMPLE,
    SMOTE_COUNTEREXAMPLE_TEXT,
    ratios.RATIO_BALANCED,
    ratios.RATIO_20_80,
    ratios.SAMPLING_RATIO,
    BORDERLINE_ADVANTAGE,
    BORDERLINE_ADVANTAGE_TEXT,
)
