"""The right recipes of SMOTE, Borderline-SMOTE, Safe-Level-SMOTE and ADASYN."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from reference.common.arrays import Floats, Ints, Mask
from reference.over_sampling.recipes import Recipe, Scene


class Tally(NamedTuple):
    """Borderline-SMOTE's vote: each minority point's majority votes, and what they are held to."""

    votes: Ints
    to_exceed: float
    unanimous: int


def all_alike(scene: Scene) -> Ints:
    return np.ones(len(scene.minority), dtype=int)


def borderline_starts(tally: Callable[[Scene], Tally]) -> list[Recipe]:
    """With this vote: the recipe that starts from noise too, and the one that leaves it out."""

    def with_noise(scene: Scene) -> Mask:
        votes, to_exceed, _ = tally(scene)
        return votes > to_exceed

    def without_noise(scene: Scene) -> Mask:
        votes, to_exceed, unanimous = tally(scene)
        return (votes > to_exceed) & (votes < unanimous)

    return [Recipe("borderline_smote", ("ratio", "k", "m"), w) for w in (with_noise, without_noise)]


def borderline_variants(tally: Callable[[Scene], Tally]) -> list[Recipe]:
    """Those two, then the same two with partners sought among the retained points."""
    plain = borderline_starts(tally)
    return [*plain, *(replace(recipe, ranking=_retained_peers) for recipe in plain)]


def _retained_peers(scene: Scene, weights: Floats) -> Ints:
    return scene.among(scene.minority[weights > 0])


def _right_vote(scene: Scene) -> Tally:
    return Tally(scene.votes(scene.m), scene.m / 2, scene.m)


def _difficulty(scene: Scene) -> Ints:
    return scene.votes(scene.k)


SMOTE = Recipe("smote", ("ratio", "k"), all_alike)
BORDERLINE = borderline_starts(_right_vote)
BORDERLINE_VARIANTS = borderline_variants(_right_vote)
SAFE_LEVEL = Recipe("safe_level_smote", ("k",), _difficulty)
ADASYN = Recipe("adasyn", ("ratio", "k"), _difficulty, rounds_shares=True)

ONE_OF_EACH = [SMOTE, BORDERLINE[0], SAFE_LEVEL, ADASYN]
# Those that seek a partner in the whole minority.
PLAIN_SEARCHES = [SMOTE, *BORDERLINE, SAFE_LEVEL, ADASYN]
EVERY_VARIANT = [SMOTE, *BORDERLINE_VARIANTS, SAFE_LEVEL, ADASYN]
# Those that weigh a start by its majority neighbours.
WEIGHTED = [SAFE_LEVEL, ADASYN]

_BORDERLINE_SLUGS = (
    "noise-kept",
    "noise-left-out",
    "noise-kept-retained-partners",
    "noise-left-out-retained-partners",
)
# By exercise, then by the slug of the variant where there are several.
ACCEPTED = {recipe.exercise: {"": recipe} for recipe in (SMOTE, SAFE_LEVEL, ADASYN)} | {
    "borderline_smote": dict(zip(_BORDERLINE_SLUGS, BORDERLINE_VARIANTS, strict=True))
}
