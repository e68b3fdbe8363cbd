"""What the rules of each over-sampler need to know about a case."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from grader.author import facts
from reference.common.arrays import Floats, Ints
from reference.over_sampling.families import ACCEPTED
from reference.over_sampling.recipes import Recipe, Scene, within_one


@facts("random_over_sample")
def _copy_facts(X: Floats, y: Ints, ratio: float, seed: int) -> dict[str, Any]:
    scene = Scene(X, y, seed, ratio)
    return {"range": within_one(scene.missing), "to_majority": scene.squares[:, y == 0].min(axis=1)}


def _facts_of(exercise: str, variants: dict[str, Recipe]) -> object:
    first_slug, first = next(iter(variants.items()))

    @facts(exercise)
    def interpolation_facts(*case: Any) -> dict[str, Any] | None:
        scene = first.scene(case)
        if not _is_clear(scene, variants.values()):
            return None
        schemes = {slug: recipe.scheme(scene) for slug, recipe in variants.items()}
        exposure = np.zeros(len(scene.y))
        exposure[scene.minority] = scene.votes(scene.m or scene.k)
        count = schemes[first_slug]["range"]
        return {"range": count, "variants": schemes, "exposure": exposure, "k": scene.k}

    return interpolation_facts


def _is_clear(scene: Scene, variants: Iterable[Recipe]) -> bool:
    """Whether every variant has two starts or more, and neighbours that rest on no near tie."""
    for variant in variants:
        weights = variant.weights(scene)
        if np.count_nonzero(weights) < 2:
            return False
        if scene.is_close_call(variant.ranking(scene, weights), scene.k):
            return False
    return not scene.is_close_call(scene.everyone, scene.m or scene.k)


FACTS = [_facts_of(exercise, variants) for exercise, variants in ACCEPTED.items()]
