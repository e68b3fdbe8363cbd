"""The over-samplers' judges, against answers that share no code with reference/."""

import math
import random
import re
import shutil
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from grader.assignment import load_assignment
from grader.judging import judge
from grader.key import Key
from grader.model.calls import Outcome
from tests.exercises.assessing import assessed
from tests.exercises.over_samplers import (
    FAMILY,
    drawn,
    euclidean,
    in_blocks,
    in_float32,
    in_one_buffer,
    in_turn,
    last_alpha,
    leaning,
    per_coordinate,
    poisson,
    projected_last_alpha,
    rounded,
    sampler,
    shuffled_frames,
)

ROOT = Path(__file__).parents[2]
ASSIGNMENT = load_assignment()
SAMPLERS = ("random_over_sample", *FAMILY)


@cache
def entry_of(name, seed):
    return Key(ASSIGNMENT, seed).entry(ASSIGNMENT.exercises[name])


def grade(name, answer, seed=0):
    return assessed(ASSIGNMENT.exercises[name], entry_of(name, seed), answer, seed)


def each(names, table):
    return [pytest.param(n, *row, id=f"{n}-{label}") for n in names for label, *row in table]


RIGHT = [
    *each(
        SAMPLERS,
        [
            ("plain", {}),
            ("frames", {"result": shuffled_frames}),
            ("float32", {"point": in_float32, "result": lambda X, y: (np.float32(X), y[:, None])}),
        ],
    ),
    *each(
        FAMILY,
        [
            ("box", {"alpha": per_coordinate, "point": in_float32}),
            ("hundredths", {"alpha": lambda rng, d: rng.randint(0, 100) / 100}),
            ("four-places", {"result": lambda X, y: (X.round(4), y)}),
        ],
    ),
    *each(SAMPLERS[:3], [("in-turn", {"starts": in_turn})]),
    *each(
        SAMPLERS[1:3],
        [("in-blocks", {"starts": in_blocks, "count": lambda p, n, r: math.ceil(r * n) - p})],
    ),
    *each(
        ["borderline_smote"],
        [
            ("no-noise", {"noise": False, "starts": in_blocks}),
            ("retained", {"retained_partners": True, "alpha": per_coordinate}),
            ("both", {"noise": False, "retained_partners": True, "starts": in_turn}),
        ],
    ),
    *each(["adasyn"], [(f.__name__, {"starts": rounded(f)}) for f in (int, math.ceil, round)]),
    *each(["adasyn"], [("poisson", {"starts": poisson})]),
]

