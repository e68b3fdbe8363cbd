"""Model-written answers by exercise, each with its verdict: "passed", a slug, or None."""

import math
import random
from collections import Counter

import numpy as np
import pandas as pd
from imblearn.under_sampling import (
    CondensedNearestNeighbour,
    EditedNearestNeighbours,
    OneSidedSelection,
    RandomUnderSampler,
    TomekLinks,
)
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier


def ranked(X, metric="euclidean"):
    return cdist(X, X, metric).argsort(axis=1)[:, 1:]


def tomek(X, y, metric="euclidean", rows=slice(None)):
    nearest = ranked(X, metric)[:, 0]
    links = [i for i in range(len(y))[rows] if y[i] == 0 and y[nearest[i]] and nearest[nearest[i]] == i]
    return np.delete(X, links, axis=0), np.delete(y, links)


def tomek_with_lists(X, y):
    rows = range(len(X))
    nearest = [min((j for j in rows if j != i), key=lambda j: math.dist(X[i], X[j])) for i in rows]
    kept = [i for i in rows if y[i] or not y[nearest[i]] or nearest[nearest[i]] != i]
    return [[list(X[i]) for i in kept], [bool(y[i]) for i in kept]]


def tomek_in_float32(X, y):
    X = X.astype("float32")
    squares = (X**2).sum(1)[:, None] + (X**2).sum(1) - 2 * X @ X.T
    np.fill_diagonal(squares, np.inf)
    nearest = squares.argmin(1)
    kept = (y == 1) | (y[nearest] == 0) | (nearest[nearest] != np.arange(len(y)))
    return pd.DataFrame(X[kept]), pd.DataFrame(y[kept].astype(float))


def edited(X, y, k, metric="euclidean", rows=slice(None)):
    near = ranked(X, metric)[:, :k]
    out = [i for i in range(len(y))[rows] if y[i] == 0 and Counter(y[near[i]]).most_common(1)[0][0]]
    return np.delete(X, out, axis=0), np.delete(y, out)


def edited_in_place(X, y, k):
    i = 0
    while i < len(y):
        if y[i] == 0 and y[KDTree(X).query(X[i], k + 1)[1][1:]].mean() > 0.5:
            X, y = np.delete(X, i, axis=0), np.delete(y, i)
        else:
            i += 1
    return X, y


def edited_by_classifier(X, y, k, itself=False, **options):
    kept = (y == 1) | (KNeighborsClassifier(k, **options).fit(X, y).predict(X if itself else None) == 0)
    return X[kept], y[kept]


def drawn(choose):
    def sampler(X, y, ratio, seed):
        majority = np.flatnonzero(y == 0)
        chosen = choose(np.random.default_rng(seed), majority, int(y.sum() / ratio), X)
        kept = np.r_[np.flatnonzero(y), chosen].astype(int)
        return X[kept], y[kept]

    return sampler


def drawn_by_pandas(X, y, ratio, seed):
    table = pd.DataFrame(X).assign(label=y)
    few = table[table.label == 1]
    many = table[table.label == 0].sample(math.ceil(len(few) / ratio), random_state=seed)
    both = pd.concat([few, many]).sample(frac=1)
    return both.drop(columns="label"), both.label


def leaning(weights):
    def choose(rng, rows, n, X):
        p = weights(X[rows])
        return rng.choice(rows, n, replace=False, p=p / p.sum())

    return drawn(choose)


def condense(X, y, seed, first=1, metric="euclidean", visit=lambda rows: rows, grow=True):
    rows = np.flatnonzero(y == 0).tolist()
    random.Random(seed).shuffle(rows)
    store = np.flatnonzero(y).tolist() + rows[:first]
    judges = store if grow else list(store)
    for i in visit(rows[first:]):
        if y[judges[cdist(X[[i]], X[judges], metric).argmin()]] != y[i]:
            store.append(i)
    return X[store], y[store]


def condense_from_row(X, y, start):
    store = set(np.flatnonzero(y)) | {start}
    for i in [*range(len(y))] * 2:
        if y[min(store, key=lambda j: math.dist(X[i], X[j]))] != y[i]:
            store.add(i)
    return X[sorted(store)], y[sorted(store)]


def library_cnn(X, y, seed, **options):
    return CondensedNearestNeighbour(random_state=seed, **options).fit_resample(X, y)


def majority_first(X, y):
    return X[y.argsort()], np.sort(y)


def one_way(X, y):
    kept = (y == 1) | (y[ranked(X)[:, 0]] == 0)
    return X[kept], y[kept]


def either_way(X, y):
    nearest = ranked(X)[:, 0]
    ends = np.flatnonzero(y != y[nearest])
    kept = (y == 1) | ~np.isin(np.arange(len(y)), [*ends, *nearest[ends]])
    return X[kept], y[kept]


def needs_a_link(X, y):
    rows, labels = tomek(X, y)
    if len(labels) == len(y):
        raise IndexError("no link")
    return rows, labels


