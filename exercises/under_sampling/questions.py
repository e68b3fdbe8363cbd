"""The questions that follow the under-samplers."""

from exercises.common.details import CHOICE_DETAILS
from exercises.numbers import FRAUDS
from grader.author import Choice, Text, Written

RANDOM_UNDER_DRAWBACK = Choice(
    "random_under_drawback",
    sheet="2.1 Q1",
    points=1,
    title=Text(fr="Supprimer au hasard", en="Dropping at random"),
    statement=Text(
        fr="Quelles affirmations sur le sous-échantillonnage aléatoire sont vraies ?",
        en="Which statements about random under-sampling are true?",
    ),
    details=CHOICE_DETAILS,
    options={
        "a": Text(
            fr="Il fait sur-apprendre la minorité en répétant ses exemples.",
            en="It overfits the minority by repeating its examples.",
        ),
        "b": Text(
            fr="Ramené à l'équilibre, un jeu qui compte 1 % de positifs garde 2 % de ses lignes.",
            en="Brought down to balance, a data set with 1% of positives keeps 2% of its rows.",
        ),
        "c": Text(
            fr="En espérance, les négatifs gardés ont la même moyenne que tous les négatifs.",
            en="In expectation, the negatives that are kept have the same mean as all the "
            "negatives.",
        ),
        "d": Text(
            fr="Il élimine surtout le bruit, car les points aberrants partent les premiers.",
            en="It mostly removes noise, since outliers are the first to go.",
        ),
    },
)

RANDOM_UNDER_DRAWBACK_TEXT = Written(
    "random_under_drawback_text",
    sheet="2.1 Q1",
    points=1,
    title=Text(fr="Le prix du hasard", en="The price of chance"),
    statement=Text(
        fr="Que risque-t-on en choisissant au hasard les exemples à supprimer ? Proposez un moyen "
        "de limiter ce risque.",
        en="What is the risk in dropping examples at random? Suggest a way to limit it.",
    ),
)

UNDER_SAMPLING_TRADEOFF = Choice(
    "under_sampling_tradeoff",
    sheet="2.1 Q2",
    points=1,
    title=Text(
        fr="Gains et pertes du sous-échantillonnage", en="Under-sampling's gains and losses"
    ),
    statement=Text(
        fr="On sous-échantillonne la majorité jusqu'à l'équilibre avant d'apprendre un modèle. "
        "Quelles affirmations sont vraies ?",
        en="The majority is under-sampled down to balance before a model is trained. Which "
        "statements are true?",
    ),
    details=CHOICE_DETAILS,
    options={
        "a": Text(
            fr="Le rappel sur la minorité augmente en général.",
            en="Recall on the minority usually rises.",
        ),
        "b": Text(
            fr="L'accuracy, mesurée sur de nouvelles données déséquilibrées, baisse souvent.",
            en="Accuracy, measured on new imbalanced data, often falls.",
        ),
        "c": Text(
            fr="Il faut aussi sous-échantillonner le jeu de test, pour une évaluation juste.",
            en="The test set must be under-sampled too, for the evaluation to be fair.",
        ),
        "d": Text(
            fr="La précision sur la minorité augmente en général.",
            en="Precision on the minority usually rises.",
        ),
        "e": Text(
            fr="Le modèle tend à surestimer la probabilité de la classe minoritaire.",
            en="The model tends to overestimate the probability of the minority class.",
        ),
    },
)

UNDER_SAMPLING_TRADEOFF_TEXT = Written(
    "under_sampling_tradeoff_text",
    sheet="2.1 Q2",
    points=1,
    title=Text(fr="Quand sous-échantillonner", en="When to under-sample"),
    statement=Text(
        fr="Donnez le principal intérêt algorithmique du sous-échantillonnage et son principal "
        "inconvénient. Sur quel genre de jeu de données l'emploieriez-vous ?",
        en="Give under-sampling's main algorithmic benefit and its main drawback. On what kind of "
        "data set would you use it?",
    ),
)

CLEANING_DRAWBACK = Choice(
    "cleaning_drawback",
    sheet="2.1 Q3",
    points=1,
    title=Text(fr="Les méthodes à base de voisins", en="The methods based on neighbours"),
    statement=Text(
        fr="Quels reproches peut-on faire à bon droit aux liens de Tomek, à l'*edited NN* ou au "
        "*condensed NN*, tels que le TD les présente ?",
        en="Which criticisms of Tomek links, edited NN or condensed NN, as the sheet presents "
        "them, are fair?",
    ),
    details=CHOICE_DETAILS,
    options={
        "a": Text(
            fr="Ils suppriment autant d'exemples minoritaires que de majoritaires.",
            en="They drop as many minority examples as majority ones.",
        ),
        "b": Text(
            fr="Ils imposent un équilibre de 50 % – 50 %, même quand on n'en veut pas.",
            en="They force a 50% – 50% balance, even when that is not wanted.",
        ),
        "c": Text(
            fr="Le résultat du *condensed NN* dépend de l'ordre dans lequel il parcourt les "
            "lignes.",
            en="Condensed NN's result depends on the order in which it visits the rows.",
        ),
        "d": Text(
            fr="Le *condensed NN* perd la frontière, car il garde surtout les points qui en sont "
            "loin.",
            en="Condensed NN loses the boundary, since it mostly keeps the points far from it.",
        ),
        "e": Text(
            fr="Le *condensed NN* garde le bruit : un négatif perdu parmi les positifs y survit.",
            en="Condensed NN keeps the noise: a negative that is lost among the positives "
            "survives it.",
        ),
    },
)

CLEANING_DRAWBACK_TEXT = Written(
    "cleaning_drawback_text",
    sheet="2.1 Q3",
    points=1,
    title=Text(fr="Les limites de ces méthodes", en="The limits of these methods"),
    statement=Text(
        fr="Expliquez deux difficultés que poseraient les liens de Tomek ou l'*edited NN* sur un "
        "million de transactions, dont {percent} % de fraudes.",
        en="Explain two difficulties that Tomek links or edited NN would raise on a million "
        "transactions, of which {percent}% are frauds.",
    ).fill(percent=FRAUDS / 10_000),
)

EXERCISES = (
    RANDOM_UNDER_DRAWBACK,
    RANDOM_UNDER_DRAWBACK_TEXT,
    UNDER_SAMPLING_TRADEOFF,
    UNDER_SAMPLING_TRADEOFF_TEXT,
    CLEANING_DRAWBACK,
    CLEANING_DRAWBACK_TEXT,
)
