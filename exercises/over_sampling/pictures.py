"""Draw an over-sampler's input and new points, with the faulty ones marked."""

from collections.abc import Iterator, Sequence

import numpy as np

from exercises.common.rows import Floats
from exercises.over_sampling.added import Marks
from grader.author import Fault, Plot, Text, Trial

_MOST_POINTS = 150

_TITLE = Text(fr="L'entrée et vos points ajoutés", en="The input and the points you added")
_PROJECTED = Text(
    fr="L'entrée et vos points ajoutés (2 colonnes sur {columns})",
    en="The input and the points you added (2 of {columns} columns)",
)
_MAJORITY = Text(fr="majoritaire", en="majority")
_MINORITY = Text(fr="minoritaire", en="minority")
_ADDED = Text(fr="ajouté", en="added")
_FAULTY = Text(fr="ajouté à tort", en="wrongly added")
_CONCERNED = Text(fr="ligne d'origine en cause", en="original row concerned")
_ALPHAS = Text(fr="Répartition de vos α", en="How your α are spread")
_WAY = Text(fr="chemin parcouru vers le voisin", en="share of the way to the neighbour")
_SHARE = Text(fr="part cumulée des points", en="cumulative share of the points")
_YOURS = Text(fr="vos points", en="your points")
_UNIFORM = Text(fr="α uniforme", en="uniform α")


def added_points(trials: Sequence[Trial], fault: Fault | None) -> Iterator[Plot]:
    marks = fault.detail if fault and fault.detail else Marks()
    if marks.alphas is not None:
        yield _spread(marks.alphas)
        yield _scatter(trials[0], Marks())
    else:
        yield _scatter(fault.trial if fault and fault.trial else trials[0], marks)


def _scatter(trial: Trial, marks: Marks) -> Plot:
    X, y = trial.args[:2]
    new = trial.given.X
    faulty = np.zeros(len(new), dtype=bool) if marks.new is None else marks.new
    cited = list(marks.cited_new)
    title = _TITLE if X.shape[1] == 2 else _PROJECTED.fill(columns=X.shape[1])
    return (
        Plot(title, Text("X[:, 0]", "X[:, 0]"), Text("X[:, 1]", "X[:, 1]"), equal_axes=True)
        .add("secondary", _MAJORITY, _some(X[y == 0]))
        .add("primary", _MINORITY, _some(X[y == 1]))
        .add("added", _ADDED, _some(new[~faulty]))
        .add("faulty", _FAULTY, _some(new[faulty]))
        .add("missing", _CONCERNED, [] if marks.original is None else _some(X[marks.original]))
        .name([f"X[{row}]" for row in marks.cited], X[list(marks.cited), :2])
        .name([f"X_res[{row}]" for row in trial.given.places[cited]], new[cited, :2])
    )


def _spread(alphas: Floats) -> Plot:
    shares = np.linspace(0, 1, 101)
    return (
        Plot(_ALPHAS, _WAY, _SHARE)
        .add("dashed", _UNIFORM, [(0, 0), (1, 1)])
        .add("line", _YOURS, np.column_stack([np.quantile(alphas, shares), shares]))
    )


def _some(rows: Floats) -> Floats:
    return rows[:: 1 + len(rows) // _MOST_POINTS, :2]
