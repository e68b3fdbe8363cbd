"""Every kind of value that may be an argument or a result."""

import datetime as dt
from collections import Counter
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

words = st.sampled_from(["a", "A", "é", " a", "a < b", "a > b", "1", "nan", ""])
moments = st.datetimes(dt.datetime(1990, 1, 1), dt.datetime(2030, 1, 1))
durations = st.timedeltas(dt.timedelta(days=-99), dt.timedelta(days=99))
zones = st.sampled_from([dt.UTC, ZoneInfo("Europe/Paris")])
keys = (
    words
    | st.integers(-3, 3)
    | st.dates()
    | st.tuples(words, st.integers(0, 2))
    | st.frozensets(words, max_size=2)
)
scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.integers(10**30, 10**30 + 9),
    st.floats(),
    st.complex_numbers(max_magnitude=1e9),
    st.fractions(max_denominator=9),
    st.decimals(-9, 9, places=2),
    st.text(max_size=3),
    st.binary(max_size=2),
    st.dates(),
    st.times(),
    moments,
    st.builds(lambda moment, zone: moment.astimezone(zone), moments, zones),
    durations,
    moments.map(pd.Timestamp),
    moments.map(np.datetime64),
    durations.map(pd.Timedelta),
    st.sampled_from([pd.NA, pd.NaT, pd.Period("2024-03"), pd.Interval(0, 2.5), range(1, 9, 2)]),
)
arrays = npst.arrays(
    st.sampled_from(["bool", "int8", "uint64", "int64", "float32", "float64", "complex128", "U2"]),
    npst.array_shapes(min_side=0, max_side=3, max_dims=2),
)


def columns(size):
    def of(cells, dtype=None):
        lists = st.lists(cells, min_size=size, max_size=size)
        return lists.map(lambda items: pd.Series(items, dtype=dtype))

    small = st.integers(-3, 3)
    times = of(moments | st.none(), "datetime64[us]")
    return st.one_of(
        of(small, "int64"),
        of(small, "int8"),
        of(st.floats(), "float64"),
        of(st.booleans(), "bool"),
        of(words | st.none()),
        of(small | st.none(), "Int64"),
        of(st.booleans() | st.none(), "boolean"),
        of(words | st.none(), "string"),
        of(words | st.none(), "category"),
        of(words | small | st.none(), object),
        of(durations | st.none(), "timedelta64[us]"),
        times,
        times.map(lambda series: series.dt.tz_localize("UTC").dt.tz_convert("Europe/Paris")),
        times.map(lambda series: series.dt.to_period("M")),
        of(small, "int64").map(lambda series: pd.cut(series, [-3, 0, 3])),
    )


@st.composite
def tables(draw):
    size = draw(st.integers(0, 4))
    names = draw(st.lists(words | st.integers(0, 2), max_size=3))
    index = draw(
        st.just(pd.RangeIndex(size))
        | st.just(pd.date_range("2024-01-01", periods=size, name="day"))
        | columns(size).map(pd.Index)
        | st.lists(columns(size), min_size=2, max_size=2).map(pd.MultiIndex.from_arrays)
    )
    if not names:
        return draw(columns(size)).set_axis(index).rename(draw(words | st.none()))
    frame = pd.concat([draw(columns(size)) for _ in names], axis=1)
    return frame.set_axis(names, axis=1).set_axis(index)


values = tables() | st.recursive(
    scalars | arrays | st.sets(keys, max_size=4) | st.lists(words, max_size=4).map(Counter),
    lambda inner: (
        st.lists(inner | tables(), max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(keys, inner, max_size=3)
    ),
    max_leaves=4,
)
