"""The questions that follow the under-samplers."""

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
    options={
        "a": Text(
            fr="Il fait sur-apprendre la minorité en répétant ses exemples.",
            en="It overfits the minority by repeating its examples.",
        ),
        "b": Text(
            fr="Il peut écarter des exemples utiles pour placer la frontière.",
            en="It may discard examples that help to place the boundary.",
        ),
        "c": Text(
            fr="Le modèle appris peut beaucoup varier d'un tirage à l'autre.",
            en="The model learnt may vary a great deal from one draw to the next.",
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
    options={
        "a": Text(
            fr="L'apprentissage demande moins de temps et de mémoire.",
            en="Training takes less time and memory.",
        ),
        "b": Text(
            fr="Si la minorité est très petite, il reste trop peu d'exemples pour bien décrire la "
            "majorité.",
            en="If the minority is very small, too few examples remain to describe the majority "
            "well.",
        ),
        "c": Text(
            fr="Il faut aussi sous-échantillonner le jeu de test, pour une évaluation juste.",
            en="The test set must be under-sampled too, for the evaluation to be fair.",
        ),
        "d": Text(
            fr="La précision sur la minorité augmente en général autant que son rappel.",
            en="Precision on the minority usually rises as much as its recall.",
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
        fr="Quels reproches peut-on faire à bon droit aux liens de Tomek, à l'*edited NN* et au "
        "*condensed NN*, tels que le TD les présente ?",
        en="Which criticisms of Tomek links, edited NN and condensed NN, as the sheet presents "
        "them, are fair?",
    ),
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
            fr="La recherche des voisins coûte cher sur un grand jeu de données.",
            en="The search for neighbours is costly on a large data set.",
        ),
        "d": Text(
            fr="Le *condensed NN* perd la frontière, car il garde surtout les points qui en sont "
            "loin.",
            en="Condensed NN loses the boundary, since it mostly keeps the points far from it.",
        ),
        "e": Text(
            fr="Leur résultat dépend de la distance choisie et de l'échelle des variables.",
            en="Their result depends on the chosen distance and on the scale of the features.",
        ),
    },
)

CLEANING_DRAWBACK_TEXT = Written(
    "cleaning_drawback_text",
    sheet="2.1 Q3",
    points=1,
    title=Text(fr="Les limites de ces méthodes", en="The limits of these methods"),
    statement=Text(
        fr="Vous devez traiter un million de transactions, dont 0,1 % de fraudes. Expliquez deux "
        "difficultés que poseraient les liens de Tomek ou l'*edited NN*.",
        en="You have a million transactions to handle, of which 0.1% are frauds. Explain two "
        "difficulties that Tomek links or edited NN would raise.",
    ),
)

EXERCISES = (
    RANDOM_UNDER_DRAWBACK,
    RANDOM_UNDER_DRAWBACK_TEXT,
    UNDER_SAMPLING_TRADEOFF,
    UNDER_SAMPLING_TRADEOFF_TEXT,
    CLEANING_DRAWBACK,
    CLEANING_DRAWBACK_TEXT,
)
