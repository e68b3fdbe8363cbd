import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LinearRegression

from grader.author import mistake, solution


@solution("rmse")
def rmse(y_true, y_pred):
    if len(y_true) != len(y_pred):
        raise ValueError("y_true and y_pred differ in length")
    return np.sqrt(np.mean((y_true - y_pred) ** 2))


@mistake("rmse", en="This is the mean squared error: take its square root.")
def no_root(y_true, y_pred):
    return rmse(y_true, y_pred) ** 2


@mistake("rmse", en="numpy stretches an array of one value to any length: compare the lengths.")
def lengths_unchecked(y_true, y_pred):
    return np.sqrt(np.mean((y_true - y_pred) ** 2))


@solution("TownMean")
class TownMean(RegressorMixin, BaseEstimator):
    def fit(self, X, y):
        self.means_ = y.groupby(X["town"]).mean()
        self.overall_ = y.mean()
        return self

    def predict(self, X):
        return X["town"].map(self.means_).fillna(self.overall_).to_numpy()


@mistake("TownMean", en="A town that `fit` never saw gets NaN: fall back on the overall mean.")
class NoFallback(TownMean):
    def predict(self, X):
        return X["town"].map(self.means_)


def fitted(rents):
    return LinearRegression().fit(rents[["rooms", "area"]], rents["rent"])


@solution("model")
def model():
    return fitted(pd.read_csv("data/rents.csv").dropna())


@mistake("model", en="A missing value is not a zero: drop its row.")
def missing_as_zero():
    return fitted(pd.read_csv("data/rents.csv").fillna(0))
