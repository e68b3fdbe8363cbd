"""The over-samplers' known mistakes, as programs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from grader.author import mistake
from reference.common.arrays import Floats, Ints
from reference.over_sampling import solutions
from reference.over_sampling.count_mistakes import MISREAD_RATIOS, WHOLE_ROUNDS, Formula
from reference.over_sampling.explanations import EXPLANATIONS
from reference.over_sampling.families import FAMILIES, Family
from reference.over_sampling.recipes import Recipe
from reference.over_sampling.solutions import rows_to_add, with_new_rows
from reference.sampler_outputs import output_mistakes

Sampler: TypeAlias = Callable[..., tuple[Floats, Ints]]

# From the input and the right new rows, the result that is returned.
_ASSEMBLIES: dict[str, Callable[[Floats, Ints, Floats], tuple[Floats, Ints]]] = {
    "only-new-rows": lambda X, y, new: with_new_rows(X[:0], y[:0], new),
    "majority-lost": lambda X, y, new: with_new_rows(X[y == 1], y[y == 1], new),
    "minority-lost": lambda X, y, new: with_new_rows(X[y == 0], y[y == 0], new),
    "labels-misaligned": lambda X, y, new: with_new_rows(X, np.sort(y), new),
    "new-rows-mislabelled": lambda X, y, new: (np.vstack([X, new]), np.pad(y, (0, len(new)))),
    "nothing-added": lambda X, y, new: (X, y),
}
# From uniform draws, the α that are used.
_ALPHAS: dict[str, Callable[[Floats], Floats]] = {
    "only-copies": np.zeros_like,
    "alpha-not-redrawn": lambda alpha: np.full_like(alpha, 0.5),
    "alpha-not-uniform": lambda alpha: alpha / 2,
    "not-between-the-pair": lambda alpha: 2 * alpha - 1,
}
# From the input, the number of copies and a generator, the rows that are added.
_COPIES: dict[str, Callable[[Floats, Ints, int, np.random.Generator], Floats]] = {
    "majority-copied": lambda X, y, n, rng: rng.choice(X, n),
    "not-copies": lambda X, y, n, rng: rng.normal(rng.choice(X[y == 1], n), 0.01),
    "one-row-repeated": lambda X, y, n, rng: rng.choice(X[y == 1], 1).repeat(n, axis=0),
    "end-row-never-drawn": lambda X, y, n, rng: rng.choice(X[y == 1][:-1], n),
    "uneven-draws": lambda X, y, n, rng: rng.choice(X[y == 1][::2], n),
}


def _assembled(sampler: Sampler, slug: str, X: Floats, y: Ints, *rest: Any) -> Any:
    return _ASSEMBLIES[slug](X, y, sampler(X, y, *rest)[0][len(X) :])


def _miscounted(
    sampler: Sampler, formula: Formula, X: Floats, y: Ints, ratio: float, *rest: Any
) -> Any:
    minority, majority = int(y.sum()), int((y == 0).sum())
    return sampler(X, y, (formula(minority, majority, ratio) + minority) / majority, *rest)


def _copied(slug: str, X: Floats, y: Ints, ratio: float, seed: int) -> Any:
    rng = np.random.default_rng(seed)
    return with_new_rows(X, y, _COPIES[slug](X, y, rows_to_add(y, ratio), rng))


def _followed(family: Family, recipe: Recipe, *case: Any, **options: Any) -> Any:
    return recipe.run(family.scene(case), **options)


def _wrong_copies() -> Iterator[tuple[str, Sampler]]:
    for slug in _COPIES:
        yield slug, partial(_copied, slug)


def _wrong_interpolations(family: Family) -> Iterator[tuple[str, Sampler]]:
    right = family.right[0]
    for recipe in family.wrong:
        yield recipe.slug, partial(_followed, family, recipe)
    for slug, alpha in _ALPHAS.items():
        yield slug, partial(_followed, family, right, alpha=alpha)
    always_the_last = replace(right, ranks=lambda k: slice(k, k + 1))
    yield "uneven-draws", partial(_followed, family, always_the_last)


def _mistakes(
    exercise: str, miscounts: Sequence[tuple[str, Formula]], own: Iterator[tuple[str, Sampler]]
) -> list[object]:
    sampler = getattr(solutions, exercise)
    programs: list[tuple[str, Sampler]] = [
        *own,
        *((slug, partial(_assembled, sampler, slug)) for slug in _ASSEMBLIES),
        *((slug, partial(_miscounted, sampler, formula)) for slug, formula in miscounts),
    ]
    return [
        *(mistake(exercise, EXPLANATIONS[slug], slug=slug)(program) for slug, program in programs),
        *output_mistakes(exercise, sampler),
    ]


MISTAKES = [
    *_mistakes("random_over_sample", MISREAD_RATIOS + WHOLE_ROUNDS, _wrong_copies()),
    *(
        program
        for family in FAMILIES
        for program in _mistakes(family.exercise, family.miscounts, _wrong_interpolations(family))
    ),
]
