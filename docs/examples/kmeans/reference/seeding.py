"""k-means++: solutions, known mistakes, and the probabilities that the rules need."""

import numpy as np

from exercises.cases import Points
from grader.author import facts, mistake, solution
from reference.geometry import distances


@solution("kmeans_plus_plus")
def kmeans_plus_plus(X: Points, k: int, seed: int) -> Points:
    rng = np.random.default_rng(seed)
    rows = [rng.integers(len(X))]
    while len(rows) < k:
        weights = distances(X, X[rows]).min(axis=1) ** 2
        rows.append(rng.choice(len(X), p=weights / weights.sum()))
    return X[rows]


# A solution without a text only tests the judge: here, other random numbers must pass too.
@solution("kmeans_plus_plus")
def with_global_generator(X: Points, k: int, seed: int) -> list[Points]:
    centres = [X[np.random.randint(len(X))]]
    while len(centres) < k:
        running = np.cumsum(distances(X, np.array(centres)).min(axis=1) ** 2)
        centres.append(X[np.searchsorted(running, np.random.uniform(0, running[-1]))])
    return centres


def shares(D: Points, power: float) -> Points:
    """Probabilities along the last axis. An infinite power leaves only the largest distance."""
    weights = (D / D.max(axis=-1, keepdims=True)) ** power * (D > 0)
    return weights / weights.sum(axis=-1, keepdims=True)


@facts("kmeans_plus_plus")
def laws(X: Points, k: int, seed: int) -> dict[str, Points]:
    """`law[a, b, c]` is the probability of drawing rows a, b and c, in that order."""
    if len(X) != 4:
        return {}
    D = distances(X, X)
    nearest = np.minimum(D[:, None], D)

    def law(power: float, third: Points = nearest) -> Points:
        return shares(D, power)[..., None] * shares(third, power) / 4

    return {
        "right": law(2),
        "distance-not-squared": law(1),
        "always-farthest": law(np.inf),
        "last-centre-only": law(2, third=D),
        "uniform": law(0),
        "with-replacement": np.full((4, 4, 4), 1 / 64),
    }


def drawn(X: Points, k: int, seed: int, power: float, remembered: slice = slice(None)) -> Points:
    rng = np.random.default_rng(seed)
    rows = [rng.integers(len(X))]
    while len(rows) < k:
        rows.append(rng.choice(len(X), p=shares(distances(X, X[rows[remembered]]).min(1), power)))
    return X[rows]


@mistake("kmeans_plus_plus", en="Your weights are the distances: square them.")
def distance_not_squared(X: Points, k: int, seed: int) -> Points:
    return drawn(X, k, seed, power=1)


@mistake("kmeans_plus_plus", en="Always taking the farthest point chases outliers: draw at random.")
def always_farthest(X: Points, k: int, seed: int) -> Points:
    return drawn(X, k, seed, power=np.inf)


@mistake("kmeans_plus_plus", en="Measure to the nearest of all centres so far, not to the latest.")
def last_centre_only(X: Points, k: int, seed: int) -> Points:
    return drawn(X, k, seed, power=2, remembered=slice(-1, None))


@mistake("kmeans_plus_plus", en="You draw all rows alike: give `choice` your weights, as `p=`.")
def uniform(X: Points, k: int, seed: int) -> Points:
    return np.random.default_rng(seed).choice(X, k, replace=False)


@mistake("kmeans_plus_plus", en="You draw all rows alike, even chosen ones: weight each draw.")
def with_replacement(X: Points, k: int, seed: int) -> Points:
    return np.random.default_rng(seed).choice(X, k)


@mistake("kmeans_plus_plus", en="The first centre is random too. Use `seed`, not a constant.")
def fixed_start(X: Points, k: int, seed: int) -> Points:
    return kmeans_plus_plus(X, k, 0)


@mistake("kmeans_plus_plus", en="Pick among the data points, not anywhere in their range.")
def not_data_points(X: Points, k: int, seed: int) -> Points:
    return np.random.default_rng(seed).uniform(X.min(axis=0), X.max(axis=0), (k, X.shape[1]))
