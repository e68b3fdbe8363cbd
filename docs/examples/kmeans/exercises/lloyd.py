"""The two steps of Lloyd's algorithm, judged against expected values."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from exercises.cases import Labels, Points, with_centres, with_labels
from grader.author import Close, Fault, Function, Plot, Text, Trial, Value

ONE_ITERATION = Value(
    "one_iteration",
    title=Text(en="One iteration by hand"),
    statement=Text(
        en="On a line, the points are 0, 1, 5, 6 and 13, and the centres 0 and 4. Assign the "
        'points, then move the centres, once. Give them as `{"left": ..., "right": ...}`.'
    ),
    points=1,
)


def two_nearest_centres(X: Points, centres: Points) -> bool:
    distances = np.sort(np.linalg.norm(X[:, None] - centres, axis=2))
    return bool(np.isclose(distances[:, 0], distances[:, 1]).any())


def read_labels(args: tuple[Points, Points], value: Any) -> Labels:
    """Check the form once, so that the picture can rely on it."""
    X, centres = args
    try:
        labels = np.asarray(value, dtype=float).ravel()
    except (TypeError, ValueError):
        labels = np.empty(0)
    if len(labels) != len(X):
        seen = Text(en="Return {n} cluster numbers: one for each row of `X`.").fill(n=len(X))
        raise Fault(seen, mistake="wrong-axis" if len(labels) == len(centres) else None)
    if not np.isin(labels, range(len(centres))).all():
        raise Fault(
            Text(en="Return indices into `centres`, from 0 to {k}.").fill(k=len(centres) - 1)
        )
    return labels.astype(int)


def draw_assignment(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Plot]:
    trial = fault.trial if fault and fault.trial else trials[2]
    X, centres = trial.args
    if X.shape[1] == 2:
        wrong = trial.given != trial.expected
        plot = Plot(Text(en="Points and centres"), equal_axes=True)
        plot = plot.add("background", Text(en="given to its nearest centre"), X[~wrong])
        plot = plot.add("faulty", Text(en="given to another centre"), X[wrong])
        yield plot.add("primary", Text(en="centre"), centres)


ASSIGN = Function(
    "assign(X, centres)",
    title=Text(en="The assignment step"),
    statement=Text(en="Return, for each row of `X`, the index of its nearest centre."),
    points=2,
    cases=with_centres,
    judge=Close(read=read_labels),
    tied=two_nearest_centres,
    picture=draw_assignment,
    libraries=("sklearn.metrics", "scipy.cluster"),
)


def update_cases(rng: np.random.Generator) -> Iterator[tuple[Points, Labels, int]]:
    for X, labels in with_labels(rng):
        yield X, labels, int(labels.max()) + 1


UPDATE_CENTRES = Function(
    "update_centres(X, labels, k)",
    title=Text(en="The update step"),
    statement=Text(en="Return `k` rows: row $j$ is the mean of cluster $j$, which is never empty."),
    points=2,
    cases=update_cases,
)
