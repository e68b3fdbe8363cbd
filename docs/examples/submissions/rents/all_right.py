import math

import matplotlib.pyplot as plt
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.linear_model import LinearRegression

rents = pd.read_csv("data/rents.csv")
missing = {column: len(rents) - rents[column].count() for column in rents}


def clean(flats):
    flats.dropna(subset=["rent"], inplace=True)
    flats["area"] = flats["area"].fillna(flats["area"].median())
    flats["town"] = pd.Categorical([town.strip().title() for town in flats["town"]])
    return flats.sort_values("rent")


def by_town(flats):
    means = flats.groupby("town", sort=False)["rent"].mean()
    return pd.DataFrame({"mean_rent": means, "flats": flats["town"].value_counts()})


def bargains(flats, n):
    ranked = flats.assign(ratio=flats.rent / flats.area).sort_values("ratio", ignore_index=True)
    return ranked[["rent", "area", "town"]].head(n)


def rmse(y_true, y_pred):
    # No sklearn here.
    squares = [(true - predicted) ** 2 for true, predicted in zip(y_true, y_pred, strict=True)]
    return math.sqrt(sum(squares) / len(squares))


class TownMean(BaseEstimator, RegressorMixin):
    def fit(self, X, y):
        self.by_town_ = {town: y[X["town"] == town].mean() for town in set(X["town"])}
        self.default_ = y.mean()
        return self

    def predict(self, X):
        return [self.by_town_.get(town, self.default_) for town in X["town"]]


complete = rents.dropna()
model = LinearRegression()
model.fit(complete[["area", "rooms"]], complete[["rent"]])


def plot_rents(flats):
    figure, ax = plt.subplots()
    for town, group in flats.groupby("town"):
        ax.plot(group["area"], group["rent"], "o", label=town)
    ax.set(xlabel="m²", ylabel="euros")
    ax.legend()
    plt.show()
