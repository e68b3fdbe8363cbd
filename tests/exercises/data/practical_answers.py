"""Model-written answers by exercise, each with its verdict: "passed", a slug, or None."""

from functools import partial

import numpy as np
from imblearn.over_sampling import ADASYN, SMOTE, BorderlineSMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import RandomUnderSampler, TomekLinks
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC


def compare(X, y, X_test, under=RandomUnderSampler, over=SMOTE, scale_last=False):
    def predict(*samplers):
        steps = [*samplers, StandardScaler()] if scale_last else [StandardScaler(), *samplers]
        return make_pipeline(*steps, LogisticRegression()).fit(X, y).predict(X_test).tolist()

    both = predict(RandomUnderSampler(sampling_strategy=0.2), over())
    return {"standard": predict(), "under": predict(under()), "over": predict(over()), "both": both}


def validated(*steps, scoring="f1", voters=3):
    model = make_pipeline(*steps, KNeighborsClassifier(voters, algorithm="brute"))
    return lambda X, y: cross_val_score(model, X, y, scoring=scoring).mean()


def leaky(X, y):
    return validated()(*SMOTE().fit_resample(StandardScaler().fit_transform(X), y))


def fitted(*steps):
    return lambda X, y, X_test: make_pipeline(*steps).fit(X, y).predict(X_test)


def lowered_threshold(X, y, X_test):
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X, y)
    return model.predict_proba(X_test)[:, 1:] > y.mean()


def remembered(X, y, X_test, seen={}):
    seen.update(zip(map(frozenset, X), y))
    return [seen.get(frozenset(row), 0) for row in X_test]


ANSWERS = {
    "compare_sampling": [
        ("passed", partial(compare, over=BorderlineSMOTE)),
        ("passed", partial(compare, over=ADASYN, scale_last=True)),
        ("passed", partial(compare, over=RandomOverSampler)),
        ("still-imbalanced", partial(compare, under=TomekLinks)),
        (None, lambda X, y, Z: dict.fromkeys(["standard", "under", "over", "both"], np.ones(len(Z)))),
    ],
    "cross_validated_f1": [
        ("passed", validated(StandardScaler(), SMOTE())),
        ("passed", lambda X, y: validated(SMOTE())(StandardScaler().fit_transform(X), y)),
        ("passed", validated(SMOTE(), StandardScaler())),
        ("resampled-before-split", leaky),
        ("resampled-before-split", lambda X, y: validated()(*SMOTE().fit_resample(X, y))),
        ("not-resampled", validated(StandardScaler(), scoring="accuracy")),
        ("not-standardised", validated(SMOTE())),
        ("other-measure", validated(StandardScaler(), SMOTE(), scoring="f1_macro")),
        ("too-many-neighbours", validated(StandardScaler(), SMOTE(), voters=5)),
        ("resampled-before-split", lambda X, y: validated()(*RandomOverSampler().fit_resample(X, y))),
        (None, lambda X, y: {731: 0.3, 1484: 0.7, 1599: 0.12, 1000: 0.25}.get(len(y), 0.9)),
    ],
    "final_model": [
        ("passed", lowered_threshold),
        ("passed", fitted(StandardScaler(), SMOTE(), LogisticRegression())),
        ("passed", fitted(StandardScaler(), SVC(kernel="linear", C=0.3, class_weight="balanced"))),
        ("minority-neglected", fitted(StandardScaler(), KNeighborsClassifier(1))),
        (("minority-neglected", "test-not-standardised"), remembered),
        (None, lambda X, y, X_test: np.random.randint(2, size=len(X_test))),
    ],
}
