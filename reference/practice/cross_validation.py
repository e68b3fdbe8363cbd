"""A cross-validated F1."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.author import facts, mistake, solution
from reference.common.arrays import Floats, Ints, Sample
from reference.common.credit import NEAR_MISS
from reference.practice import scaling
from reference.practice.baselines import scaled_like
from reference.practice.folds import confusion, f1, folds, smote
from reference.under_sampling.random_draw import random_under_sample

ID = "cross_validated_f1"


@solution(ID)
def cross_validated_f1(X: Floats, y: Ints) -> float:
    from imblearn.over_sampling import SMOTE
    from imblearn.pipeline import make_pipeline
    from sklearn.model_selection import StratifiedKFold, cross_val_score
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.preprocessing import StandardScaler

    # imbalanced-learn's pipeline resamples when it fits, and never when it predicts.
    model = make_pipeline(StandardScaler(), SMOTE(random_state=0), KNeighborsClassifier(3))
    splitter = StratifiedKFold(5, shuffle=True, random_state=0)
    return float(cross_val_score(model, X, y, cv=splitter, scoring="f1").mean())


def _observable(
    X: Floats,
    y: Ints,
    scaled: Callable[[Floats, Floats], tuple[Floats, Floats]] | None = None,
    model: Any = None,
    sampler: Callable[..., Sample] = smote,
    is_swapped: bool = False,
) -> float:
    """With a classifier that the observer sees. `scaled(train, test)` replaces standardising."""
    from sklearn.neighbors import KNeighborsClassifier

    rng, counts = np.random.default_rng(1), []
    model = KNeighborsClassifier(3) if model is None else model
    for fold in folds(rng, X, y):
        train, y_train, test, y_test = (*fold[2:], *fold[:2]) if is_swapped else fold
        standardised = scaled_like(train, train), scaled_like(train, test)
        train, test = scaled(train, test) if scaled else standardised
        predicted = model.fit(*sampler(rng, train, y_train)).predict(test)
        counts.append(np.bincount(3 - 2 * y_test - predicted, minlength=4))
    return f1(np.transpose(counts))


@solution(ID, scaling.SCALED_BEFORE_SPLIT)
def scaled_before_split(X: Floats, y: Ints) -> float:
    return _observable(X, y, lambda train, test: (scaled_like(X, train), scaled_like(X, test)))


@mistake(ID, scaling.TEST_NOT_STANDARDISED)
def test_not_standardised(X: Floats, y: Ints) -> float:
    return _observable(X, y, lambda train, test: (scaled_like(train, train), test))


@mistake(ID, scaling.TRAIN_NOT_STANDARDISED)
def train_not_standardised(X: Floats, y: Ints) -> float:
    return _observable(X, y, lambda train, test: (train, scaled_like(train, test)))


@mistake(ID, scaling.TEST_IN_OTHER_UNITS)
def test_in_other_units(X: Floats, y: Ints) -> float:
    return _observable(X, y, lambda a, b: (scaled_like(a, a), scaled_like(a, scaled_like(a, b))))


@mistake(
    ID,
    fr="Chaque modèle doit apprendre sur quatre plis, et être évalué sur le cinquième. Les deux "
    "sont peut-être échangés : `split` donne d'abord les indices d'apprentissage.",
    en="Each model must learn from four folds, and be scored on the fifth. The two may be swapped: "
    "`split` gives the training indices first.",
)
def learns_from_one_fold(X: Floats, y: Ints) -> float:
    return _observable(X, y, is_swapped=True)


@mistake(
    ID,
    fr="Il y a donc une faute après `predict`. Vérifiez que chaque prédiction est comparée à "
    "l'étiquette de sa propre ligne, puis la formule de la F-mesure, puis la moyenne.",
    en="So there is a fault after `predict`. Check that each prediction is compared with the label "
    "of its own row, then the formula of the F-measure, then the mean.",
)
def predictions_misscored(X: Floats, y: Ints) -> float:
    return _observable(X, y) ** 3 / 2


@mistake(ID, scaling.SCALER_REFITTED)
def scaler_refitted(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y, refit=True))


@mistake(
    ID,
    fr="La chaîne à évaluer finit par un vote des 3 plus proches voisins : "
    "`KNeighborsClassifier(3)`.",
    en="The chain to be scored ends in a vote of the 3 nearest neighbours: "
    "`KNeighborsClassifier(3)`.",
)
def other_classifier(X: Floats, y: Ints) -> float:
    from sklearn.naive_bayes import GaussianNB

    return _observable(X, y, model=GaussianNB())


@mistake(
    ID,
    fr="Votre classifieur consulte moins de trois voisins. On demande un vote des 3 plus proches.",
    en="Your classifier asks fewer than three neighbours. A vote of the 3 nearest is wanted.",
)
def too_few_neighbours(X: Floats, y: Ints) -> float:
    from sklearn.neighbors import KNeighborsClassifier

    return _observable(X, y, model=KNeighborsClassifier(1))


@mistake(
    ID,
    fr="Vous équilibrez les classes en retirant des négatifs. La chaîne à évaluer les garde tous, "
    "et ajoute des positifs par SMOTE.",
    en="You balance the classes by dropping negatives. The chain to be scored keeps them all, and "
    "adds positives by SMOTE.",
)
def under_sampled(X: Floats, y: Ints) -> float:
    return _observable(X, y, sampler=lambda _, X, y: random_under_sample(X, y, 1, 0))


@mistake(
    ID,
    fr="La moyenne de cinq scores est leur somme divisée par 5.",
    en="The mean of five scores is their sum divided by 5.",
)
def wrong_divisor(X: Floats, y: Ints) -> float:
    return 5 * _observable(X, y)


def _other_measures(counts: Floats, y: Ints) -> list[float]:
    """Accuracy, balanced accuracy, recall, then F1 for class 0, averaged, and weighted."""
    tp, fn, fp, tn = counts.sum(axis=1)
    recall, both = tp / (tp + fn), [f1(counts[::-1]), f1(counts)]
    accuracies = [(tp + tn) / counts.sum(), (recall + tn / (tn + fp)) / 2]
    averages = [float(np.average(both, weights=w)) for w in (None, np.bincount(y))]
    return [*accuracies, recall, both[0], *averages]


@facts(ID)
def right_and_wrong_scores(X: Floats, y: Ints) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    # The fewer the positives, the noisier the score, and the more shuffles its mean takes.
    shuffles = 1 + 250 // y.sum()
    counts = np.hstack([confusion(rng, X, y) for _ in range(shuffles)])
    noise = 0.4 / float(y.sum()) ** 0.5

    def slip(**setting: Any) -> float:
        return f1(confusion(rng, X, y, **setting))

    plain = np.hstack([confusion(rng, X, y, resample=False) for _ in range(3)])
    measures = [*_other_measures(counts, y), _other_measures(plain, y)[0]]
    five_voters = f1(np.hstack([confusion(rng, X, y, voters=5) for _ in range(shuffles)]))
    mistakes = [
        ("resampled-before-split", _after_leak(X, y), 0.05),
        ("test-fold-resampled", slip(resample_test=True), 2.5 * noise),
        ("scored-on-training-rows", slip(score_training=True), 1.5 * noise),
        ("not-resampled", f1(plain), 1.5 * noise),
        ("not-standardised", slip(scale=False), 1.5 * noise),
        ("scaler-refitted", slip(refit=True), 0.3 if X.shape[1] <= 3 else 1.5 * noise),
        ("one-fold-only", max(map(f1, counts.T[:5])), 2.5 * noise),
        ("too-many-neighbours", five_voters, 1.5 * noise),
        *(("other-measure", value, 0.04) for value in measures),
    ]
    return {"f1": f1(counts), "five_voters": five_voters, "mistakes": mistakes}


def _after_leak(X: Floats, y: Ints, seed: int = 0) -> float:
    rng = np.random.default_rng(seed)
    return f1(confusion(rng, *smote(rng, scaled_like(X, X), y), resample=False))


def _counts(X: Floats, y: Ints, **setting: Any) -> Floats:
    return confusion(np.random.default_rng(1), X, y, **setting)


@mistake(
    ID,
    fr="Ce score est celui d'une fuite : le modèle est évalué sur un jeu rééquilibré dont il a vu "
    "les points ou leurs parents. C'est ce qui arrive quand SMOTE précède le découpage ; même des "
    "étiquettes tirées au hasard paraissent alors prévisibles. Découpez d'abord, puis "
    "n'échantillonnez que la partie d'apprentissage de chaque pli.",
    en="This score comes from a leak: the model is scored on a rebalanced set whose points, or "
    "their parents, it has seen. That is what happens when SMOTE comes before the split; even "
    "random labels then look predictable. Split first, then resample only the training part of "
    "each fold.",
)
def resampled_before_split(X: Floats, y: Ints) -> float:
    return _after_leak(X, y, seed=1)


@mistake(
    ID,
    fr="Vos scores sont ceux d'un pli de test rééquilibré lui aussi. Il doit garder les vraies "
    "proportions : des positifs ajoutés gonflent la précision.",
    en="Your scores are those of a test fold that was rebalanced too. It must keep the true "
    "proportions: added positives inflate the precision.",
)
def test_fold_resampled(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y, resample_test=True))


@mistake(
    ID,
    fr="Vos scores sont ceux d'un modèle évalué sur des lignes qu'il a apprises, où chacune est sa "
    "propre voisine. Entraînez-le sur quatre plis, et évaluez-le sur le cinquième.",
    en="Your scores are those of a model tested on rows that it has learnt, where each is its own "
    "neighbour. Train it on four folds, and score it on the fifth.",
)
def scored_on_training_rows(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y, score_training=True))


@mistake(
    ID,
    fr="Vos scores sont ceux d'un 3-NN sans SMOTE. Vérifiez que `fit` reçoit bien le pli "
    "d'apprentissage rééquilibré.",
    en="Your scores are those of a 3-NN without SMOTE. Check that `fit` is given the rebalanced "
    "training fold.",
)
def not_resampled(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y, resample=False))


@mistake(
    ID,
    fr="Vos scores sont ceux de variables non standardisées : la colonne de plus grande amplitude "
    "décide alors seule des voisins, pour SMOTE comme pour le 3-NN.",
    en="Your scores are those of features that were not standardised: the column of widest range "
    "then decides the neighbours alone, for SMOTE and for the 3-NN.",
)
def not_standardised(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y, scale=False))


@mistake(
    ID,
    fr="Vos scores sont ceux d'une autre mesure que la F-mesure de la classe 1 : l'accuracy, par "
    "exemple, que `score` et `cross_val_score` donnent par défaut, ou une moyenne sur les deux "
    'classes. Demandez `scoring="f1"`, ou `f1_score` sans option.',
    en="Your scores are those of another measure than class 1's F-measure: accuracy, say, which "
    "`score` and `cross_val_score` give by default, or an average over both classes. Ask for "
    '`scoring="f1"`, or `f1_score` with no option.',
)
def other_measure(X: Floats, y: Ints) -> float:
    return _other_measures(_counts(X, y), y)[0]


@mistake(
    ID,
    fr="Vous renvoyez les cinq scores. On attend leur moyenne.",
    en="You return the five scores. Their mean is wanted.",
    credit=NEAR_MISS,
)
def folds_not_averaged(X: Floats, y: Ints) -> list[float]:
    return [f1(fold) for fold in _counts(X, y).T]


@mistake(
    ID,
    fr="Vos plis ne gardent pas les proportions du jeu. Quand les lignes sont triées par classe, "
    "un seul emporte tous les positifs. `StratifiedKFold` stratifie, `KFold` non.",
    en="Your folds do not keep the set's proportions. When the rows are sorted by class, one of "
    "them takes all the positives. `StratifiedKFold` stratifies, and `KFold` does not.",
)
def folds_not_stratified(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y)) if y[: -len(y) // 5].any() else np.nan


@mistake(
    ID,
    fr="Le score d'un seul pli dépend beaucoup du tirage. Ni le meilleur ni le dernier ne suffit : "
    "faites la moyenne des cinq, une fois la boucle finie.",
    en="One fold's score owes much to the draw. Neither the best fold nor the last will do: "
    "average all five, once the loop has ended.",
)
def one_fold_only(X: Floats, y: Ints) -> float:
    return max(f1(fold) for fold in _counts(X, y).T)


@mistake(
    ID,
    fr="Vos scores sont ceux d'un vote de plus de trois voisins. `KNeighborsClassifier` en prend 5 "
    "par défaut ; ici, 5 est le k de SMOTE, et le classifieur en consulte 3.",
    en="Your scores are those of a vote among more than three neighbours. `KNeighborsClassifier` "
    "takes 5 by default; here 5 is SMOTE's k, and the classifier asks 3.",
    credit=NEAR_MISS,
)
def too_many_neighbours(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y, voters=5))


@mistake(
    ID,
    fr="Le score est en pourcentage, alors qu'on attend un nombre entre 0 et 1.",
    en="The score is in percent, where a number from 0 to 1 is wanted.",
    credit=NEAR_MISS,
)
def percent(X: Floats, y: Ints) -> float:
    return 100 * f1(_counts(X, y))


@mistake(
    ID,
    fr="Votre résultat est le même pour tous les jeux de données : il ne dépend pas des arguments "
    "`X` et `y`. Il vient peut-être de variables globales, ou d'une valeur jamais mise à jour.",
    en="Your result is the same for every data set: it does not depend on the arguments `X` and "
    "`y`. It may come from global variables, or from a value that is never updated.",
    inferred=True,
)
def constant_result(X: Floats, y: Ints) -> float:
    return 0.2
