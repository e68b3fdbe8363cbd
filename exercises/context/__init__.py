"""1.1 Context."""

from exercises.common.details import CHOICE_DETAILS
from exercises.context.harmless import HARMLESS_IMBALANCE
from grader.author import Choice, Note, Text, Written

FIGURES_1_AND_2 = Note(
    Text(
        fr="""\
![Figure 1 : un SVM linéaire et un 1-NN sur deux classes équilibrées](figures/balanced.png)

**Figure 1.** Un SVM linéaire (à gauche) et un 1-NN (à droite), appris sur 150 négatifs (ronds
bleus) et 150 positifs (triangles rouges). Le fond a la couleur de la classe prédite.

![Figure 2 : les deux mêmes modèles quand les positifs sont rares](figures/imbalanced.png)

**Figure 2.** Les mêmes modèles, sur les mêmes négatifs, mais avec 10 de ces positifs seulement.""",
        en="""\
![Figure 1: a linear SVM and a 1-NN on two balanced classes](figures/balanced.png)

**Figure 1.** A linear SVM (left) and a 1-NN (right), trained on 150 negatives (blue dots) and 150
positives (red triangles). The background has the colour of the predicted class.

![Figure 2: the same two models when positives are rare](figures/imbalanced.png)

**Figure 2.** The same models, on the same negatives, but with only 10 of those positives.""",
    ),
    about=["imbalance_causes", "imbalance_causes_text", "harmless_imbalance"],
)

IMBALANCE_CAUSES = Choice(
    "imbalance_causes",
    sheet="1.1 Q1",
    points=1,
    title=Text(fr="Deux modèles face au déséquilibre", en="Two models under imbalance"),
    statement=Text(
        fr="Quelles affirmations sur la figure 2 sont vraies ? Les positifs y sont rares, et le "
        "SVM linéaire comme le 1-NN prédisent « négatif » pour presque tous les exemples.",
        en="Which statements about Figure 2 are true? Its positives are rare, and both the linear "
        "SVM and the 1-NN predict “negative” for almost every example.",
    ),
    details=CHOICE_DETAILS,
    options={
        "a": Text(
            fr="Sur de nouveaux exemples tirés comme les leurs, ces modèles se trompent moins "
            "souvent que ceux de la figure 1.",
            en="On new examples drawn like their own, these models are wrong less often than "
            "those of Figure 1.",
        ),
        "b": Text(
            fr="Le 1-NN ajuste ses paramètres pour minimiser le taux d'erreur global.",
            en="The 1-NN tunes its parameters to minimise the overall error rate.",
        ),
        "c": Text(
            fr="Le 1-NN classe bien tous ses exemples d'apprentissage, positifs compris.",
            en="The 1-NN gets all its training examples right, the positives included.",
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
        fr="Expliquez pourquoi le déséquilibre déplace la frontière du SVM, puis celle du 1-NN, "
        "de la figure 1 à la figure 2.",
        en="Explain why imbalance moves the SVM's boundary, then the 1-NN's, from Figure 1 to "
        "Figure 2.",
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

EXERCISES = (
    FIGURES_1_AND_2,
    IMBALANCE_CAUSES,
    IMBALANCE_CAUSES_TEXT,
    HARMLESS_IMBALANCE,
    HARMLESS_IMBALANCE_TEXT,
)
