"""Read, check and draw a data set in the plane that the student has built."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from exercises.common.labels import numbers_in, read_labels
from grader.author import Fault, Plot, Text, Trial

_MOST_ROWS = 5000
_MOST_DRAWN = 600
# Below this, no squared distance overflows.
_LARGEST = 1e100

_NOT_A_PAIR = Text(
    fr="On attend le couple `(X, y)`, où `X` est un tableau de nombres.",
    en="The pair `(X, y)` is wanted, where `X` is an array of numbers.",
)
_WRONG_SHAPE = Text(
    fr="`X` doit être de forme (n, 2), et non ({shape}).",
    en="`X` must have the shape (n, 2), not ({shape}).",
)
_NOT_FINITE = Text(
    fr="`X` contient NaN, l'infini ou un nombre démesuré.",
    en="`X` holds NaN, infinity or an enormous number.",
)
_WRONG_SIZE = Text(
    fr="Votre jeu a {rows} lignes ; il en faut de {fewest} à {most}.",
    en="Your data set has {rows} rows; it needs {fewest} to {most}.",
)
_DUPLICATES = Text(
    fr="Lignes qui en répètent une autre : {count}.", en="Rows that repeat another: {count}."
)
_WRONG_MINORITY = Text(
    fr="La classe 1 a {count} lignes sur {rows}. Il en faut au moins {fewest}, et au plus "
    "{percent} % du total.",
    en="Class 1 has {count} rows out of {rows}. It needs at least {fewest}, and at most "
    "{percent}% of the total.",
)


class DataSet(NamedTuple):
    X: NDArray[np.float64]
    y: NDArray[np.int64]


def one_call(rng: Generator) -> Iterator[tuple[()]]:
    yield ()


def read_data_set(case: tuple[Any, ...], value: Any) -> DataSet:
    X = numbers_in(value[0]) if isinstance(value, tuple | list) and len(value) == 2 else None
    if X is None:
        raise Fault(_NOT_A_PAIR)
    if X.ndim != 2 or X.shape[1] != 2:
        raise Fault(_WRONG_SHAPE.fill(shape=", ".join(map(str, X.shape))), "not-two-columns")
    if not (np.abs(X) < _LARGEST).all():
        raise Fault(_NOT_FINITE)
    return DataSet(X, read_labels(value[1], len(X)))


def has_size(rows: int, minority: int, percent: int) -> Callable[[Sequence[Trial]], None]:
    """The rule: at least so many distinct rows, with a minority of at most `percent`."""

    def rule(trials: Sequence[Trial]) -> None:
        X, y = trials[0].given
        if not rows <= len(X) <= _MOST_ROWS:
            message = _WRONG_SIZE.fill(rows=len(X), fewest=rows, most=_MOST_ROWS)
            raise Fault(message, "wrong-size")
        if repeats := len(X) - len(np.unique(X, axis=0)):
            raise Fault(_DUPLICATES.fill(count=repeats), "duplicate-rows")
        count, most = int(y.sum()), len(y) * percent / 100
        message = _WRONG_MINORITY.fill(count=count, rows=len(y), fewest=minority, percent=percent)
        if count < minority:
            raise Fault(message, "minority-too-small")
        if count > most:
            swapped = minority <= len(y) - count <= most
            raise Fault(message, "labels-swapped" if swapped else "minority-too-large")

    return rule


def thinned(points: NDArray[np.float64]) -> NDArray[np.float64]:
    return points[:: len(points) // _MOST_DRAWN + 1]


def scatter(data: DataSet, equal_axes: bool) -> Plot:
    title = Text(fr="Votre jeu de données", en="Your data set")
    if max(np.bincount(data.y, minlength=1)) >= _MOST_DRAWN:
        title = Text(fr="Un extrait de votre jeu de données", en="A sample of your data set")
    return (
        Plot(title, equal_axes=equal_axes)
        .add("background", Text(fr="Majorité", en="Majority"), thinned(data.X[data.y == 0]))
        .add("primary", Text(fr="Minorité", en="Minority"), thinned(data.X[data.y == 1]))
    )
