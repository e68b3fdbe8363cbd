"""Every supported value matches itself after the trip, and an argument keeps its type."""

import os
import pickle
import subprocess
import sys
from collections import namedtuple

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings

from grader.author import Close, Text, Value
from grader.judging.compare import matches
from grader.judging.display import show_result, show_value
from grader.judging.typed import judge_typed
from grader.model.calls import Outcome
from grader.model.key import KeyEntry, Known
from grader.values import imports_for, source_of, wire
from tests.values.strategies import values

EXAMPLES = 100
JUDGES = [Close(0, 0), Close(0, 0, ordered=True), Close(0, 0, index=False)]
ECHO = """
import pickle, sys
from grader.values import wire
cases = pickle.load(sys.stdin.buffer)
pickle.dump([wire.encode(wire.decode_exact(case)) for case in cases], sys.stdout.buffer)
"""


@pytest.fixture(scope="module")
def drawn():
    found = []

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(values)
    def collect(value):
        found.append(value)

    collect()
    return found


def assert_same(one, other):
    assert type(one) is type(other)
    if isinstance(one, pd.DataFrame):
        pd.testing.assert_frame_equal(one, other, check_exact=True, check_index_type=True)
    elif isinstance(one, pd.Series):
        pd.testing.assert_series_equal(one, other, check_exact=True, check_index_type=True)
    elif isinstance(one, np.ndarray):
        np.testing.assert_array_equal(one, other, strict=True)
    elif isinstance(one, dict):
        assert list(one) == list(other)
        assert_same(list(one.values()), list(other.values()))
    elif isinstance(one, list | tuple):
        for pair in zip(one, other, strict=True):
            assert_same(*pair)
    else:
        assert repr(one) == repr(other) or one == other


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_a_value_sent_and_returned_matches_itself(drawn, hash_seed):
    echo = subprocess.run(
        [sys.executable, "-c", ECHO],
        input=pickle.dumps(list(map(wire.encode_exact, drawn))),
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        stdout=subprocess.PIPE,
        check=True,
    )
    for value, reply in zip(drawn, pickle.loads(echo.stdout), strict=True):
        for judge in JUDGES:
            assert matches(wire.decode(reply), wire.as_expected(value), judge), value


def test_a_variable_matches_itself(drawn):
    exercise = Value("x", title=Text(), statement=Text(), points=1)
    nested = [[("a", 1)], [["1", "2"]], {"a": {"x"}}, {"a": ["1"]}, ["007"], {}]
    for value in map(wire.as_sent, [*drawn, *nested]):
        entry = KeyEntry(((),), (Known("x", None, (Outcome(value),)),), ())
        assert judge_typed(exercise, entry, value).status == "passed", value


def test_an_argument_arrives_as_it_was_given(drawn):
    for value in drawn:
        assert_same(wire.as_given(value), value)


def test_the_source_of_a_value_builds_it(drawn):
    for value in drawn:
        names = {}
        exec("\n".join([*imports_for(value), f"built = {source_of(value)}"]), names)
        assert_same(names["built"], value)


def test_a_result_is_shown_and_its_source_matches_it(drawn):
    for value in map(wire.as_sent, drawn):
        assert "Labelled" not in show_value(value) + show_result(value).render("en")
        names = {}
        exec("\n".join([*imports_for(value), f"built = {source_of(value)}"]), names)
        assert matches(wire.as_sent(names["built"]), value, JUDGES[1]), value


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (namedtuple("Point", "x y")(1, 2), "Point"),
        ([len], "builtin_function_or_method"),
        (iter([]), "list_iterator"),
        (np.ma.array([1]), "MaskedArray"),
        (pd.Series([np.random.default_rng()]), "Generator"),
        (pd.Series([0, 1], dtype="Sparse[int]"), "dtype Sparse[int64, 0]"),
    ],
)
def test_an_argument_that_would_change_is_refused_by_name(value, name):
    with pytest.raises(wire.Unsendable) as refusal:
        wire.as_given(value)
    assert refusal.value.name == name
