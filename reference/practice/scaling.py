"""What the three practicals say of scaling, and models that the observer can see."""

from typing import Any

from grader.author import Text
from reference.common.arrays import Floats, Ints

TEST_NOT_STANDARDISED = Text(
    fr="Le modèle apprend sur des variables standardisées, mais les lignes de test ne le sont pas. "
    "Appliquez à `X_test`, ou au pli de test, la transformation apprise à l'entraînement : "
    "`scaler.transform(...)`.",
    en="The model learns on standardised features, but the test rows are not standardised. Apply "
    "to `X_test`, or to the test fold, the transformation that was learnt in training: "
    "`scaler.transform(...)`.",
)
TRAIN_NOT_STANDARDISED = Text(
    fr="Les lignes de test sont standardisées, mais pas celles d'apprentissage. `transform` ne "
    "modifie pas son argument : donnez son résultat à l'échantillonneur, puis à `fit`.",
    en="The test rows are standardised, but the training rows are not. `transform` leaves its "
    "argument as it is: give its result to the sampler, and then to `fit`.",
)
SCALER_REFITTED = Text(
    fr="La mise à l'échelle est ajustée une seconde fois, sur les lignes de test : la prédiction "
    "d'une ligne dépend alors des autres. Reprenez les moyennes et écarts types de "
    "l'apprentissage, avec `transform` et non `fit_transform`.",
    en="The scaler is fitted again, on the test rows, so a row's prediction depends on the others. "
    "Use the means and deviations of the training rows, with `transform` and not `fit_transform`.",
)
TEST_IN_OTHER_UNITS = Text(
    fr="Les lignes de test doivent subir exactement la transformation des lignes d'apprentissage, "
    "une seule fois. Comparez les deux formules, parenthèses comprises, et vérifiez qu'une boucle "
    "ne transforme pas ce qui l'a déjà été.",
    en="The test rows must undergo exactly the transformation of the training rows, and only once. "
    "Compare the two formulas, brackets included, and check that a loop does not transform what "
    "has been transformed already.",
)
SCALED_BEFORE_SPLIT = Text(
    fr="Vous standardisez d'après toutes les lignes, celles de test comprises. Cette fuite change "
    "peu le score, et elle est acceptée ici. En toute rigueur, ajustez la mise à l'échelle sur les "
    "seules lignes d'apprentissage, ce que fait un pipeline.",
    en="You standardise by all the rows, the test rows included. That leak barely moves the score, "
    "and is accepted here. Strictly, fit the scaler on the training rows alone, as a pipeline "
    "does.",
)


def library_labels(X: Floats, y: Ints, X_test: Floats, **settings: Any) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(**settings).fit(X, y).predict(X_test)
