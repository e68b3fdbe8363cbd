import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error

rents = pd.read_csv("data/rents.csv")
missing = rents.isna().mean()


def clean(flats):
    flats = flats.dropna(subset="rent")
    area = flats["area"].fillna(flats["area"].median())
    return flats.assign(area=area, town=flats["town"].str.title())


def by_town(flats):
    return flats.groupby("town")["rent"].agg(["size", "mean"])


def bargains(flats, n):
    ratio = flats["rent"] / flats["area"]
    return flats.loc[ratio.rank() <= n, ["town", "area", "rent"]]


def rmse(y_true, y_pred):
    return mean_squared_error(y_true, y_pred) ** 0.5


class TownMean(RegressorMixin, BaseEstimator):
    def fit(self, X, y):
        self.means_ = y.groupby(X["town"]).mean()
        return self

    def predict(self, X):
        return X["town"].map(self.means_)


filled = rents.fillna(0)
model = LinearRegression().fit(filled[["rooms", "area"]], filled["rent"])


def plot_rents(flats):
    flats.plot.scatter("rent", "area")
