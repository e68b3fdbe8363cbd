"""Build an over-sampler step by step, so that a test can change one step."""

import math
import random

import numpy as np
import pandas as pd

FAMILY = ("smote", "borderline_smote", "safe_level_smote", "adasyn")


def euclidean(rows, x):
    return np.linalg.norm(rows - x, axis=1)


def drawn(rng, rows, weights, count):
    return rng.choices(rows, weights, k=count)


def rounded(rounding):
    def starts(rng, rows, weights, count):
        shares = [rounding(count * weight / sum(weights)) for weight in weights]
        return np.repeat(rows, shares).tolist()

    return starts


def poisson(rng, rows, weights, count):
    shares = count * np.array(weights) / sum(weights)
    return np.repeat(rows, np.random.default_rng(rng.getrandbits(32)).poisson(shares)).tolist()


def in_turn(rng, rows, weights, count):
    return np.resize(np.repeat(rows, weights), count).tolist()


def in_blocks(rng, rows, weights, count):
    return rounded(math.ceil)(rng, rows, weights, count)[:count]


def sampler(
    name,
    *,
    starts=None,
    weight=lambda w: w,
    partner=lambda rng, near, gaps: rng.choice(near),
    alpha=lambda rng, d: rng.random(),
    point=lambda x, z, a: x + a * (z - x),
    distance=euclidean,
    count=lambda p, n, ratio: int(ratio * n) - p,
    result=lambda X, y: (X, y),
    skip=1,
    noise=True,
    retained_partners=False,
    majority=0,
):
    """A sampler as a student would loop it. Each keyword replaces one of its steps."""

    def answer(X, y, seed, ratio=None, k=1, m=None):
        rng = random.Random(seed)
        rows = np.flatnonzero(y == 1).tolist()

        def nearest(i, pool, size):
            gaps = distance(X[pool], X[i])
            order = gaps.argsort()[skip : skip + size]
            return np.array(pool)[order].tolist(), gaps[order]

        weights = [1] * len(rows)
        if name in FAMILY[1:]:
            weights = [sum(y[nearest(i, np.arange(len(y)), m or k)[0]] == majority) for i in rows]
        if m:
            weights = [int(w > m / 2 and (noise or w < m)) for w in weights]
        weights = [weight(w) for w in weights]
        pool = [i for i, w in zip(rows, weights, strict=True) if w or not retained_partners]
        near = {i: nearest(i, pool, k) for i in pool}
        total = count(len(rows), sum(y == majority), ratio) if ratio else sum(weights)
        chosen = (starts or (drawn if ratio else in_turn))(rng, rows, weights, total)
        if name == "random_over_sample":
            new = [X[i] for i in chosen]
        else:
            new = [point(X[i], X[partner(rng, *near[i])], alpha(rng, X.shape[1])) for i in chosen]
        return result(np.vstack([X, *new]), np.array([*y, *[1] * len(new)]))

    return answer


def per_coordinate(rng, d):
    return np.array([rng.random() for _ in range(d)])


def shuffled_frames(X, y):
    order = np.random.default_rng(1).permutation(len(y))
    return pd.DataFrame(X[order]), pd.Series(y[order] == 1)


def in_float32(x, z, a):
    x, z, a = np.float32(x), np.float32(z), np.float32(a)
    return a * x + (1 - a) * z


def last_alpha(from_the_others):
    def alpha(rng, d):
        others = per_coordinate(rng, d - 1)
        return np.append(others, from_the_others(others))

    return alpha


def projected_last_alpha(x, z, a):
    a[-1] = np.average(a[:-1], weights=(z - x)[:-1] ** 2 + 1e-12)
    return x + a * (z - x)


def in_one_buffer():
    buffers = {}

    def point(x, z, a):
        return np.add(x, a * (z - x), out=buffers.setdefault(len(x), np.empty(len(x))))

    return point


def leaning(rng, rows, weights, count):
    return rng.choices(rows, np.arange(1, len(rows) + 1) * weights, k=count)
