"""The questions that follow the over-samplers."""

from exercises.common.details import CHOICE_DETAILS
from exercises.numbers import SCARCE_PERCENT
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
    details=CHOICE_DETAILS,
    options={
        "a": Text(
            fr="Il fait perdre de l'information sur la classe majoritaire.",
            en="It loses information on the majority class.",
        ),
        "b": Text(
            fr="Dans une somme de pertes, un exemple présent trois fois équivaut à un exemple de "
            "poids 3.",
            en="In a sum of losses, an example that is there three times amounts to one of weight "
            "3.",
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
            fr="Dupliquer des positifs ne change aucune prédiction d'un 1-NN.",
            en="Duplicating positives changes none of a 1-NN's predictions.",
        ),
    },
)

OVER_SAMPLING_DRAWBACK_TEXT = Written(
    "over_sampling_drawback_text",
    sheet="2.2 Q1",
    points=1,
    title=Text(fr="Le prix des exemples ajoutés", en="The price of added examples"),
    statement=Text(
        fr="On sur-échantillonne jusqu'à l'équilibre un jeu qui compte {percent} % de positifs. "
        "Quelles sont les conséquences pour le calcul, et pour ce que le modèle apprend ?",
        en="A data set with {percent}% of positives is over-sampled up to balance. What follows "
        "for the computation, and for what the model learns?",
    ).fill(percent=SCARCE_PERCENT),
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
        fr="Quelles affirmations sur Borderline-SMOTE, comparé à SMOTE, sont vraies ?",
        en="Which statements about Borderline-SMOTE, compared with SMOTE, are true?",
    ),
    details=CHOICE_DETAILS,
    options={
        "a": Text(
            fr="Déplacer des exemples majoritaires peut changer son résultat, pas celui de SMOTE.",
            en="Moving majority examples can change its result, but not SMOTE's.",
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
            fr="Sur certains jeux, il ne trouve aucun point de départ, alors que SMOTE en a.",
            en="On some data sets it finds no starting point, where SMOTE has some.",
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
