"""What the practicals learn by watching a student's classifiers, in the real worker."""

import numpy as np
import pytest
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import RandomUnderSampler
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MinMaxScaler, PowerTransformer, StandardScaler

from exercises.practice.generated import generated_splits
from exercises.practice.models import observed_models
from exercises.practice.observing import observing_models
from exercises.practice.tracing import trace

X, Y, X_TEST = next(generated_splits(np.random.default_rng(0)))

SCALING_SLIPS = """
import numpy as np
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.under_sampling import RandomUnderSampler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

def final_model(X_train, y_train, X_test):
    model = LogisticRegression(class_weight="balanced")
    return model.fit(StandardScaler().fit_transform(X_train), y_train).predict(X_test)

def cross_validated_f1(X, y):
    scores, scaler = [], StandardScaler()
    for a, b in StratifiedKFold(5).split(X, y):
        model = KNeighborsClassifier(3).fit(*SMOTE().fit_resample(scaler.fit_transform(X[a]), y[a]))
        scores.append(f1_score(y[b], model.predict(scaler.fit_transform(X[b]))))
    return np.mean(scores)

def compare_sampling(X_train, y_train, X_test):
    scaler = StandardScaler().fit(np.vstack([X_train, X_test]))
    train = scaler.transform(X_train), y_train
    under, over = (s().fit_resample(*train) for s in (RandomUnderSampler, RandomOverSampler))
    sets = {"standard": train, "under": under, "over": over, "both": over}
    test = scaler.transform(X_test)
    return {key: LogisticRegression().fit(*rows).predict(test) for key, rows in sets.items()}
"""


def test_slips_of_scaling_are_named_and_an_early_scaler_passes_with_a_note(check):
    checked = check(SCALING_SLIPS)
    final, validated = checked["final_model"], checked["cross_validated_f1"]
    assert (final["score"], final["mistake"]) == (0, "test-not-standardised")
    assert (validated["score"], validated["mistake"]) == (0, "scaler-refitted")
    assert checked["compare_sampling"]["status"] == "passed"
    assert "You standardise by all the rows" in checked.html


def observed(train, test, y=Y):
    with observing_models(X, Y, X_TEST) as notes:
        LogisticRegression().fit(train, y).predict_proba(test)
    (model,) = observed_models(notes, np.vstack([X, X_TEST]))
    return model


@pytest.mark.parametrize("kind", [StandardScaler, MinMaxScaler, PowerTransformer])
def test_each_misuse_of_a_scaler_is_told_from_its_right_use(kind):
    scaler = kind().fit(X)
    train, test = scaler.transform(X), scaler.transform(X_TEST)
    assert observed(train, test).scaling_fault is None
    assert not observed(train, test).is_scaled_before_split
    assert observed(train, X_TEST).scaling_fault == "test-not-standardised"
    assert observed(X, test).scaling_fault == "train-not-standardised"
    assert observed(train, kind().fit_transform(X_TEST)).scaling_fault == "scaler-refitted"


@pytest.mark.parametrize("sampler", [SMOTE, RandomUnderSampler])
@pytest.mark.parametrize("seed", range(5))
def test_rows_are_found_again_after_resampling_and_any_change_of_units(sampler, seed):
    rng = np.random.default_rng(seed)
    scale, shift = rng.uniform(0.01, 100, (2, X.shape[1]))
    rows, _ = sampler(random_state=seed).fit_resample(X, Y)
    traced = trace((rows * scale + shift).astype("float32").astype(float), X)
    is_original = np.isin(rows[:, 0], X[:, 0])
    assert np.array_equal(X[traced.rows[is_original]], rows[is_original])
    assert traced.has_units(scale, shift, X)


def test_the_libraries_are_left_as_they_were_found():
    before = LogisticRegression.fit, LogisticRegression.predict
    with pytest.raises(ValueError, match="inconsistent"):
        observed(X, X_TEST, Y[1:])
    assert (LogisticRegression.fit, LogisticRegression.predict) == before


def test_notes_that_a_student_spoilt_are_passed_over():
    note = {"kind": "", "settings": {}, "is_weighted": 0, "y": Y, "test": X, "labels": []}
    spoilt = [None, "text", {}, *(note | {"train": t} for t in ("a", X[0], X[:0], [[1], [1, 2]]))]
    assert not list(observed_models(spoilt, X))
    for train in (X * np.nan, X * 0, X[:, :1]):
        (model,) = observed_models([note | {"train": train}], X)
        assert model.learnt is None
