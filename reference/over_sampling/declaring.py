"""Declare a mistake of the over-samplers, with its text, in one call."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from grader.author import mistake
from reference.common.arrays import Floats, Sample
from reference.over_sampling.families import ONE_OF_EACH
from reference.over_sampling.recipes import Recipe


def wrong_recipes(slug: str, recipes: Sequence[Recipe], **options: Any) -> list[object]:
    """A mistake that the rules know by the pairs that it uses. `options` go to `@mistake`.

    ALWAYS_NEAREST = wrong_recipes(
        "always-nearest", changed([SMOTE], ranks=lambda k: slice(1, 2)), fr="...", en="..."
    )
    """
    return [
        mistake(recipe.exercise, slug=slug, signs=partial(_pairs, recipe), **options)(
            sampler_of(recipe)
        )
        for recipe in recipes
    ]


def wrong_alpha(slug: str, alpha: Callable[[Floats], Floats], **options: Any) -> list[object]:
    """A mistake that a rule names by itself. `alpha` spoils uniform draws, a row per point."""
    return [
        mistake(recipe.exercise, slug=slug, **options)(sampler_of(recipe, alpha=alpha))
        for recipe in ONE_OF_EACH
    ]


def sampler_of(recipe: Recipe, **ways: Any) -> Callable[..., Sample]:
    return lambda *case: recipe.run(recipe.scene(case), **ways)


def _pairs(recipe: Recipe, *case: Any) -> dict[str, Any]:
    return {"pairs": recipe.scheme(recipe.scene(case))}
