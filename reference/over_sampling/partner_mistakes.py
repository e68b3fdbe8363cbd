"""Wrong ways to pick a start's partner or to head for it, common to all of SMOTE's family."""

from dataclasses import replace

import numpy as np

from reference.over_sampling.recipes import Recipe, Scene
from reference.over_sampling.solutions import Floats, Ints


def with_wrong_ranks(right: Recipe) -> list[Recipe]:
    return [
        replace(right, slug="own-neighbour", ranks=lambda k: slice(k)),
        replace(right, slug="own-neighbour", ranks=lambda k: slice(k + 1)),
        replace(right, slug="one-neighbour-short", ranks=lambda k: slice(1, k)),
        replace(right, slug="one-neighbour-too-many", ranks=lambda k: slice(1, k + 2)),
        replace(right, slug="nearest-skipped", ranks=lambda k: slice(2, k + 2)),
        replace(right, slug="always-nearest", ranks=lambda _: slice(1, 2)),
        replace(right, slug="k-ignored", ranks=lambda _: slice(1, 6)),
        replace(right, slug="k-ignored", ranks=lambda _: slice(1, 4)),
        replace(right, slug="any-partner", ranks=lambda _: slice(1, None)),
    ]


def with_wrong_search(right: Recipe) -> list[Recipe]:
    return [
        replace(right, slug="partners-of-both-classes", ranking=lambda s, _: s.everyone),
        replace(right, slug="partners-filtered-afterwards", ranking=_filtered_afterwards),
        replace(right, slug="farthest-neighbours", ranks=lambda k: slice(-k, None)),
        replace(right, slug="indices-of-another-table", ranking=_places_in_minority),
        replace(right, slug="not-euclidean", ranking=lambda s, _: _ranked(s, s.X, 1)),
        replace(right, slug="columns-rescaled", ranking=_on_standardised_columns),
        replace(right, slug="away-from-the-neighbour", end=lambda x, z: 2 * x - z),
        replace(right, slug="absolute-difference", end=lambda x, z: x + np.abs(z - x)),
    ]


def _filtered_afterwards(scene: Scene, _: Floats) -> Ints:
    nearest = scene.everyone[:, : scene.k + 1]
    filtered = np.where(scene.y[nearest] == 1, nearest, -1)
    has_none = scene.votes(scene.k)[:, None] == scene.k
    return np.where(has_none, scene.peers[:, : scene.k + 1], filtered)


def _places_in_minority(scene: Scene, _: Floats) -> Ints:
    return scene.minority.searchsorted(scene.peers)


def _on_standardised_columns(scene: Scene, _: Floats) -> Ints:
    return _ranked(scene, scene.X / scene.X.std(axis=0), 2)


def _ranked(scene: Scene, X: Floats, power: int) -> Ints:
    rows = X[scene.minority]
    gaps = (np.abs(rows[:, None] - rows) ** power).sum(axis=2)
    return np.asarray(scene.minority[gaps.argsort(axis=1)])