WRONG = [
    *each(
        FAMILY,
        [
            ("midpoint", {"alpha": lambda rng, d: 0.5}, "alpha-not-redrawn"),
            ("reseeded", {"alpha": lambda _, d: random.Random(0).random()}, "alpha-not-redrawn"),
            ("integer", {"alpha": lambda rng, d: rng.randint(0, 1)}, "only-copies"),
            ("half-way", {"alpha": lambda rng, d: per_coordinate(rng, d) / 2}, "alpha-not-uniform"),
            ("cubed", {"alpha": lambda rng, d: rng.random() ** 3}, "alpha-not-uniform"),
            ("overshoot", {"alpha": lambda rng, d: rng.uniform(0, 1.1)}, "not-between-the-pair"),
            ("normal", {"alpha": lambda rng, d: rng.gauss(0, 1)}, "not-between-the-pair"),
            ("sum", {"point": lambda x, z, a: x + a * z}, "not-between-the-pair"),
            ("away", {"point": lambda x, z, a: x + a * (x - z)}, "away-from-the-neighbour"),
            ("jitter", {"point": lambda x, z, a: x + a * (z - x) + 0.01}, "from-no-pair"),
            ("first", {"partner": lambda rng, near, _: near[0]}, "always-nearest"),
            ("short", {"partner": lambda r, near, _: r.choice(near[:-1])}, "one-neighbour-short"),
            ("manhattan", {"distance": lambda r, x: np.abs(r - x).sum(axis=1)}, "not-euclidean"),
        ],
    ),
    *each(
        FAMILY,
        [
            ("bell", {"alpha": lambda rng, d: rng.betavariate(2, 2)}, "alpha-not-uniform"),
            ("nearer", {"partner": lambda r, n, g: r.choices(n, 1 / g)[0]}, "uneven-draws"),
        ],
    ),
    *each(
        ["random_over_sample", "smote", "borderline_smote", "adasyn"],
        [
            ("balanced", {"count": lambda p, n, r: n - p}, "ratio-ignored"),
            ("total", {"count": lambda p, n, r: int(r * n)}, "existing-rows-not-counted"),
            ("leaning", {"starts": leaning}, "uneven-draws"),
            ("few", {"count": lambda p, n, r: int(0.9 * (r * n - p))}, "wrong-count"),
        ],
    ),
    *each(
        ["smote"],
        [
            ("self", {"skip": 0}, "own-neighbour"),
            ("minus-one", {"majority": -1}, "minus-one-labels"),
            ("no-remainder", {"starts": rounded(int)}, "whole-rounds-only"),
            ("one-buffer", {"point": in_one_buffer()}, "same-point-repeated"),
            ("last-alpha-copied", {"alpha": last_alpha(lambda a: a[0])}, "alpha-not-independent"),
            (
                "last-alpha-mirrored",
                {"alpha": last_alpha(lambda a: 1 - a[2 % len(a)])},
                "alpha-not-independent",
            ),
            (
                "last-alpha-projected",
                {"alpha": per_coordinate, "point": projected_last_alpha},
                "alpha-not-independent",
            ),
        ],
    ),
    *each(["borderline_smote"], [("self", {"skip": 0}, "votes-for-itself")]),
    *each(["safe_level_smote", "adasyn"], [("self", {"skip": 0}, "counts-itself")]),
    *each(
        ["borderline_smote"],
        [("two-faults", {"skip": 0, "weight": lambda w: 1}, "own-neighbour")],
    ),
    *each(
        ["safe_level_smote"],
        [
            ("drawn", {"starts": drawn}, "wrong-quotas"),
            ("loop-from-one", {"weight": lambda w: max(w - 1, 0)}, "one-point-too-few"),
        ],
    ),
    *each(
        ["adasyn"],
        [
            ("squares", {"weight": lambda w: w * w}, "uneven-draws"),
            ("smoothed", {"weight": lambda w: w + 0.2}, "start-not-allowed"),
        ],
    ),
]


NEAR_MISSES = {
    "ratio-ignored",
    "existing-rows-not-counted",
    "whole-rounds-only",
    "wrong-count",
    "minus-one-labels",
    "k-ignored",
    "m-ignored",
    "one-point-too-few",
}


def share(result):
    return result.score / result.max_score


@pytest.mark.parametrize(("name", "steps"), RIGHT)
def test_a_right_answer_passes_with_its_variant_and_a_picture(name, steps):
    result = grade(name, sampler(name, **steps))
    assert result.status == "passed", result.message.render("en")
    assert len(result.notes) == 1
    assert [series.style for series in result.plots[0].series] == ["secondary", "primary", "added"]


@pytest.mark.parametrize(("name", "steps", "slug"), WRONG)
def test_a_wrong_answer_fails_under_its_own_name_or_none(name, steps, slug):
    result = grade(name, sampler(name, **steps))
    assert (result.mistake, share(result)) == (slug, 0.5 if slug in NEAR_MISSES else 0)
    assert (result.explanation is None) == (slug is None)


