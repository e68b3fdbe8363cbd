"""The right and the wrong recipes of SMOTE, Borderline-SMOTE, Safe-Level-SMOTE and ADASYN."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from reference.common.arrays import Ints
from reference.over_sampling.count_mistakes import MISREAD_RATIOS, WHOLE_ROUNDS, Formula
from reference.over_sampling.partner_mistakes import with_wrong_ranks, with_wrong_search
from reference.over_sampling.recipes import Recipe, Scene, Weights, retained_peers


@dataclass(frozen=True)
class Family:
    """`parameters` are those between `y` and `seed`."""

    exercise: str
    parameters: tuple[str, ...]
    right: Sequence[Recipe]
    wrong: Sequence[Recipe]
    miscounts: Sequence[tuple[str, Formula]] = ()

    def scene(self, case: Sequence[Any]) -> Scene:
        X, y, *values, seed = case
        settings = dict(zip(self.parameters, values, strict=True))
        return _scene(X.tobytes(), tuple(y.tolist()), seed, **settings)


@lru_cache(maxsize=8)
def _scene(rows: bytes, labels: tuple[int, ...], seed: int, **settings: Any) -> Scene:
    """Every mistake runs on the same few cases, so they share one search for neighbours."""
    return Scene(np.frombuffer(rows).reshape(len(labels), -1), np.array(labels), seed, **settings)


def _all_alike(scene: Scene) -> Ints:
    return np.ones(len(scene.minority), dtype=int)


def _difficulty(scene: Scene) -> Ints:
    return scene.votes(scene.k)


def _smote() -> Family:
    right = Recipe("", _all_alike)
    wrong = [
        *with_wrong_ranks(right),
        *with_wrong_search(right),
        Recipe("end-row-never-drawn", lambda s: s.minority != s.minority[0]),
        Recipe("end-row-never-drawn", lambda s: s.minority != s.minority[-1]),
    ]
    return Family("smote", ("ratio", "k"), [right], wrong, MISREAD_RATIOS + WHOLE_ROUNDS)


def _borderline_variants(tally: Callable[[Scene], tuple[Ints, float, int]]) -> list[Recipe]:
    """`tally` gives the majority votes, the number to exceed, and the number that means noise."""

    def with_noise(scene: Scene) -> Any:
        votes, threshold, _ = tally(scene)
        return votes > threshold

    def without_noise(scene: Scene) -> Any:
        votes, threshold, unanimous = tally(scene)
        return (votes > threshold) & (votes < unanimous)

    return [
        Recipe("noise-kept", with_noise),
        Recipe("noise-left-out", without_noise),
        Recipe("noise-kept-retained-partners", with_noise, retained_peers),
        Recipe("noise-left-out-retained-partners", without_noise, retained_peers),
    ]


def _borderline() -> Family:
    right = _borderline_variants(lambda s: (s.votes(s.m), s.m / 2, s.m))
    tallies: list[tuple[str, Callable[[Scene], tuple[Ints, float, int]]]] = [
        ("votes-for-itself", lambda s: (s.votes(s.m - 1), s.m / 2, s.m)),
        ("vote-too-strict", lambda s: (s.votes(s.m), s.m / 2 + 1, s.m)),
        ("vote-too-lenient", lambda s: (s.votes(s.m), s.m / 2 - 1, s.m)),
        ("any-majority-neighbour", lambda s: (s.votes(s.m), 0, s.m)),
        ("m-ignored", lambda s: (s.votes(10), 4, 10)),
        ("m-ignored", lambda s: (s.votes(3), 1, 3)),
        ("m-ignored", lambda s: (s.votes(5), 2, 5)),
    ]
    misvoted = [replace(v, slug=slug) for slug, f in tallies for v in _borderline_variants(f)]
    voted_by_k = [
        replace(variant, slug="votes-with-k")
        for variant in (
            *_borderline_variants(lambda s: (s.votes(s.k), s.k / 2, s.k))[:2],
            *_borderline_variants(lambda s: (s.votes(s.k), (s.k - 1) / 2, s.k))[:2],
        )
    ]
    wrong = [
        *misvoted,
        *voted_by_k,
        # One faulty search often serves both the vote and the choice of partner.
        *(replace(v, ranks=slice) for v in misvoted if v.slug == "votes-for-itself"),
        *(
            replace(v, slug="one-neighbour-short", ranks=lambda k: slice(1, k))
            for v in _borderline_variants(lambda s: (s.votes(s.m - 1), s.m / 2, s.m - 1))[:2]
        ),
        Recipe("m-ignored", _library_default, ranks=lambda _: slice(1, 6)),
        *(replace(v, ranking=_first_m, ranks=_all) for v in voted_by_k),
        *(recipe for variant in right for recipe in with_wrong_ranks(variant)),
        *(recipe for variant in right[:2] for recipe in with_wrong_search(variant)),
        *(replace(v, slug="partners-with-m", ranking=_first_m, ranks=_all) for v in right[:2]),
        *(replace(v, slug="ratio-of-retained-points", total=_missing_from_retained) for v in right),
        *(Recipe("place-among-retained", partial(_first_rows, v.weights)) for v in right[:2]),
        Recipe("plain-smote", _all_alike),
        Recipe("safe-points-retained", lambda s: s.votes(s.m) < s.m / 2),
        Recipe("only-noise-retained", lambda s: s.votes(s.m) == s.m),
    ]
    return Family("borderline_smote", ("ratio", "k", "m"), right, wrong, MISREAD_RATIOS)


def _missing_from_retained(scene: Scene, retained: Any) -> float:
    return float(scene.missing + len(retained) - retained.sum())


def _first_rows(retained: Weights, scene: Scene) -> Any:
    return np.arange(len(scene.minority)) < retained(scene).sum()


def _library_default(scene: Scene) -> Any:
    return (scene.votes(10) >= 5) & (scene.votes(10) < 10)


def _first_m(scene: Scene, _: Any) -> Ints:
    return scene.peers[:, 1 : scene.m + 1]


def _all(_: int) -> slice:
    return slice(None)


def _with_wrong_difficulty(right: Recipe) -> list[Recipe]:
    """The mistakes of the two samplers that weigh a start by its majority neighbours."""
    weights: list[tuple[str, Weights]] = [
        ("counts-itself", lambda s: s.votes(s.k - 1)),
        ("safe-points-favoured", lambda s: s.k - s.votes(s.k)),
        ("counts-one-too-many", lambda s: s.votes(s.k + 1)),
        ("same-for-every-exposed-point", lambda s: s.votes(s.k) > 0),
        ("same-for-every-point", _all_alike),
        ("k-ignored", lambda s: s.votes(5)),
        ("counts-around-another-row", lambda s: s.votes_around_first_rows),
        ("not-euclidean", lambda s: s.manhattan.votes(s.k)),
    ]
    own = replace(right, weights=weights[0][1], slug="counts-itself")
    return [
        *(replace(right, slug=slug, weights=weigh) for slug, weigh in weights),
        replace(own, ranks=lambda k: slice(k)),
        replace(own, slug="one-neighbour-short", ranks=lambda k: slice(1, k)),
        replace(right, slug="k-ignored", weights=lambda s: s.votes(5), ranks=lambda _: slice(1, 6)),
        *with_wrong_ranks(right),
        *with_wrong_search(right),
    ]


def _safe_level() -> Family:
    right = Recipe("", _difficulty)
    wrong = [
        *_with_wrong_difficulty(right),
        Recipe("counts-itself", lambda s: np.maximum(s.votes(s.k) - 1, 0)),
        Recipe("same-for-every-point", lambda s: s.k * _all_alike(s)),
        Recipe("noise-skipped", lambda s: s.votes(s.k) % s.k),
        Recipe("safe-points-yield-too", lambda s: np.maximum(s.votes(s.k), 1)),
        Recipe("safe-points-yield-too", lambda s: s.votes(s.k) + 1),
        Recipe("level-as-a-fraction", lambda s: s.k - (s.votes(s.k) < s.k)),
    ]
    return Family("safe_level_smote", ("k",), [right], wrong)


def _adasyn() -> Family:
    right = Recipe("", _difficulty, rounds_shares=True)
    wrong = [
        *_with_wrong_difficulty(right),
        replace(right, slug="shares-not-normalised", total=lambda s, w: s.missing * w.sum() / s.k),
        replace(right, slug="noise-skipped", weights=lambda s: s.votes(s.k) % s.k),
    ]
    return Family("adasyn", ("ratio", "k"), [right], wrong, MISREAD_RATIOS)


FAMILIES = (_smote(), _borderline(), _safe_level(), _adasyn())
