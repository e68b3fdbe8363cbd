"""A cross-validated F1."""

from typing import Any

import numpy as np

from grader.author import facts, mistake, solution
from reference.common.arrays import Floats, Ints
from reference.practice.baselines import scaled_like
from reference.practice.folds import confusion, f1, smote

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
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return float(cross_val_score(model, X, y, cv=folds, scoring="f1").mean())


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
    counts = np.hstack([confusion(rng, X, y) for _ in range(1 + 250 // y.sum())])
    noise = 0.4 / float(y.sum()) ** 0.5

    def slip(**setting: Any) -> float:
        return f1(confusion(rng, X, y, **setting))

    plain = np.hstack([confusion(rng, X, y, resample=False) for _ in range(3)])
    measures = [*_other_measures(counts, y), _other_measures(plain, y)[0]]
    mistakes = [
        ("resampled-before-split", _after_leak(X, y), 0.05),
        ("test-fold-resampled", slip(resample_test=True), 2.5 * noise),
        ("scored-on-training-rows", slip(score_training=True), 1.5 * noise),
        ("not-resampled", f1(plain), 1.5 * noise),
        ("not-standardised", slip(scale=False), 1.5 * noise),
        *(("other-measure", value, 0.04) for value in measures),
    ]
    return {"f1": f1(counts), "mistakes": mistakes}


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
)
def folds_not_averaged(X: Floats, y: Ints) -> list[float]:
    return [f1(fold) for fold in _counts(X, y).T]


@mistake(
    ID,
    fr="Votre score est indéfini dès que les lignes sont triées par classe : un pli emporte alors "
    "tous les positifs. `StratifiedKFold` garde à chacun les proportions du jeu, `KFold` non.",
    en="Your score is undefined once the rows are sorted by class: one fold then takes all the "
    "positives. `StratifiedKFold` gives each the set's own proportions, and `KFold` does not.",
)
def folds_not_stratified(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y)) if y[: -len(y) // 5].any() else np.nan


@mistake(
    ID,
    fr="Sur le témoin à une valeur aberrante, un pli réussit bien mieux que les quatre autres, et "
    "votre résultat est le sien. Ni le meilleur pli ni le dernier ne suffit : faites la moyenne "
    "des cinq.",
    en="On the control with one outlier, one fold does far better than the other four, and your "
    "result is that fold's. Neither the best fold nor the last will do: average all five.",
)
def one_fold_only(X: Floats, y: Ints) -> float:
    return max(f1(fold) for fold in _counts(X, y).T)


@mistake(
    ID,
    fr="Vos scores sont ceux d'un vote de plus de trois voisins. `KNeighborsClassifier` en prend 5 "
    "par défaut ; ici, 5 est le k de SMOTE, et le classifieur en consulte 3.",
    en="Your scores are those of a vote among more than three neighbours. `KNeighborsClassifier` "
    "takes 5 by default; here 5 is SMOTE's k, and the classifier asks 3.",
)
def too_many_neighbours(X: Floats, y: Ints) -> float:
    return f1(_counts(X, y, voters=5))


@mistake(
    ID,
    fr="Le score est en pourcentage, alors qu'on attend un nombre entre 0 et 1.",
    en="The score is in percent, where a number from 0 to 1 is wanted.",
)
def percent(X: Floats, y: Ints) -> float:
    return 100 * f1(_counts(X, y))


@mistake(
    ID,
    fr="Votre résultat est le même pour tous les jeux de données. Calculez-le à partir des "
    "arguments `X` et `y`, et non de variables globales.",
    en="Your result is the same for every data set. Compute it from the arguments `X` and `y`, "
    "not from global variables.",
)
def constant_result(X: Floats, y: Ints) -> float:
    return 0.2
