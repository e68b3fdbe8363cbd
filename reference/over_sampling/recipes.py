"""Describe a sampler of SMOTE's family by its parts, so that a mistake can change just one.

A recipe serves twice: it lists its pairs for the answer key, and it runs as a sampler.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import numpy as np

from reference.common.arrays import Floats, Ints
from reference.over_sampling.solutions import with_new_rows


@dataclass(frozen=True, eq=False)
class Scene:
    """One call's arguments. Its tables have a line per minority row, and hold indices of `X`."""

    X: Floats
    y: Ints
    seed: int
    ratio: float | None = None
    k: int = 0
    m: int = 0
    # From differences between rows, numbers that sort like their distances.
    measure: Callable[[Floats], Floats] = lambda gaps: np.einsum("ij,ij->i", gaps, gaps)

    @cached_property
    def minority(self) -> Ints:
        return np.flatnonzero(self.y)

    @cached_property
    def sizes(self) -> tuple[int, int]:
        return len(self.minority), len(self.y) - len(self.minority)

    @cached_property
    def missing(self) -> float:
        return (self.ratio or 0) * self.sizes[1] - self.sizes[0]

    @cached_property
    def squares(self) -> Floats:
        return np.array([self.measure(self.X - row) for row in self.X[self.minority]])

    @cached_property
    def manhattan(self) -> "Scene":
        return replace(self, measure=lambda gaps: np.abs(gaps).sum(axis=1))

    @cached_property
    def standardised(self) -> "Scene":
        precisions = 1 / self.X.var(axis=0)
        return replace(self, measure=lambda gaps: gaps**2 @ precisions)

    @cached_property
    def everyone(self) -> Ints:
        """All rows, nearest first: column 0 is the point itself."""
        return self.squares.argsort(axis=1)

    @cached_property
    def peers(self) -> Ints:
        """The minority rows, in the same way."""
        return self.among(self.minority)

    def among(self, rows: Ints) -> Ints:
        return rows[self.squares[:, rows].argsort(axis=1)]

    def votes(self, count: int) -> Ints:
        """The majority points among each minority point's `count` nearest neighbours."""
        return np.asarray((self.y[self.everyone[:, 1 : count + 1]] == 0).sum(axis=1))

    @cached_property
    def votes_around_first_rows(self) -> Ints:
        """As `votes(k)`, when a point's place in the minority is taken for its row of `X`."""
        squares = np.array([self.measure(self.X - row) for row in self.X[: len(self.minority)]])
        return np.asarray((self.y[squares.argsort(axis=1)[:, 1 : self.k + 1]] == 0).sum(axis=1))

    def is_close_call(self, table: Ints, count: int) -> bool:
        """Whether float32 could disagree on who the first `count` neighbours are."""
        squares = np.take_along_axis(self.squares, table[:, count : count + 2], axis=1)
        margin = 2e-6 * (squares.sum(axis=1) + (self.X[self.minority] ** 2).sum(axis=1))
        return bool((np.diff(squares, axis=1) < margin[:, None]).any())


@lru_cache(maxsize=8)
def _scene(rows: bytes, labels: tuple[int, ...], seed: int, **settings: Any) -> Scene:
    """Every mistake runs on the same few cases, so they share one search for neighbours."""
    return Scene(np.frombuffer(rows).reshape(len(labels), -1), np.array(labels), seed, **settings)


Weights: TypeAlias = Callable[[Scene], Any]
# From the scene and the starts' weights, the possible partners; the point itself comes first.
Ranking: TypeAlias = Callable[[Scene, Floats], Ints]


@dataclass(frozen=True)
class Recipe:
    """With a ratio, `weights` are the starts' shares; without one, their numbers of points."""

    exercise: str
    # The names of the arguments between `y` and `seed`.
    parameters: tuple[str, ...]
    weights: Weights
    # An entry of -1 is no partner.
    ranking: Ranking = lambda scene, _: scene.peers
    # Given k, the part of the ranking from which partners are drawn.
    ranks: Callable[[int], slice] = lambda k: slice(1, k + 1)
    # Where a start heads, given its partner, if not to that partner.
    end: Callable[[Floats, Floats], Floats] | None = None
    # From the scene and the weights, the number of points to share out.
    total: Callable[[Scene, Floats], float] = lambda scene, _: scene.missing
    # Whether each share may be rounded on its own, which moves the total.
    rounds_shares: bool = False

    def scene(self, case: Sequence[Any]) -> Scene:
        X, y, *values, seed = case
        settings = dict(zip(self.parameters, values, strict=True))
        return _scene(X.tobytes(), tuple(y.tolist()), seed, **settings)

    def scheme(self, scene: Scene) -> dict[str, Any]:
        weights = np.asarray(self.weights(scene), dtype=float)
        table = self.ranking(scene, weights)[:, self.ranks(scene.k)]
        used = (table >= 0) & (weights[:, None] > 0)
        owners, ranks = np.nonzero(used)
        dues = weights * used.any(axis=1)
        if scene.ratio and dues.any():
            dues *= self.total(scene, weights) / weights.sum()
        starts, partners = scene.minority[owners], table[used]
        return {
            "range": self.count_range(dues) if scene.ratio else [round(dues.sum())] * 2,
            "starts": starts,
            "partners": partners,
            "ranks": ranks,
            "expected": dues[owners] / used.sum(axis=1)[owners],
            "ends": self.end(scene.X[starts], scene.X[partners]) if self.end else None,
        }

    def count_range(self, dues: Floats) -> list[int]:
        total = max(dues.sum(), 0)
        if not self.rounds_shares or not total:
            return within_one(total)
        fewest, most = dues * (total - 1) / total - 1e-6, dues * (total + 1) / total + 1e-6
        return [int(np.floor(fewest).clip(0).sum()), int(np.ceil(most[dues > 0]).sum())]

    def run(
        self,
        scene: Scene,
        even: bool = False,
        segment: bool = False,
        alpha: Callable[[Floats], Floats] = np.asarray,
    ) -> tuple[Floats, Ints]:
        rng = np.random.default_rng(scene.seed)
        scheme = self.scheme(scene)
        if not len(scheme["starts"]):
            return scene.X, scene.y
        _, first, widths = np.unique(scheme["starts"], return_index=True, return_counts=True)
        dues = np.add.reduceat(scheme["expected"], first).round(6)
        if even or not scene.ratio:
            counts = np.diff(np.floor(dues.cumsum() + 0.01), prepend=0).astype(int)
        else:
            counts = rng.multinomial(round(dues.sum()), dues / dues.sum())
        pairs = np.repeat(first, counts) + rng.integers(np.repeat(widths, counts))
        starts = scene.X[scheme["starts"][pairs]]
        ends = (scheme["ends"] if self.end else scene.X[scheme["partners"]])[pairs]
        steps = alpha(rng.random((len(pairs), 1 if segment else scene.X.shape[1])))
        return with_new_rows(scene.X, scene.y, starts + steps * (ends - starts))


def changed(recipes: Sequence[Recipe], **parts: Any) -> list[Recipe]:
    return [replace(recipe, **parts) for recipe in recipes]


def within_one(target: float) -> list[int]:
    return [max(int(np.ceil(target - 1 - 1e-9)), 0), max(int(np.floor(target + 1 + 1e-9)), 0)]
