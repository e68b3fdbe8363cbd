import runpy
from functools import cache
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from imblearn.under_sampling import CondensedNearestNeighbour
from scipy.stats import hypergeom

from exercises.common.rows import find_rows
from exercises.under_sampling.clouds import cloud, overlapping
from exercises.under_sampling.uniformity import lopsided_cut, odd_adjacency
from grader.assignment import load_assignment
from grader.key import Key
from reference.under_sampling import stores
from reference.under_sampling.neighbours import distances_to_others
from tests.exercises.assessing import assessed

ANSWERS = runpy.run_path(Path(__file__).parent / "data" / "under_sampling_answers.py")["ANSWERS"]
ASSIGNMENT = load_assignment()
NEAR_MISSES = {
    "edge-case",
    "k-ignored",
    "ratio-ignored",
    "rows-repeated",
    "row-out-of-the-draw",
    "wrong-count",
    "larger-class-cleaned",
}


@cache
def key(seed):
    return Key(ASSIGNMENT, seed)


def grade(name, answer, seed=0):
    exercise = ASSIGNMENT.exercises[name]
    return assessed(exercise, key(seed).entry(exercise), answer, seed)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", ANSWERS)
def test_each_sample_answer_gets_its_verdict(name, seed):
    results = [grade(name, answer, seed) for _, answer in ANSWERS[name]]
    halves = [result.mistake in NEAR_MISSES for result in results]
    assert [result.status == "partial" for result in results] == halves
    assert {result.status for result in results} <= {"passed", "partial", "failed"}
    verdicts = ["passed" if r.status == "passed" else r.mistake for r in results]
    assert verdicts == [verdict for verdict, _ in ANSWERS[name]]


@pytest.mark.parametrize("name", ANSWERS)
def test_hostile_values_fail(name):
    hostile = [
        lambda X, y: "text",
        lambda X, y: {"X": X, "y": y},
        lambda X, y: (object(), y),
        lambda X, y: ([], []),
        lambda X, y: (1.0, 2.0),
        lambda X, y: ([[1], [1, 2]], [0, 1]),
        lambda X, y: (X * np.nan, y),
        lambda X, y: (np.full_like(X, 1e308), y),
        lambda X, y: (X, y + np.inf),
        lambda X, y: (X[:, :, None], y),
        lambda X, y: (X, np.c_[y, y]),
        lambda X, y: (X[y == 1], y[y == 1]),
        lambda X, y: (X[[0] * 20_000], y[[0] * 20_000]),
        lambda X, y: pd.DataFrame(X),
    ]
    for make in hostile:
        assert grade(name, lambda X, y, *_, make=make: make(X, y)).status == "failed"


@pytest.mark.parametrize(
    ("keeps", "label"), [(lambda y: y >= 0, "wrongly kept"), (lambda y: y == 1, "wrongly dropped")]
)
def test_the_picture_numbers_the_rows_at_fault_on_a_small_case(keeps, label):
    result = grade("tomek_links", lambda X, y: (X[keeps(y)], y[keeps(y)]))
    before, after = result.plots
    X = np.vstack([np.column_stack([series.x, series.y]) for series in before.series])
    y = np.repeat([0, 1], [len(series.x) for series in before.series])
    assert X.shape == (10, 2)
    due = np.isin(np.arange(len(y)), find_rows(ANSWERS["tomek_links"][0][1](X, y)[0], X))
    (marked,) = (series for series in after.series if series.style in ("faulty", "missing"))
    assert marked.label.render("en") == label
    assert set(zip(marked.x, marked.y, strict=True)) == set(map(tuple, X[due != keeps(y)]))
    assert set(zip(marked.x, marked.y, strict=True)) <= {(name.x, name.y) for name in after.names}


def test_listed_stores_are_those_of_every_visiting_order():
    X, y = cloud(np.random.default_rng(3), overlapping(3, 7, 2, flanked=1))
    distances = distances_to_others(X)
    reached = set()
    for order in permutations(np.flatnonzero(y == 0)):
        store = [*np.flatnonzero(y), order[0]]
        for row in order[1:]:
            store += [row] * y[store[distances[row, store].argmin()]]
        reached.add(frozenset(store))
    listed = stores.in_any_order(stores.covering(distances, y), y)
    assert len(reached) > 1
    assert {frozenset(np.flatnonzero(store)) for store in listed} == reached


@pytest.mark.parametrize("seed", range(5))
def test_the_library_condenses_as_predicted(seed):
    X, y = cloud(np.random.default_rng(seed), overlapping(8, 22, 3))
    sampler = CondensedNearestNeighbour(random_state=seed)
    sampler.fit_resample(X, y)
    kept = np.isin(np.arange(len(y)), sampler.sample_indices_)
    predicted = stores.as_the_library(stores.covering(distances_to_others(X), y), y)
    assert kept.tolist() in predicted.tolist()


def test_a_cut_is_lopsided_exactly_from_the_stated_risk():
    def with_lead(count):
        lead, rest = np.arange(80) < count, np.zeros(3920, dtype=bool)
        rest[np.linspace(0, 3919, 1360 - count).astype(int)] = True
        return np.r_[lead, rest]

    most = max(n for n in range(81) if hypergeom.sf(n - 1, 4000, 80, 1360) > 1e-11)
    assert lopsided_cut(with_lead(most)) is None
    assert lopsided_cut(with_lead(most + 1)) == (80, most + 1)


def test_uniform_draws_look_uniform():
    rng = np.random.default_rng(0)
    draws = [rng.permutation(4000) < 1360 for _ in range(500)]
    assert all(lopsided_cut(kept) is None and odd_adjacency(kept) is None for kept in draws)


def test_rows_are_found_to_float32_precision_and_no_further():
    X = np.random.default_rng(0).normal(size=(200, 3)) * [1e-3, 1, 1e4]
    assert find_rows(X[::-1].astype(np.float32), X).tolist() == list(range(199, -1, -1))
    assert find_rows(X.round(6), X).tolist() == list(range(200))
    assert (find_rows(X + np.array([0, 1e-5, 0]), X) == -1).all()
