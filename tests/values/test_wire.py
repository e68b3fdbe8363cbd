"""The decoder reads a student's replies: any bytes give a plain value or a WireError."""

import json
import math
import sys
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from itertools import count, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

from grader.values import wire
from grader.values.kinds import DECODERS
from grader.values.wire import Opaque, WireError, decode, encode

quick = settings(max_examples=250, derandomize=True, deadline=None, database=None)

scalars = st.none() | st.booleans() | st.integers(1 - 2**63, 2**63 - 1) | st.floats() | st.text()
shapes = npst.array_shapes(min_side=0, max_side=3)
arrays = npst.arrays(st.sampled_from([bool, np.int64, np.float64]), shapes)
values = st.recursive(
    scalars | arrays,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers(0, 9) | st.text(max_size=2), inner, max_size=3)
    ),
    max_leaves=8,
)

# Heads that are near enough to real ones to get past the decoder's first tests.
sizes = st.integers(-1, 3) | st.sampled_from([2**31, 2**64, True, 1.0])
dtypes = st.sampled_from(["|b1", "<i8", "<f8", "O", "<U1", ["<f8"]])
array_heads = st.builds(lambda t, shape: ["array", t, *shape], dtypes, st.lists(sizes, max_size=3))
tags = st.sampled_from([*DECODERS, "pickle"])
heads = st.recursive(
    scalars | st.integers() | st.just("\ud800") | array_heads,
    lambda inner: st.builds(lambda tag, items: [tag, *items], tags, st.lists(inner, max_size=3)),
    max_leaves=6,
) | st.tuples(st.just("packed"), tags, tags | st.just("number"), array_heads)


def message(head, body=b""):
    return json.dumps(head).encode() + b"\n" + body


def assert_plain_or_refused(content):
    try:
        value = decode(content)
    except WireError:
        return
    # Whatever comes out can be shown and stored.
    repr(value).encode()
    assert repr(decode(encode(value))) == repr(value)


@quick
@given(values)
def test_plain_values_come_back_the_same(value):
    assert repr(decode(encode(value))) == repr(value)


@quick
@given(heads, st.integers(0, 4).flatmap(lambda n: st.binary(min_size=8 * n, max_size=8 * n)))
def test_forged_heads(head, body):
    assert_plain_or_refused(message(head, body))


@quick
@given(values, st.integers(0, 200), st.integers(0, 3), st.binary(max_size=3))
def test_damaged_messages(value, position, length, patch):
    content = encode(value)
    position %= len(content)
    assert_plain_or_refused(content[:position] + patch + content[position + length :])


