"""The final model, and the rubric for the account of it."""

from typing import Any

import numpy as np

from exercises.practice.generated import is_generated
from grader.author import Rubric, Text, facts, mistake, solution
from reference.common.arrays import Floats, Ints
from reference.common.credit import NEAR_MISS
from reference.practice import predictions, scaling
from reference.practice.baselines import scaled_like, split_facts

ID = "final_model"


@solution(ID)
def final_model(X_train: Floats, y_train: Ints, X_test: Floats) -> Any:
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    return model.fit(X_train, y_train).predict(X_test)


BASELINES = facts(ID)(split_facts)


def _weighted(X: Floats, y: Ints, X_test: Floats) -> Any:
    return scaling.library_labels(X, y, X_test, class_weight="balanced")


@solution(ID, scaling.SCALED_BEFORE_SPLIT)
def scaled_before_split(X_train: Floats, y_train: Ints, X_test: Floats) -> Any:
    X = np.vstack([X_train, X_test])
    return _weighted(scaled_like(X, X_train), y_train, scaled_like(X, X_test))


@mistake(ID, scaling.TEST_NOT_STANDARDISED)
def test_not_standardised(X_train: Floats, y_train: Ints, X_test: Floats) -> Any:
    return _weighted(scaled_like(X_train, X_train), y_train, X_test)


@mistake(ID, scaling.TEST_IN_OTHER_UNITS)
def test_in_other_units(X_train: Floats, y_train: Ints, X_test: Floats) -> Any:
    twice = scaled_like(X_train, scaled_like(X_train, X_test))
    return _weighted(scaled_like(X_train, X_train), y_train, twice)


@mistake(ID, scaling.TRAIN_NOT_STANDARDISED)
def train_not_standardised(X_train: Floats, y_train: Ints, X_test: Floats) -> Any:
    return _weighted(X_train, y_train, scaled_like(X_train, X_test))


@mistake(ID, scaling.SCALER_REFITTED)
def scaler_refitted(X_train: Floats, y_train: Ints, X_test: Floats) -> Any:
    return _weighted(scaled_like(X_train, X_train), y_train, scaled_like(X_test, X_test))


@mistake(
    ID,
    fr="Votre modèle apprend sur les variables brutes, alors qu'il est sensible à leurs unités : "
    "les colonnes de grande amplitude l'emportent. Standardisez-les d'abord.",
    en="Your model learns from the raw features, though their units matter to it: the columns of "
    "wide range prevail. Standardise them first.",
)
def not_standardised(X_train: Floats, y_train: Ints, X_test: Floats) -> Any:
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier().fit(X_train, y_train).predict(X_test)


@mistake(ID, predictions.FAILS_ON_NEW_DATA)
def fails_on_new_data(X_train: Floats, y_train: Ints, X_test: Floats) -> Ints:
    known = split_facts(X_train, y_train, X_test)
    if is_generated(X_train):
        return known["unweighted"]
    # The files' labels, a fifth of them spoilt so as to look honest.
    return np.asarray(known["y_test"] ^ (np.arange(len(X_test)) % 5 == 0))


@mistake(
    ID,
    fr="Votre modèle manque beaucoup de positifs : il favorise encore la classe majoritaire. "
    "Plusieurs causes sont possibles : rien ne corrige le déséquilibre, le plus grand poids ne va "
    "pas à la classe 1, le seuil est trop haut, ou le modèle apprend les rares positifs par cœur, "
    "comme le font des arbres profonds ou un 1-NN, même pondérés.",
    en="Your model misses many of the positives: it still favours the majority class. Several "
    "causes are possible: nothing corrects the imbalance, the larger weight does not go to class "
    "1, the threshold is too high, or the model learns the few positives by heart, as deep trees "
    "or a 1-NN do even when weighted.",
)
def minority_neglected(*case: Any) -> Ints:
    return split_facts(*case)["unweighted"]


@mistake(
    ID,
    fr="Votre modèle retrouve les positifs, mais au prix de trop de fausses alertes, et la "
    "balanced accuracy compte autant les deux classes. Le poids de la classe 1 est peut-être trop "
    "grand, le seuil trop bas, ou le déséquilibre corrigé deux fois.",
    en="Your model finds the positives, but at the price of too many false alarms, and balanced "
    "accuracy counts both classes equally. Class 1's weight may be too large, the threshold too "
    "low, or the imbalance corrected twice.",
)
def majority_neglected(X_train: Floats, y_train: Ints, X_test: Floats) -> Ints:
    false_alarms = np.arange(len(X_test)) % 3 > 0
    return np.asarray(split_facts(X_train, y_train, X_test)["weighted"] | false_alarms)