ANSWERS = {
    "tomek_links": [
        ("passed", tomek),
        ("passed", tomek_with_lists),
        ("passed", tomek_in_float32),
        ("passed", lambda X, y: tomek(X[::-1], y[::-1], "sqeuclidean")),
        ("both-ends-dropped", TomekLinks(sampling_strategy="all").fit_resample),
        ("minority-end-dropped", TomekLinks(sampling_strategy=[1]).fit_resample),
        ("not-mutual", one_way),
        ("not-mutual", either_way),
        ("edge-case", needs_a_link),
        ("nothing-removed", lambda X, y: (X, y)),
        ("manhattan-distance", lambda X, y: tomek(X, y, "cityblock")),
        ("columns-rescaled", lambda X, y: tomek(X, y, "seuclidean")),
        (None, lambda X, y: tomek(X, y, "chebyshev")),
        (None, lambda X, y: tomek(X, y, "cosine")),
        (None, lambda X, y: tomek(X, y, rows=slice(1, None))),
        (None, lambda X, y: tomek(X, y, rows=slice(-1))),
    ],
    "edited_nn": [
        ("passed", edited),
        ("passed", edited_in_place),
        ("passed", edited_by_classifier),
        ("own-neighbour", lambda X, y, k: edited_by_classifier(X, y, k, itself=True)),
        ("k-ignored", lambda X, y, k: EditedNearestNeighbours().fit_resample(X, y)),
        ("minority-dropped", lambda X, y, k: EditedNearestNeighbours(sampling_strategy="all", n_neighbors=k).fit_resample(X, y)),
        ("one-neighbour-too-many", lambda X, y, k: EditedNearestNeighbours(n_neighbors=k + 1).fit_resample(X, y)),
        (None, lambda X, y, k: edited_by_classifier(X, y, k, weights="distance")),
        (None, lambda X, y, k: edited(X, y, k, "chebyshev")),
        ("k-capped", lambda X, y, k: edited(X, y, min(k, 5))),
        (None, lambda X, y, k: edited(X, y, k, rows=slice(1, None))),
        (None, lambda X, y, k: edited(X, y, k, rows=slice(-1))),
    ],
    "random_under_sample": [
        ("passed", drawn_by_pandas),
        ("passed", drawn(lambda rng, rows, n, X: random.sample(list(rows), n))),
        ("passed", drawn(lambda rng, rows, n, X: np.random.RandomState(42).permutation(rows)[:n])),
        ("passed", drawn(lambda rng, rows, n, X: np.setdiff1d(rows, random.Random(31).sample(list(rows), len(rows) - n)))),
        ("passed", drawn(lambda rng, rows, n, X: rows[rng.random(len(rows)).argsort()[-n:]])),
        ("ratio-ignored", lambda X, y, ratio, seed: RandomUnderSampler().fit_resample(X, y)),
        ("rows-repeated", lambda X, y, ratio, seed: RandomUnderSampler(sampling_strategy=ratio, replacement=True).fit_resample(X, y)),
        ("depends-on-row-order", drawn(lambda rng, rows, n, X: rows[-n:])),
        ("depends-on-row-order", drawn(lambda rng, rows, n, X: np.roll(rows, rng.integers(len(rows)))[:n])),
        ("depends-on-row-order", drawn(lambda rng, rows, n, X: rng.permutation(rows[: 2 * n])[:n])),
        ("depends-on-row-order", drawn(lambda rng, rows, n, X: [rng.choice(part) for part in np.array_split(rows, n)])),
        ("depends-on-row-order", leaning(lambda X: np.linspace(1, 4, len(X)))),
        ("depends-on-features", leaning(lambda X: 1 + (X[:, 1] > 0))),
        ("depends-on-features", leaning(lambda X: np.linalg.norm(X, axis=1))),
        ("row-out-of-the-draw", drawn(lambda rng, rows, n, X: rng.permutation(rows[1:])[:n])),
        ("row-out-of-the-draw", drawn(lambda rng, rows, n, X: np.setdiff1d(rows, rng.permutation(rows[:-1])[: len(rows) - n]))),
        ("wrong-count", drawn(lambda rng, rows, n, X: rng.permutation(rows)[: n - 2])),
    ],
    "condensed_nn": [
        ("passed", condense),
        ("passed", lambda X, y, seed: condense(X, y, seed, first=0, visit=sorted)),
        ("passed", lambda X, y, seed: condense_from_row(X, y, y.argmin())),
        ("passed", lambda X, y, seed: library_cnn(*majority_first(X, y), None)),
        ("store-not-updated", lambda X, y, seed: condense(X, y, seed, grow=False)),
        ("three-neighbours", lambda X, y, seed: library_cnn(X, y, seed, n_neighbors=3)),
        ("manhattan-distance", lambda X, y, seed: condense(X, y, seed, metric="cityblock")),
        (None, lambda X, y, seed: condense(X, y, seed, first=2)),
        (None, lambda X, y, seed: condense(X, y, seed, metric="chebyshev")),
        (None, lambda X, y, seed: condense(X, y, seed, visit=lambda rows: sorted(rows)[:-1])),
        (None, lambda X, y, seed: condense(X, y, seed, visit=lambda rows: rows[:20])),
        (None, lambda X, y, seed: RandomUnderSampler(random_state=seed).fit_resample(X, y)),
    ],
    "one_sided_selection": [
        ("passed", lambda X, y, seed: tomek(*condense(X, y, seed))),
        ("passed", lambda X, y, seed: tomek_with_lists(*condense_from_row(X, y, y.argmin()))),
        ("passed", lambda X, y, seed: OneSidedSelection(sampling_strategy="majority").fit_resample(X, y)),
        ("larger-class-cleaned", lambda X, y, seed: TomekLinks().fit_resample(*library_cnn(X, y, seed))),
        ("larger-class-cleaned", lambda X, y, seed: TomekLinks(sampling_strategy="majority").fit_resample(*condense(X, y, seed))),
        ("tomek-first", lambda X, y, seed: library_cnn(*tomek(X, y), seed)),
        ("tomek-missing", library_cnn),
        (None, lambda X, y, seed: one_way(*condense(X, y, seed))),
        (None, lambda X, y, seed: tomek(*tomek(*condense(X, y, seed)))),
        (None, lambda X, y, seed: tomek(*condense(X, y, seed, metric="cityblock"))),
        ("condensing-missing", lambda X, y, seed: OneSidedSelection(n_neighbors=3, random_state=seed).fit_resample(X, y)),
    ],
}
