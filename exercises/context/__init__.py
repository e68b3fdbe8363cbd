"""1.1 Context."""

from exercises.context.harmless import HARMLESS_IMBALANCE
from grader.author import Choice, Text, Written

IMBALANCE_CAUSES = Choice(
    "imbalance_causes",
    sheet="1.1 Q1",
    points=1,
    title=Text(fr="Pourquoi les modèles se dégradent", en="Why the models degrade"),
    statement=Text(
        fr="Quand les positifs se font rares, un SVM linéaire et un 1-NN prédisent « négatif » "
        "presque partout. Quelles affirmations l'expliquent correctement ?",
        en="When positives become rare, a linear SVM and a 1-NN predict “negative” almost "
        "everywhere. Which statements explain that correctly?",
    ),
    options={
        "a": Text(
            fr="La perte du SVM compte chaque exemple à égalité : sacrifier la minorité coûte peu.",
            en="The SVM's loss counts every example alike: giving up the minority costs little.",
        ),
        "b": Text(
            fr="Le 1-NN ajuste ses paramètres pour minimiser le taux d'erreur global.",
            en="The 1-NN tunes its parameters to minimise the overall error rate.",
        ),
        "c": Text(
            fr="Là où les classes se recouvrent, le plus proche voisin est souvent un négatif.",
            en="Where the classes overlap, the nearest neighbour is often a negative.",
        ),
        "d": Text(
            fr="L'optimisation du SVM s'arrête trop tôt : plus d'itérations rétabliraient la "
            "frontière.",
            en="The SVM's optimisation stops too soon: more iterations would restore the boundary.",
        ),
        "e": Text(
            fr="Les variables ne sont pas centrées-réduites : les normaliser compenserait le "
            "déséquilibre.",
            en="The features are not standardised: scaling them would offset the imbalance.",
        ),
    },
)

IMBALANCE_CAUSES_TEXT = Written(
    "imbalance_causes_text",
    sheet="1.1 Q1",
    points=1,
    title=Text(fr="Expliquer l'écart", en="Explaining the gap"),
    statement=Text(
        fr="Avec vos propres mots, expliquez ce que le déséquilibre change à la frontière du SVM, "
        "puis à celle du 1-NN (figures 1 et 2 du TD).",
        en="In your own words, explain what imbalance does to the SVM's boundary, then to the "
        "1-NN's (Figures 1 and 2 of the sheet).",
    ),
)

HARMLESS_IMBALANCE_TEXT = Written(
    "harmless_imbalance_text",
    sheet="1.1 Q2",
    points=1,
    title=Text(fr="Quand le déséquilibre nuit", en="When imbalance hurts"),
    statement=Text(
        fr="Pourquoi le déséquilibre ne gêne-t-il pas les modèles sur votre jeu ? Quelles "
        "propriétés des données le rendraient nuisible ?",
        en="Why does imbalance not trouble the models on your data set? Which properties of the "
        "data would make it harmful?",
    ),
)

EXERCISES = (IMBALANCE_CAUSES, IMBALANCE_CAUSES_TEXT, HARMLESS_IMBALANCE, HARMLESS_IMBALANCE_TEXT)
