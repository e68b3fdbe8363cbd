"""Wrong ways to pick a start's partner or to head for it, common to all of SMOTE's family."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from reference.common.arrays import Floats, Ints
from reference.over_sampling.recipes import Recipe, Scene

# What a start does when no neighbour is left: search the minority, copy itself, or give up.
_WITH_NO_PARTNER: tuple[Callable[[Scene], Ints | int], ...] = (
    lambda scene: scene.peers[:, : scene.k + 1],
    lambda scene: np.where(np.arange(scene.k + 1) == 1, scene.minority[:, None], -1),
    lambda _: -1,
)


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
    both_classes = replace(right, slug="partners-of-both-classes", ranking=lambda s, _: s.everyone)
    return [
        both_classes,
        replace(both_classes, ranks=lambda k: slice(k)),
        *(
            replace(right, slug="partners-filtered-afterwards", ranking=partial(_filtered, instead))
            for instead in _WITH_NO_PARTNER
        ),
        replace(right, slug="farthest-neighbours", ranks=lambda k: slice(-k, None)),
        replace(right, slug="indices-of-another-table", ranking=_places_in_minority),
        replace(
            right,
            slug="not-euclidean",
            weights=lambda s: right.weights(s.manhattan),
            ranking=lambda s, _: s.manhattan.peers,
        ),
        replace(
            right,
            slug="columns-rescaled",
            weights=lambda s: right.weights(s.standardised),
            ranking=lambda s, _: s.standardised.peers,
        ),
        replace(right, slug="away-from-the-neighbour", end=lambda x, z: 2 * x - z),
        replace(right, slug="absolute-difference", end=lambda x, z: x + np.abs(z - x)),
    ]


def _filtered(instead: Callable[[Scene], Ints | int], scene: Scene, _: Floats) -> Ints:
    nearest = scene.everyone[:, : scene.k + 1]
    filtered = np.where(scene.y[nearest] == 1, nearest, -1)
    has_none = scene.votes(scene.k)[:, None] == scene.k
    return np.where(has_none, instead(scene), filtered)


def _places_in_minority(scene: Scene, _: Floats) -> Ints:
    return scene.minority.searchsorted(scene.peers)
