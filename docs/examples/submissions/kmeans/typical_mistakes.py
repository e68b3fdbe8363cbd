"""A model-written sample: one usual mistake in each exercise."""

import numpy as np

one_iteration = {"left": 0.33, "right": 7}


def assign(X, centres):
    return [np.argmin([np.sqrt((x - c) ** 2).sum() for c in centres]) for x in X]


def update_centres(X, labels, k):
    return [np.mean(X[labels == j]) for j in range(k)]


def kmeans_plus_plus(X, k, seed):
    np.random.seed(seed)
    centres = [X[np.random.randint(len(X))]]
    for _ in range(1, k):
        d = np.min([np.linalg.norm(X - c, axis=1) for c in centres], axis=0)
        centres.append(X[np.random.choice(len(X), p=d / d.sum())])
    return np.array(centres)


def inertia(X, centres):
    return sum(min(np.linalg.norm(x - c) for c in centres) for x in X)


def silhouette(X, labels):
    total = 0
    for x, own in zip(X, labels):
        d = np.linalg.norm(X - x, axis=1)
        a = d[labels == own].mean()
        b = min(d[labels == j].mean() for j in np.unique(labels) if j != own)
        total += (b - a) / max(a, b)
    return total / len(X)


choosing_k = "a, b, d"

two_rings = "No, because the border between two clusters is straight."
