"""k-means++, judged by its properties: which rows it draws, and how often."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from exercises.cases import Labels, Points
from grader.author import Fault, Function, Plot, Rules, Text, Trial

DRAWS = 2000
# Placed so that another power of the distance, or another distance, changes the draws most.
FOUR_POINTS = np.array([[4, 10, 2, 3], [5, 2, 3, 4], [6, 1, 4, 1], [6, 1, 4, 5]])
# Over m possible outcomes, P(misfit > t) <= exp(-t) * (e * t / (m - 1)) ** (m - 1).
# Three of four rows can be drawn in m = 24 ways, so a right answer fails less than once in 10⁹.
MISFIT_LIMIT = 70


def seeding_cases(rng: np.random.Generator) -> Iterator[tuple[Points, int, int]]:
    for n, d, k in ((3, 2, 1), (6, 2, 6), (40, 2, 5), (30, 4, 25)):
        yield rng.uniform(0, 10, (n, d)).round(3), k, int(rng.integers(2**31))
    X = rng.permutation(FOUR_POINTS + rng.uniform(0, 0.05, (4, 4))).round(2)
    for seed in rng.integers(2**31, size=DRAWS):
        yield X, 3, int(seed)


def read_rows(args: tuple[Points, int, int], value: Any) -> Labels:
    """Reduce the centres to their row numbers in `X`."""
    X, k, _ = args
    try:
        centres = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        centres = np.empty(0)
    if centres.shape != (k, X.shape[1]):
        seen = Text(en="Return the centres themselves, as an array of shape ({k}, {d}).")
        raise Fault(seen.fill(k=k, d=X.shape[1]))
    same = np.isclose(centres[:, None], X).all(axis=2)
    if not same.any(axis=1).all():
        raise Fault(Text(en="One of your centres is not a row of `X`."), mistake="not-data-points")
    return same.argmax(axis=1)


def first_centre_varies(trials: Sequence[Trial]) -> None:
    if len({trial.given[0] for trial in trials[-DRAWS:]}) == 1:
        seen = Text(en="With {n} different seeds, your first centre was always the same.")
        raise Fault(seen.fill(n=DRAWS), mistake="fixed-start")


def misfit(counts: Points, law: Points) -> float:
    """The number of draws, times the Kullback-Leibler divergence of their shares from `law`."""
    seen = counts > 0
    with np.errstate(divide="ignore"):
        return float(counts[seen] @ np.log(counts[seen] / (DRAWS * law[seen])))


def follows_the_law(trials: Sequence[Trial]) -> None:
    counts = np.zeros((4, 4, 4))
    for trial in trials[-DRAWS:]:
        counts[tuple(trial.given)] += 1
    # The laws come from `@facts`: the right one, and one for each mistake under its slug.
    misfits = {name: misfit(counts, law) for name, law in trials[-1].expected.items()}
    if misfits["right"] > MISFIT_LIMIT:
        best = min(misfits, key=misfits.__getitem__)
        seen = Text(en="Over {n} seeds, the rows do not come up as often as k-means++ draws them.")
        slug = best if misfits[best] <= MISFIT_LIMIT else None
        # No `trial`: no single call is wrong.
        raise Fault(seen.fill(n=DRAWS), mistake=slug)


def centres_are_distinct(trials: Sequence[Trial]) -> None:
    for trial in trials:
        if len(set(trial.given)) < len(trial.given):
            raise Fault(Text(en="The same row was drawn twice."), trial=trial)


def draw_seeding(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Plot]:
    X, rows = trials[2].args[0], trials[2].given
    plot = Plot(Text(en="Your five centres among 40 points"), equal_axes=True)
    yield plot.add("background", Text(en="point"), X).add("added", Text(en="centre"), X[rows])


KMEANS_PLUS_PLUS = Function(
    "kmeans_plus_plus(X, k, seed)",
    title=Text(en="k-means++ seeding"),
    statement=Text(
        en="Return `k` rows of `X`, in the order drawn. Draw the first uniformly. Draw each next "
        "one, once, with probability proportional to $D(x)^2$, where $D(x)$ is the distance from "
        "$x$ to the nearest centre so far. `seed` is for your random generator."
    ),
    points=5,
    cases=seeding_cases,
    judge=Rules([first_centre_varies, follows_the_law, centres_are_distinct], read=read_rows),
    picture=draw_seeding,
    libraries=("sklearn.cluster",),
)
