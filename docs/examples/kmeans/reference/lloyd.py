"""Lloyd's algorithm: solutions and known mistakes."""

import numpy as np

from exercises.cases import Labels, Points
from grader.author import mistake, solution
from reference.geometry import distances


@solution("one_iteration")
def one_iteration() -> dict[str, float]:
    return {"left": (0 + 1) / 2, "right": (5 + 6 + 13) / 3}


@mistake("one_iteration", en="A centre is not a data point: leave it out of the new mean.")
def old_centre_counted() -> dict[str, float]:
    return {"left": (0 + 0 + 1) / 3, "right": (4 + 5 + 6 + 13) / 4}


@mistake("one_iteration", en="Those are the medians. k-means moves a centre to the mean.")
def medians() -> dict[str, float]:
    return {"left": 0.5, "right": 6}


@solution("assign")
def assign(X: Points, centres: Points) -> Labels:
    return distances(X, centres).argmin(axis=1)


@mistake("assign", en="Adding absolute differences gives the Manhattan distance: square them.")
def manhattan(X: Points, centres: Points) -> Labels:
    return np.abs(X[:, None] - centres).sum(axis=2).argmin(axis=1)


@mistake("assign", en="Square each difference before adding, or opposite signs cancel out.")
def squared_after_sum(X: Points, centres: Points) -> Labels:
    return ((X[:, None] - centres).sum(axis=2) ** 2).argmin(axis=1)


@mistake("assign", en="That is the nearest point to each centre: take `argmin` on the other axis.")
def wrong_axis(X: Points, centres: Points) -> Labels:
    return distances(X, centres).argmin(axis=0)


@solution("update_centres")
def update_centres(X: Points, labels: Labels, k: int) -> Points:
    return np.array([X[labels == j].mean(axis=0) for j in range(k)])


@mistake("update_centres", en="Without `axis=0`, `mean` also averages the coordinates together.")
def no_axis(X: Points, labels: Labels, k: int) -> Points:
    return np.array([X[labels == j].mean() for j in range(k)])


@mistake("update_centres", en="Divide by the size of the cluster, not by that of the data set.")
def divides_by_n(X: Points, labels: Labels, k: int) -> Points:
    return np.array([X[labels == j].sum(axis=0) / len(X) for j in range(k)])
