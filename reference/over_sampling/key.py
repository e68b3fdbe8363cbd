"""What the rules of each over-sampler need to know about a case."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.author import facts
from reference.common.arrays import Floats, Ints
from reference.over_sampling.count_mistakes import MISREAD_RATIOS, WHOLE_ROUNDS
from reference.over_sampling.families import FAMILIES, Family
from reference.over_sampling.recipes import Recipe, Scene, within_one


@facts("random_over_sample")
def _copy_facts(X: Floats, y: Ints, ratio: float, seed: int) -> dict[str, Any]:
    scene = Scene(X, y, seed, ratio)
    return {
        "range": within_one(scene.missing),
        "miscounts": [
            {"slug": slug, "range": within_one(formula(*scene.sizes, ratio))}
            for slug, formula in MISREAD_RATIOS + WHOLE_ROUNDS
        ],
        "to_majority": scene.squares[:, y == 0].min(axis=1),
    }


def _interpolation_facts(family: Family, *case: Any) -> dict[str, Any] | None:
    scene = family.scene(case)
    if not _is_clear(scene, family.right):
        return None
    right = [recipe.scheme(scene) for recipe in family.right]
    weights = family.right[0].weights(scene)
    totals = [(slug, f(*scene.sizes, scene.ratio or 0)) for slug, f in family.miscounts]
    exposure = np.zeros(len(scene.y))
    exposure[scene.minority] = scene.votes(scene.m or scene.k)
    return {
        "range": right[0]["range"],
        "right": right,
        "wrong": [recipe.scheme(scene) for recipe in family.wrong],
        "miscounts": [
            {"slug": slug, "range": family.right[0].count_range(total * weights / weights.sum())}
            for slug, total in totals
        ],
        "exposure": exposure,
    }


def _is_clear(scene: Scene, variants: Sequence[Recipe]) -> bool:
    """Whether every variant has two starts or more, and neighbours that rest on no near tie."""
    for variant in variants:
        weights = variant.weights(scene)
        if np.count_nonzero(weights) < 2:
            return False
        if scene.is_close_call(variant.ranking(scene, weights), scene.k):
            return False
    return not scene.is_close_call(scene.everyone, scene.m or scene.k)


def _facts_of(family: Family) -> object:
    @facts(family.exercise)
    def interpolation_facts(*case: Any) -> dict[str, Any] | None:
        return _interpolation_facts(family, *case)

    return interpolation_facts


FACTS = [_facts_of(family) for family in FAMILIES]
