"""A measure, an estimator and a fitted model."""

import pandas as pd
from sklearn.base import clone

from exercises.flats import SIZES, tidy
from grader.author import Close, Function, Text, Value


def error_or_refusal(rmse, y_true, y_pred):
    try:
        return rmse(y_true, y_pred)
    except ValueError:
        return "ValueError"


RMSE = Function(
    "rmse(y_true, y_pred)",
    title=Text(en="Root mean squared error"),
    statement=Text(
        en=r"Return $\sqrt{\frac{1}{n} \sum_i (y_i - \hat y_i)^2}$ for two numpy arrays, without "
        "scikit-learn. Raise `ValueError` if their lengths differ."
    ),
    points=2,
    cases=lambda rng: [(rng.random(4).round(2), rng.random(n).round(2)) for n in (4, 4, 3, 1)],
    drive=error_or_refusal,
    forbidden=["sklearn"],
)


def fit_then_predict(TownMean, train, test):
    return clone(TownMean()).fit(train.drop(columns="rent"), train["rent"]).predict(test)


def with_a_new_town(rng):
    test = tidy(rng, 4).drop(columns="rent").replace("Nantes", "Brest")
    return [(tidy(rng, count), test) for count in SIZES]


TOWN_MEAN = Function(
    "TownMean",
    title=Text(en="An estimator"),
    statement=Text(
        en="Write a scikit-learn regressor that predicts the mean training rent of a flat's town. "
        "For a town that it has not seen, it predicts the mean of all the training rents. `X` is "
        "a DataFrame with a column `town`, and `y` a Series."
    ),
    points=4,
    cases=with_a_new_town,
    drive=fit_then_predict,
    starter="""\
class TownMean(RegressorMixin, BaseEstimator):
    def fit(self, X, y):
        raise NotImplementedError

    def predict(self, X):
        raise NotImplementedError""",
)

PROBES = pd.DataFrame({"rooms": [1, 2, 4], "area": [20.0, 70.0, 80.0]})

MODEL = Value(
    "model",
    title=Text(en="A linear model"),
    statement=Text(
        en="Set `model` to a `LinearRegression` that predicts `rent` from the columns `rooms` and "
        "`area`, fitted on the rows of `rents` that have no missing value."
    ),
    points=3,
    drive=lambda model: model.predict(PROBES[list(getattr(model, "feature_names_in_", PROBES))]),
    judge=Close(within=0.01),
)