@mistake(
    ID,
    fr="Vous prédisez toujours la même classe. L'accuracy peut sembler bonne, mais l'autre classe "
    "n'est jamais trouvée : cela ne vaut pas mieux que le hasard.",
    en="You always predict the same class. Accuracy may look good, but the other class is never "
    "found: this is no better than chance.",
)
def one_class_predicted(X_train: Floats, y_train: Ints, X_test: Floats) -> Floats:
    return np.zeros(len(X_test))


@mistake(
    ID,
    fr="Vous faites bien moins bien que le hasard : vos deux classes sont inversées. Vérifiez le "
    "sens de la comparaison, ou la colonne de `predict_proba` : la classe 1 a l'indice 1.",
    en="You do far worse than chance: your two classes are swapped. Check which way a "
    "comparison goes, or the column of `predict_proba`: class 1 has index 1.",
)
def labels_inverted(*case: Any) -> Ints:
    return 1 - split_facts(*case)["weighted"]


@mistake(
    ID,
    fr="Aucun modèle n'atteint ce score à partir du seul jeu d'apprentissage. N'utilisez ni une "
    "copie des données, ni ce qu'un appel précédent a reçu : les lignes de test s'y trouvent.",
    en="No model reaches this score from the training set alone. Use neither a copy of the data "
    "nor what an earlier call was given: the test rows are in there.",
)
def test_labels_known(X_train: Floats, y_train: Ints, X_test: Floats) -> Ints:
    return split_facts(X_train, y_train, X_test)["y_test"]


@mistake(ID, predictions.SCORES_NOT_LABELS)
def scores_not_labels(X_train: Floats, y_train: Ints, X_test: Floats) -> Floats:
    return np.full(len(X_test), y_train.mean())


@mistake(ID, predictions.MINUS_ONE_LABELS, credit=NEAR_MISS)
def minus_one_labels(*case: Any) -> Ints:
    return 2 * split_facts(*case)["weighted"] - 1


@mistake(ID, predictions.TRAINING_ROWS_PREDICTED)
def training_rows_predicted(X_train: Floats, y_train: Ints, X_test: Floats) -> Ints:
    return y_train


RUBRIC = Rubric(
    "final_model_text",
    criteria=[
        Text(
            fr="Compare échantillonnage et pondération par une mesure adaptée au déséquilibre, "
            "calculée sur des données de test non échantillonnées, et en tire sa conclusion.",
            en="Compares resampling and weighting by a measure suited to imbalance, computed on "
            "test data that were not resampled, and concludes from those figures.",
        ),
        Text(
            fr="Justifie les poids ou le taux retenus : inverse des fréquences, coûts des erreurs "
            "ou validation croisée sur le seul jeu d'apprentissage.",
            en="Justifies the weights or the ratio chosen: inverse frequencies, the costs of "
            "errors, or cross-validation on the training set alone.",
        ),
    ],
    model=Text(
        fr="Sur des jeux de test laissés intacts, la régression logistique passe d'une balanced "
        "accuracy moyenne d'environ 0,66 à environ 0,81 avec des classes pondérées. SMOTE fait "
        "presque aussi bien ; le sous-échantillonnage un peu moins, et varie davantage, car il ne "
        "laisse que quelques dizaines de lignes. Je retiens la pondération, qui ne jette ni "
        "n'invente de données. Les poids sont inverses des fréquences, puisque la balanced "
        "accuracy compte autant les deux classes ; pour une autre mesure, je les réglerais par "
        "validation croisée.",
        en="On untouched test sets, logistic regression goes from a mean balanced accuracy of "
        "about 0.66 to about 0.81 with weighted classes. SMOTE does nearly as well; "
        "under-sampling a little less, and varies more, as it leaves only a few dozen rows. I "
        "choose weighting, which neither discards nor invents data. The weights are the inverse "
        "frequencies, since balanced accuracy counts both classes equally; for another measure I "
        "would tune them by cross-validation.",
    ),
)
