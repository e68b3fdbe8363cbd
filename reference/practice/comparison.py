"""One model with no sampling, under-sampling, over-sampling and both."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from exercises.practice.generated import is_generated
from grader.author import facts, mistake, solution
from reference.common.arrays import Floats, Ints
from reference.common.credit import NEAR_MISS
from reference.practice import predictions, scaling
from reference.practice.baselines import logistic_labels, scaled_like, split_facts
from reference.under_sampling.random_draw import random_under_sample

ID = "compare_sampling"


@solution(ID)
def compare_sampling(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    from imblearn.over_sampling import SMOTE
    from imblearn.under_sampling import RandomUnderSampler
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler().fit(X_train)
    train, test = scaler.transform(X_train), scaler.transform(X_test)
    under = RandomUnderSampler(random_state=0)
    halfway = SMOTE(sampling_strategy=0.5, random_state=0).fit_resample(train, y_train)
    training_sets = {
        "standard": (train, y_train),
        "under": under.fit_resample(train, y_train),
        "over": SMOTE(random_state=0).fit_resample(train, y_train),
        "both": under.fit_resample(*halfway),
    }
    return {
        name: LogisticRegression().fit(rows, labels).predict(test)
        for name, (rows, labels) in training_sets.items()
    }


@facts(ID)
def baselines(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Any]:
    known = split_facts(X_train, y_train, X_test)
    train = scaled_like(X_train, X_train)
    standards = {
        "not-standardised": logistic_labels(X_train, y_train, X_test),
        "test-not-standardised": logistic_labels(train, y_train, X_test),
        "train-not-standardised": logistic_labels(X_train, y_train, scaled_like(X_train, X_test)),
        "scaler-refitted": logistic_labels(train, y_train, scaled_like(X_test, X_test)),
        "standard-weighted": known["weighted"],
    }
    return {**known, "mistakes": standards}


def _four_models(
    X: Floats,
    y: Ints,
    X_test: Floats,
    ratio: float = 1,
    labels_of: Callable[[Floats, Ints, Floats], Ints] = logistic_labels,
) -> dict[str, Ints]:
    """The four models on these columns as they are, with random samplers."""
    copies = np.resize(np.flatnonzero(y), int(np.ceil(ratio * (y == 0).sum())))
    over = np.r_[np.flatnonzero(y == 0), copies]
    sets = {
        "standard": (X, y),
        "under": random_under_sample(X, y, ratio, 0),
        "over": (X[over], y[over]),
        "both": (X[over], y[over]),
    }
    return {name: labels_of(rows, labels, X_test) for name, (rows, labels) in sets.items()}


@solution(ID)
def copies_in_turn(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    return _four_models(scaled_like(X_train, X_train), y_train, scaled_like(X_train, X_test))


def _observable(X: Floats, y: Ints, X_test: Floats, **settings: Any) -> dict[str, Ints]:
    return _four_models(X, y, X_test, labels_of=partial(scaling.library_labels, **settings))


@solution(ID, scaling.SCALED_BEFORE_SPLIT)
def scaled_before_split(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    X = np.vstack([X_train, X_test])
    return _observable(scaled_like(X, X_train), y_train, scaled_like(X, X_test))


@mistake(ID, scaling.TRAIN_NOT_STANDARDISED)
def train_not_standardised(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    return _four_models(X_train, y_train, scaled_like(X_train, X_test))


@mistake(
    ID,
    fr="Les quatre modèles doivent être des `LogisticRegression()` aux réglages par défaut : seul "
    "le jeu d'apprentissage change, pour que la comparaison porte sur l'échantillonnage.",
    en="All four models must be a `LogisticRegression()` with its default settings: only the "
    "training set changes, so that the comparison is about the sampling.",
)
def other_model(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    return _observable(scaled_like(X_train, X_train), y_train, scaled_like(X_train, X_test), C=0.01)


@mistake(
    ID,
    fr="`standard` doit venir d'un modèle appris sur le jeu de départ, entier. Vérifiez que ce jeu "
    "n'a pas été remplacé, et que le modèle n'a pas été réentraîné avant de prédire.",
    en="`standard` must come from a model that learnt from the whole original set. Check that the "
    "set was not replaced, and that the model was not fitted again before it predicted.",
)
def standard_resampled(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    models = _observable(scaled_like(X_train, X_train), y_train, scaled_like(X_train, X_test))
    return models | {"standard": models["under"]}


@mistake(
    ID,
    fr="`under` retire des négatifs, et `over` ajoute des positifs. L'une de vos clés fait le "
    "travail de l'autre.",
    en="`under` drops negatives, and `over` adds positives. One of your keys does the other's job.",
)
def samplers_swapped(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    models = _observable(scaled_like(X_train, X_train), y_train, scaled_like(X_train, X_test))
    return models | {"under": models["over"], "over": models["under"]}


@mistake(
    ID,
    fr="Standardiser, c'est retirer à chaque colonne sa moyenne, puis la diviser par son écart "
    "type, ce que fait `StandardScaler`. Une autre échelle change l'effet de la pénalité.",
    en="To standardise is to take from each column its mean, then divide it by its standard "
    "deviation, as `StandardScaler` does. Another scale changes the effect of the penalty.",
)
def other_scaling(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    low, span = X_train.min(axis=0), np.ptp(X_train, axis=0)
    return _observable((X_train - low) / span, y_train, (X_test - low) / span)


@mistake(ID, predictions.FAILS_ON_NEW_DATA)
def fails_on_new_data(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    models = copies_in_turn(X_train, y_train, X_test)
    return dict.fromkeys(models, models["standard"]) if is_generated(X_train) else models


@mistake(
    ID,
    fr="Vous renvoyez quatre prédictions à la suite. Rangez-les dans un dictionnaire, sous les "
    "clés `standard`, `under`, `over` et `both`.",
    en="You return four predictions in a row. Put them in a dict, under the keys `standard`, "
    "`under`, `over` and `both`.",
    credit=NEAR_MISS,
)
def not_a_dict(*case: Any) -> list[Ints]:
    return list(copies_in_turn(*case).values())


@mistake(
    ID,
    fr="Vos prédictions sont celles d'un modèle entraîné sur les variables brutes. "
    "`LogisticRegression` pénalise les grands coefficients, donc les variables de faible "
    "amplitude : standardisez d'abord.",
    en="Your predictions are those of a model trained on the raw features. `LogisticRegression` "
    "penalises large coefficients, and so features of small range: standardise first.",
)
def not_standardised(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    return _four_models(X_train, y_train, X_test)


@mistake(ID, scaling.TEST_NOT_STANDARDISED)
def test_not_standardised(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    return _four_models(scaled_like(X_train, X_train), y_train, X_test)


@mistake(ID, scaling.TEST_IN_OTHER_UNITS)
def test_in_other_units(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    twice = scaled_like(X_train, scaled_like(X_train, X_test))
    return _four_models(scaled_like(X_train, X_train), y_train, twice, 1, scaling.library_labels)


@mistake(ID, scaling.SCALER_REFITTED)
def scaler_refitted(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    return _four_models(scaled_like(X_train, X_train), y_train, scaled_like(X_test, X_test))


@mistake(
    ID,
    fr="Votre modèle `standard` pondère déjà les classes. Il sert de témoin : il ne doit rien "
    "faire contre le déséquilibre.",
    en="Your `standard` model already weights the classes. It is the control: it must do nothing "
    "about the imbalance.",
)
def standard_weighted(*case: Any) -> dict[str, Ints]:
    return copies_in_turn(*case) | {"standard": split_facts(*case)["weighted"]}


@mistake(
    ID,
    fr="Un modèle censé être rééquilibré prédit exactement comme `standard`. Vérifiez que `fit` "
    "reçoit bien ce que renvoie l'échantillonneur, et non le jeu de départ.",
    en="A model meant to be rebalanced predicts exactly as `standard` does. Check that `fit` is "
    "given what the sampler returns, not the original set.",
)
def resampling_unused(*case: Any) -> dict[str, Ints]:
    return dict.fromkeys(("standard", "under", "over", "both"), split_facts(*case)["unweighted"])


@mistake(
    ID,
    fr="Un de vos modèles prédit encore trop rarement la classe 1 : son jeu d'apprentissage est "
    "sans doute loin de 50/50. Comptez les classes après échantillonnage. Les liens de Tomek et "
    "ENN nettoient la frontière, mais ne retirent que peu de lignes.",
    en="One of your models still predicts class 1 too rarely: its training set is probably far "
    "from 50/50. Count the classes after resampling. Tomek links and ENN clean the boundary, but "
    "drop only a few rows.",
)
def still_imbalanced(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    ratio = 1.2 * y_train.sum() / (y_train == 0).sum()
    return _four_models(scaled_like(X_train, X_train), y_train, scaled_like(X_train, X_test), ratio)


@mistake(
    ID,
    fr="Vous pondérez les classes au lieu d'échantillonner. C'est l'objet de la partie 3 ; ici, "
    "c'est le jeu d'apprentissage qui doit changer.",
    en="You weight the classes in place of resampling. That is the subject of part 3; here it is "
    "the training set that must change.",
)
def weights_not_sampling(*case: Any) -> dict[str, Ints]:
    known = split_facts(*case)
    sampled = dict.fromkeys(("under", "over", "both"), known["weighted"])
    return {"standard": known["unweighted"], **sampled}


@mistake(
    ID,
    fr="Sous-échantillonner et sur-échantillonner ne donnent jamais le même modèle sur ces "
    "données. Il se peut que le second parte du jeu que le premier a déjà équilibré, ou qu'un "
    "même modèle soit réentraîné avant d'avoir prédit.",
    en="Under-sampling and over-sampling never give the same model on these data. It may be "
    "that the second starts from the set that the first has already balanced, or that one model is "
    "fitted again before it has predicted.",
)
def same_predictions(*case: Any) -> dict[str, Ints]:
    models = copies_in_turn(*case)
    return models | dict.fromkeys(("over", "both"), models["under"])


@mistake(
    ID,
    fr="On attend les quatre clés `standard`, `under`, `over` et `both`. Celle qui manque est "
    "peut-être écrite autrement, ou ajoutée après un `return` qui vient trop tôt.",
    en="The four keys `standard`, `under`, `over` and `both` are wanted. The missing one may be "
    "spelled otherwise, or be added after a `return` that comes too soon.",
    inferred=True,
)
def key_missing(*case: Any) -> dict[str, Ints]:
    return {key: labels for key, labels in copies_in_turn(*case).items() if key != "both"}


@mistake(ID, predictions.SCORES_NOT_LABELS)
def scores_not_labels(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Floats]:
    return {"standard": np.full(len(X_test), y_train.mean())}


@mistake(ID, predictions.MINUS_ONE_LABELS, credit=NEAR_MISS)
def minus_one_labels(*case: Any) -> dict[str, Ints]:
    return {key: 2 * labels - 1 for key, labels in copies_in_turn(*case).items()}


@mistake(ID, predictions.TRAINING_ROWS_PREDICTED)
def training_rows_predicted(X_train: Floats, y_train: Ints, X_test: Floats) -> dict[str, Ints]:
    return copies_in_turn(X_train, y_train, X_train)
