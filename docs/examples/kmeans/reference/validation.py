"""Judging a clustering: solutions, known mistakes and the rubric."""

import numpy as np

from exercises.cases import Labels, Points
from grader.author import Rubric, Text, mistake, solution
from reference.geometry import distances


@solution("inertia")
def inertia(X: Points, centres: Points) -> float:
    return np.sum(distances(X, centres).min(axis=1) ** 2)


@mistake("inertia", en="You add up the distances: square them first.")
def not_squared(X: Points, centres: Points) -> float:
    return np.sum(distances(X, centres).min(axis=1))


@mistake("inertia", en="Inertia is a sum: do not divide by the number of points.")
def averaged(X: Points, centres: Points) -> float:
    return inertia(X, centres) / len(X)


@mistake("inertia", en="Each point counts its nearest centre alone, not all of them.")
def all_centres(X: Points, centres: Points) -> float:
    return np.sum(distances(X, centres) ** 2)


def within(D: Points, labels: Labels) -> Points:
    same = labels[:, None] == labels
    return (D * same).sum(axis=1) / (same.sum(axis=1) - 1)


def between(D: Points, labels: Labels) -> Points:
    means = [np.where(labels == j, np.inf, D[:, labels == j].mean(axis=1)) for j in set(labels)]
    return np.min(means, axis=0)


def mean_score(a: Points, b: Points) -> float:
    return np.mean((b - a) / np.maximum(a, b))


@solution("silhouette")
def silhouette(X: Points, labels: Labels) -> float:
    D = distances(X, X)
    return mean_score(within(D, labels), between(D, labels))


@mistake("silhouette", en="`a` counts the point's zero distance to itself: divide by size − 1.")
def counts_itself(X: Points, labels: Labels) -> float:
    D = distances(X, X)
    return mean_score(D.mean(axis=1, where=labels[:, None] == labels), between(D, labels))


@mistake("silhouette", en="`b` is the mean distance to the nearest other cluster, not to them all.")
def all_other_clusters(X: Points, labels: Labels) -> float:
    D = distances(X, X)
    return mean_score(within(D, labels), D.mean(axis=1, where=labels[:, None] != labels))


@mistake("silhouette", en="Unlike inertia, the silhouette uses plain distances, not squares.")
def squared_distances(X: Points, labels: Labels) -> float:
    D = distances(X, X) ** 2
    return mean_score(within(D, labels), between(D, labels))


@solution("choosing_k")
def choosing_k() -> str:
    return "bd"


@mistake("choosing_k", en="Inertia keeps falling as k grows, down to 0 with a centre per point.")
def lowest_inertia() -> str:
    return "a"


@mistake("choosing_k", en="More centres lie closer to new points too: it usually keeps falling.")
def held_out_inertia() -> str:
    return "c"


TWO_RINGS_RUBRIC = Rubric(
    "two_rings",
    criteria=[
        Text(en="Says no, because two centres split the plane along a straight line."),
        Text(en="Says that the silhouette favours compact clusters, so it underrates the rings."),
    ],
    model=Text(
        en="No: the border between two centres is a straight line, which cuts through the rings. "
        "The silhouette would mislead too. A point of the outer ring is on average farther from "
        "its own ring than from the inner one, so the right clustering scores poorly."
    ),
)
