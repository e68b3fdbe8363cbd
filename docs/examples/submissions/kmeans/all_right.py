"""A model-written sample: right answers, in plain Python where the solutions use numpy."""

import math
import random
from statistics import fmean

one_iteration = {"left": 1 / 2, "right": 8}


def assign(X, centres):
    return [min(range(len(centres)), key=lambda j: math.dist(x, centres[j])) for x in X]


def update_centres(X, labels, k):
    clusters = [[x for x, label in zip(X, labels) if label == j] for j in range(k)]
    return [[fmean(column) for column in zip(*cluster)] for cluster in clusters]


def kmeans_plus_plus(X, k, seed):
    random.seed(seed)
    points = X.tolist()
    centres = [random.choice(points)]
    for _ in range(k - 1):
        weights = [min(math.dist(x, c) for c in centres) ** 2 for x in points]
        centres += random.choices(points, weights)
    return centres


def inertia(X, centres):
    return sum(math.dist(x, centres[j]) ** 2 for x, j in zip(X, assign(X, centres)))


def silhouette(X, labels):
    scores = []
    for i, x in enumerate(X):
        to = {label: [] for label in labels}
        for j, other in enumerate(X):
            if j != i:
                to[labels[j]].append(math.dist(x, other))
        a = fmean(to.pop(labels[i]))
        b = min(map(fmean, to.values()))
        scores.append((b - a) / max(a, b))
    return fmean(scores)


choosing_k = ["b", "d"]

two_rings = """No, two centres can only cut the plane with a line. The silhouette likes round,
compact clusters, so it would give the true rings a low score."""