@pytest.mark.parametrize("seed", [4, 5])
def test_a_short_vote_with_a_wrong_threshold_still_finds_a_start_and_is_named(seed):
    def answer(X, y, ratio, k, m, seed):
        rng, few = np.random.default_rng(seed), X[y == 1]
        votes = np.array([(1 - y[euclidean(X, x).argsort()[:m]]).sum() for x in few])
        starts = rng.choice(few[(m // 2 <= votes) & (votes < m - 1)], int(ratio * sum(1 - y)))
        ends = [few[rng.choice(euclidean(few, x).argsort()[:k])] for x in starts]
        new = (starts + rng.random((len(starts), 1)) * (ends - starts))[len(few) :]
        return np.vstack([X, new]), np.r_[y, [1] * len(new)]

    assert grade("borderline_smote", answer, seed).mistake == "own-neighbour"


def test_the_note_tells_the_variants_apart():
    def note(name, **steps):
        return grade(name, sampler(name, **steps)).notes[0].render("en")

    assert "You draw one α per point" in note("smote")
    assert "You draw one α per coordinate" in note("smote", alpha=per_coordinate)
    assert "with no draw" in note("adasyn", starts=rounded(round))
    assert "You leave out the points" in note("borderline_smote", noise=False)
    assert "among those alone" in note("borderline_smote", retained_partners=True)


def test_stray_points_are_marked_on_a_case_small_enough_to_print():
    result = grade("smote", sampler("smote", point=lambda x, z, a: x + a * z))
    assert "X=np.array([[" in result.example.call
    (plot,) = result.plots
    assert sum(len(series.x) for series in plot.series[:2]) <= 14
    assert plot.series[-1].style == "faulty"
    (cited,) = plot.names
    assert f"`{cited.text}` = ({cited.x:.4g}, {cited.y:.4g})" in result.message.render("en")


@pytest.mark.parametrize("steps", [{"alpha": lambda rng, d: 0.5}, {"count": lambda p, n, r: n - p}])
def test_a_fixed_alpha_and_an_ignored_ratio_are_shown_on_a_dozen_rows(steps):
    (plot,) = grade("smote", sampler("smote", **steps)).plots
    assert sum(len(series.x) for series in plot.series[:2]) <= 14


@pytest.mark.parametrize(
    "second_fault",
    [
        {"point": lambda x, z, a: x + a * z},
        {"alpha": lambda rng, d: 0.5},
        {"partner": lambda rng, near, _: near[0]},
        {"result": lambda X, y: (X, y[::-1])},
    ],
)
@pytest.mark.parametrize("count", [lambda p, n, r: n - p, lambda p, n, r: int(0.9 * (r * n - p))])
def test_a_wrong_count_earns_nothing_beside_another_fault(count, second_fault):
    assert grade("smote", sampler("smote", count=count, **second_fault)).score == 0


@pytest.mark.parametrize("name", SAMPLERS[:3])
@pytest.mark.parametrize("constant", [0, 900])
def test_a_constant_count_earns_nothing(name, constant):
    assert grade(name, sampler(name, count=lambda p, n, r: constant)).score == 0


def test_strict_marking_names_a_near_miss_and_gives_it_nothing():
    entry = replace(entry_of("smote", 0), strict=True)
    result = assessed(ASSIGNMENT.exercises["smote"], entry, sampler("smote", starts=rounded(int)))
    assert (result.status, result.score, result.mistake) == ("failed", 0, "whole-rounds-only")


def test_the_manuals_mistake_is_added_in_one_file(check, tmp_path):
    manual = (ROOT / "docs/judging/over-sampling.md").read_text(encoding="utf-8")
    path, code = re.search(r"`(\S+\.py)`:\s+```python\n(.*?)```", manual, re.DOTALL).groups()
    for package in ("exercises", "reference"):
        shutil.copytree(ROOT / package, tmp_path / package)
    (tmp_path / path).write_text(code, encoding="utf-8")
    source = """
        import numpy as np

        def smote(X, y, ratio, k, seed):
            rare, new = X[y == 1], []
            for i in np.random.randint(len(rare), size=int(ratio * sum(y == 0)) - len(rare)):
                gaps = np.linalg.norm(rare - rare[i], axis=1)
                gaps[i] = np.inf
                partner = rare[np.random.choice(gaps.argsort()[1:k])]
                new.append(rare[i] + np.random.rand() * (partner - rare[i]))
            return np.vstack([X, new]), np.r_[y, [1] * len(new)]
    """
    checked = check(source, "--assignment", tmp_path, "--only", "smote")
    assert checked["smote"]["mistake"] == "nearest-sliced-off"
    assert "Where does your slice start?" in checked.html


@pytest.mark.parametrize("name", SAMPLERS)
def test_new_rows_alone_are_named(name):
    def answer(X, y, seed, ratio=None, k=1, m=None):
        return tuple(part[len(X) :] for part in sampler(name)(X, y, seed, ratio, k, m))

    result = grade(name, answer)
    assert (result.mistake, share(result)) == ("only-new-rows", 0.5)


@pytest.mark.parametrize(
    ("name", "library", "keywords", "slug"),
    [
        ("random_over_sample", "RandomOverSampler", {}, None),
        ("smote", "SMOTE", {"k": "k_neighbors"}, None),
        ("smote", "SMOTE", {}, "k-ignored"),
        ("adasyn", "ADASYN", {"k": "n_neighbors"}, None),
        ("adasyn", "ADASYN", {}, "k-ignored"),
        ("adasyn", "SMOTE", {"k": "k_neighbors"}, "same-for-every-point"),
        ("borderline_smote", "BorderlineSMOTE", {"k": "k_neighbors", "m": "m_neighbors"}, None),
        ("borderline_smote", "BorderlineSMOTE", {"m": "m_neighbors"}, "k-ignored"),
        ("borderline_smote", "BorderlineSMOTE", {"k": "k_neighbors"}, "m-ignored"),
        ("borderline_smote", "BorderlineSMOTE", {}, "m-ignored"),
        ("borderline_smote", "SMOTE", {"k": "k_neighbors"}, "plain-smote"),
    ],
)
def test_the_library_passes_when_given_the_parameters(name, library, keywords, slug):
    result = grade(name, through_library(library, keywords))
    status = "partial" if slug in NEAR_MISSES else "failed" if slug else "passed"
    assert (result.status, result.mistake) == (status, slug)


def through_library(library, keywords):
    from imblearn import over_sampling

    def answer(X, y, ratio, seed, k=None, m=None):
        passed_on = {keyword: {"k": k, "m": m}[size] for size, keyword in keywords.items()}
        made = getattr(over_sampling, library)
        return made(sampling_strategy=ratio, random_state=seed, **passed_on).fit_resample(X, y)

    return answer


@pytest.mark.parametrize("name", SAMPLERS)
def test_absurd_values_fail_without_a_crash(name):
    exercise, entry = ASSIGNMENT.exercises[name], entry_of(name, 0)
    values = [
        lambda X, y: "text",
        lambda X, y: ([], []),
        lambda X, y: ({}, None),
        lambda X, y: (X * np.nan, y),
        lambda X, y: (X * 1e300, y),
        lambda X, y: (X, 1 - y),
        lambda X, y: (np.vstack([X, np.full((9, X.shape[1]), 1e308)]), [*y, *[1] * 9]),
        lambda X, y: (np.tile(X, (40, 1)), np.tile(y, 40)),
    ]
    for value in values:
        outcomes = [Outcome(value(*case[:2])) for case in entry.cases]
        assert judge(exercise, entry, outcomes).status == "failed"


def test_a_right_answer_has_room_for_the_differences_of_all_pairs(check):
    source = """
        import numpy as np
        from imblearn.over_sampling import ADASYN, SMOTE, BorderlineSMOTE

        def resample(sampler, X, y):
            differences = X[:, None] - X[None]
            squares = differences**2
            assert np.sqrt(squares.sum(axis=2)).shape == (len(X), len(X))
            return sampler.fit_resample(X, y)

        def smote(X, y, ratio, k, seed):
            return resample(SMOTE(sampling_strategy=ratio, k_neighbors=k), X, y)

        def borderline_smote(X, y, ratio, k, m, seed):
            sampler = BorderlineSMOTE(sampling_strategy=ratio, k_neighbors=k, m_neighbors=m)
            return resample(sampler, X, y)

        def adasyn(X, y, ratio, k, seed):
            return resample(ADASYN(sampling_strategy=ratio, n_neighbors=k), X, y)
    """
    assert check(source, "--only", "smote,borderline_smote,adasyn").process.returncode == 0