COLLIDING = [["tuple", *key] for key in product([0, 2**61 - 1, 2**62 - 2], repeat=5)]
HOSTILE = {
    "nothing": b"",
    "a pickle": b"\x80\x04K\x01.",
    "deep": b"[" * 100_000,
    "deep and well formed": b'["list",' * 40 + b"1" + b"]" * 40,
    "many small lists": b'["list"' + b',["list"]' * 10**6 + b"]",
    "a long integer": b"9" * 100_000,
    "an empty array with many rows": message(["array", "<f8", 10**7, 0]),
    "many such arrays": message(["list", *[["array", "<f8", 10**6, 0]] * 9]),
    "a packed list too long": message(["packed", "list", "list", ["array", "<f8", 10**6, 0]]),
    "an array without its bytes": message(["array", "<f8", 2], bytes(8)),
    "bytes left over": message(1, b"x"),
    "an array of objects": message(["array", "|O", 1], bytes(8)),
    "a list as a label": message(["labelled", ["list", ["list"]], ["array", "|b1", 1]], b"\0"),
    "too few labels": message(["labelled", ["list"], ["array", "|b1", 1]], b"\0"),
    "a table of a billion rows": message(["table", ["range", 0, 10**9, 1, None], None]),
    "what only an argument may be": message(["range", 0, 10**9, 1]),
    "a huge integer": message(["integer", "f" * 10**6]),
    "keys that collide": message(["dict", *(part for key in COLLIDING for part in (key, 0))]),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_messages_are_refused_cheaply(name):
    tracemalloc.start()
    try:
        with pytest.raises(WireError):
            decode(HOSTILE[name])
        # Python 3.14 lets a parser nest as deep as the C stack allows before it refuses.
        fills_the_stack = name == "deep" and sys.version_info >= (3, 14)
        allowed = 2**24 if fills_the_stack else 2**20 + 2 * len(HOSTILE[name])
        assert tracemalloc.get_traced_memory()[1] < allowed
    finally:
        tracemalloc.stop()


LONG_LISTS = {
    "floats": ([0.5] * 99, True),
    "labels": ((1,) * 99, True),
    "flags": ([True] * 99, True),
    "lists": ([[0.5, 1.5]] * 99, True),
    "tuples": ([(1, 2)] * 99, True),
    "arrays": ([np.ones(2)] * 99, True),
    "mixed numbers": ([(1, 0.5)] * 99, False),
    "ragged": ([[1]] * 99 + [[1, 2]], False),
    "ragged arrays": ([np.ones(1)] * 99 + [np.ones(2)], False),
    "words": (["1"] * 99, False),
}


@pytest.mark.parametrize("name", LONG_LISTS)
def test_a_long_list_travels_as_one_array_and_keeps_its_types(name):
    value, packed = LONG_LISTS[name]
    assert encode(value).startswith(b'["packed"') == packed
    assert repr(decode(encode(value))) == repr(value)


def test_any_byte_is_a_proper_bool():
    assert decode(message(["array", "|b1", 2], b"\x02\x00")).tobytes() == b"\x01\x00"


def test_values_past_the_limits_are_not_sent():
    cycle = []
    cycle.append(cycle)
    for value in (cycle, count(), np.empty((10**9, 0)), np.zeros(5 * 10**6), ["x" * 10**5] * 400):
        with pytest.raises(WireError):
            encode(value)


def test_values_near_the_limits_cross():
    rows = np.ones((20_000, 10))
    for value in (rows.tolist(), list(rows), np.ones((300_000, 10))):
        assert np.array_equal(decode(encode(value)), value)
    nested = 1
    for _ in range(wire.MAX_DEPTH):
        nested = [nested]
    assert decode(encode(nested)) == nested


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Fraction(1, 4), 0.25),
        (Decimal("0.5"), 0.5),
        (np.array(3), 3),
        (np.array([2**63], dtype=np.uint64), [2**63]),
        (np.ma.array([1, 2], mask=[False, True]), np.array([1, math.nan])),
        ({np.int64(1): np.float32(0.5), (1, "a"): {2}}, {1: 0.5, (1, "a"): {2}}),
        ({range(2): 1}, {Opaque("<range>"): 1}),
        (object(), Opaque("<object>")),
        ("".upper, Opaque("<builtin_function_or_method upper>")),
        ("\ud800", "?"),
    ],
    ids=count(),
)
def test_other_values_are_reduced(value, expected):
    assert repr(decode(encode(value))) == repr(expected)


def test_an_object_that_equals_everything_arrives_equal_to_nothing():
    class Agreeable(float):
        def __eq__(self, other):
            return True

    assert decode(encode(Agreeable(2))) != 1


def test_a_long_column_of_words_crosses():
    frame = pd.DataFrame({name: ["Lyon", None, "Nice"] * 70_000 for name in "abc"})
    pd.testing.assert_frame_equal(decode(encode(frame)).to_pandas(), frame)


def test_a_label_may_repeat():
    series = decode(encode(pd.Series(range(1000), [0] * 999 + ["last"])))
    assert (series[0], series["last"], "other" in series) == (0, 999, False)


def test_a_long_series_keeps_its_labels_and_values():
    series = wire.decode(wire.encode(pd.Series(range(600), index=range(5, 605))))
    assert (series[5], np.asarray(series).tolist()) == (0, list(range(600)))
