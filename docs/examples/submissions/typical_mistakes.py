"""TD Imbalanced Learning: a sample submission, model-written to look like a student's.

Some answers are right, some hold a typical mistake, and some were not attempted.
"""

import numpy as np
import pandas as pd
from imblearn.over_sampling import SMOTE, BorderlineSMOTE
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

yeast = pd.read_csv("C:/Users/me/Desktop/TD3/yeast3.csv")


# 1.1 Context

imbalance_causes = "a, c"
imbalance_causes_text = """The SVM pays the same for every error, so it pushes the boundary
into the minority. For the 1-NN, most of the nearby points are negative."""


def harmless_imbalance():
    rng = np.random.default_rng(0)
    X = np.vstack([rng.normal(0, 1, (380, 2)), rng.normal(6, 1, (20, 2))])
    return X, np.array([0] * 380 + [1] * 20)


# 1.2 Measures


def confusion_counts(y_true, y_pred):
    tp = np.sum((y_true == 1) & (y_pred == 1))
    fn = np.sum((y_true == 1) & (y_pred == 0))
    fp = np.sum((y_true == 0) & (y_pred == 1))
    tn = np.sum((y_true == 0) & (y_pred == 0))
    return tp, fn, fp, tn


def balanced_accuracy(tp, fn, fp, tn):
    recall = tp / (tp + fn)
    specificity = tn / (tn + fp)
    return (recall + specificity) / 2


ba_all_negative = 0.65


def f_measure(tp, fn, fp, beta):
    return (1 + beta) * tp / ((1 + beta) * tp + beta * fn + fp)


beta_role = "a"
beta_role_text = """With a large beta the recall counts more than the precision, so I would take
beta = 2 for a disease, where missing a case is the worst error."""

h1_scores = {"accuracy": 0.993, "balanced_accuracy": 0.65, "f_measure": 0.46}
h2_scores = {"accuracy": 0.996, "balanced_accuracy": 0.9, "f_measure": 0.82}
best_hypothesis = "h2"
best_hypothesis_text = "The accuracies are almost equal, but h2 finds far more of the positives."


def precision_at_k(y_true, scores, k):
    best = np.argsort(scores)[::-1][:k]
    return y_true[best].mean()


def recall_at_k(y_true, scores, k):
    best = np.argsort(scores)[::-1][:k]
    print(y_true[best].sum() / y_true.sum())


def roc_auc(y_true, scores):
    positives, negatives = scores[y_true == 1], scores[y_true == 0]
    pairs = [p > n for p in positives for n in negatives]
    return np.mean(pairs)


def average_precision(y_true, scores):
    ranked = y_true[np.argsort(-scores)]
    precisions = np.cumsum(ranked) / np.arange(1, len(ranked) + 1)
    return precisions[ranked == 1].mean()


# 2.1 Under-sampling


def neighbours(X, i, k):
    distances = np.linalg.norm(X - X[i], axis=1)
    return np.argsort(distances)[1 : k + 1]


def random_under_sample(X, y, ratio, seed):
    rng = np.random.default_rng(seed)
    minority, majority = np.where(y == 1)[0], np.where(y == 0)[0]
    drawn = rng.choice(majority, round(len(minority) / ratio), replace=False)
    keep = np.concatenate([minority, drawn])
    return X[keep], y[keep]


def condensed_nn(X, y, seed):
    order = np.random.default_rng(seed).permutation(np.where(y == 0)[0])
    store = list(np.where(y == 1)[0]) + [order[0]]
    for i in order[1:]:
        nearest = store[np.argmin(np.linalg.norm(X[store] - X[i], axis=1))]
        if y[nearest] != y[i]:
            store.append(i)
    return X[store], y[store]


def tomek_links(X, y):
    keep = np.ones(len(X), dtype=bool)
    for i in range(len(X)):
        j = neighbours(X, i, 1)[0]
        if y[i] == 0 and y[j] == 1:
            keep[i] = False
    return X[keep], y[keep]


def edited_nn(X, y, k):
    keep = [y[i] == 1 or y[neighbours(X, i, k)].sum() < k / 2 for i in range(len(X))]
    return X[keep], y[keep]


def one_sided_selection(X, y, seed):
    raise NotImplementedError


# 2.2 Over-sampling


def random_over_sample(X, y, ratio, seed):
    rng = np.random.default_rng(seed)
    minority = np.where(y == 1)[0]
    n_new = ratio * np.sum(y == 0) - len(minority)
    copies = rng.choice(minority, n_new)
    return np.vstack([X, X[copies]]), np.concatenate([y, y[copies]])


def smote(X, y, ratio, k, seed):
    rng = np.random.default_rng(seed)
    X_min = X[y == 1]
    n_new = round(ratio * np.sum(y == 0)) - len(X_min)
    new = []
    for _ in range(n_new):
        i = rng.integers(len(X_min))
        j = rng.choice(neighbours(X_min, i, k))
        new.append(X_min[i] + rng.random() * (X_min[i] - X_min[j]))
    return np.vstack([X, new]), np.concatenate([y, np.ones(n_new)])


def borderline_smote(X, y, ratio, k, m, seed):
    sampler = BorderlineSMOTE(
        sampling_strategy=ratio, k_neighbors=k, m_neighbors=m, random_state=seed
    )
    return sampler.fit_resample(X, y)


def safe_level_smote(X, y, k, seed):
    rng = np.random.default_rng(seed)
    X_min = X[y == 1]
    new = []
    for i, row in enumerate(np.where(y == 1)[0]):
        safe = y[neighbours(X, row, k)].sum()
        for _ in range(k - safe):
            j = rng.choice(neighbours(X_min, i, k))
            new.append(X_min[i] + rng.random(X.shape[1]) * (X_min[j] - X_min[i]))
    return np.vstack([X, *new]), np.concatenate([y, np.ones(len(new))])


ratio_balanced = 1
ratio_20_80 = 0.2


def sampling_ratio(minority_share):
    return minority_share / (1 - minority_share)


# 2.3 Practice


def cross_validated_f1(X, y):
    X, y = SMOTE(random_state=0).fit_resample(StandardScaler().fit_transform(X), y)
    return cross_val_score(KNeighborsClassifier(3), X, y, cv=5, scoring="f1").mean()


# 3 Weighting errors


def total_cost(y_true, y_pred, c_fn, c_fp):
    tp, fn, fp, tn = confusion_counts(y_true, y_pred)
    return c_fn * fn + c_fp * fp


weights_10_90 = {1: 0.9, 0: 0.1}


def balanced_class_weight(y):
    return {1: 1 / np.sum(y == 1), 0: 1 / np.sum(y == 0)}


def cost_sensitive_decision(proba, c_fn, c_fp):
    return (proba * c_fn > (1 - proba) * c_fp).astype(int)


# 4 To finish


def final_model(X_train, y_train, X_test):
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight={0: 1, 1: 3}))
    return model.fit(X_train, y_train).predict(X_test)


final_model_text = "I gave the positives three times more weight: it needs no new data."
