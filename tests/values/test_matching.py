"""The expected value's kind decides the comparison, and the student's type stays free."""

import datetime as dt
from fractions import Fraction
from itertools import count
from math import factorial, inf, nan

import numpy as np
import pandas as pd
import pytest

from grader.author import Close
from grader.judging.compare import comparison_of
from grader.judging.differences import explain
from grader.judging.display import show_sides
from grader.values.wire import as_sent

SERIES = pd.Series([1.5, 2.5, 4.0], ["x", "y", "z"], name="rent")
FRAME = pd.DataFrame({"town": ["Lyon", "Nice", None], "rent": [700, nan, 650]}, index=[4, 5, 6])
REPEATED = pd.Series([1, 2, 3], ["a", "a", "b"])
SHUFFLED = FRAME.iloc[[2, 0, 1], ::-1]

# Given, then expected, then the options of Close.
RIGHT = [
    (3.0, 3),
    (factorial(40), factorial(40)),
    (Fraction(1, 3), 1 / 3),
    (1 + 2.00001j, 1 + 2j),
    (np.float32("nan"), nan),
    ([inf, -inf], np.array([inf, -inf])),
    ({"b", "a", "c"}, {"a", "b", "c"}),
    (["b", "a"], {"a", "b"}),
    ({0.1 + 0.2, 1}, {0.3, 1}),
    ({"A": 2, "a": 1}, {"a": 1, "A": 2}),
    (dt.datetime(2024, 3, 1), pd.Timestamp("2024-03-01")),
    (np.datetime64("2024-03-01"), dt.date(2024, 3, 1)),
    (pd.Timedelta(hours=36), dt.timedelta(days=1.5)),
    (SERIES[::-1].rename("other"), SERIES),
    (SERIES.to_dict(), SERIES),
    (SERIES, SERIES.to_dict()),
    ([1.5, 2.5, 4], SERIES),
    (REPEATED[::-1], REPEATED),
    (SHUFFLED, FRAME),
    (FRAME.astype({"town": "category", "rent": "Int64"}), FRAME),
    (SHUFFLED.reset_index(drop=True), FRAME, {"index": False}),
    (FRAME.reset_index(drop=True), FRAME, {"index": False, "ordered": True}),
    (np.array([[1], [2]]), [1, 2]),
    ([[1], [2]], np.array([1, 2])),
    ([np.array([1]), np.array([2])], [1, 2]),
    (SERIES[:1], 1.5),
    (FRAME["rent"].dtype, "float64"),
    (FRAME.columns, ["town", "rent"]),
    (FRAME.assign(rent=[701, nan, 650]), FRAME, {"within": {"rent": 2}}),
]
# The same, with what the student is told in between.
WRONG = [
    (factorial(12) + 1, factorial(12), None),
    (factorial(40) + 1, factorial(40), None),
    (float(factorial(25)), factorial(25), None),
    ([factorial(12) + 1, 0.5], [factorial(12), 0.5], "`[0]` is `479001601`"),
    (np.array([2**60 + 1]), np.array([2**60]), "`[0]` is"),
    (-inf, inf, None),
    (nan, 0.0, None),
    (1 - 2j, 1 + 2j, None),
    ("a < b", "a > b", None),
    ("Lyon", "lyon", None),
    (["a"], "a", "type `str` is wanted, not `list`"),
    ([3], 3, "type `int` is wanted, not `list`"),
    ([[1], [2]], [1, 2], "2 × 1, where 2"),
    ([], [[]], "size"),
    ({"b": 1}, {"a": 1}, "Missing key: `'a'`. Extra key: `'b'`"),
    (SERIES.set_axis(["z", "y", "x"]), SERIES, "not under the right index labels"),
    (SHUFFLED.set_axis([4, 5, 6]), FRAME, "not under the right index labels"),
    ("3", 3, "type `int` is wanted, not `str`"),
    ({"a": 1, "b": 2}, {"a": 1}, "Extra key: `'b'`"),
    ({"a": 2, "A": 1}, {"a": 1, "A": 2}, "`['a']` is `2`, where `1`"),
    ({"b": 2, "a": 1}, {"a": 1, "b": 2}, "not in the order", {"ordered": True}),
    ({"a"}, {"a", "b"}, "Missing member: `'b'`"),
    (["a", "a", "b"], {"a", "b"}, "Extra member: `'a'`"),
    ({1, 2}, [1, 2], "type `list` is wanted, not `set`"),
    (np.ones((2, 3)), np.ones((3, 2)), "2 × 3, where 3 × 2"),
    (dt.date(2024, 1, 3), dt.date(2024, 3, 1), None),
    ("2024-03-01", dt.date(2024, 3, 1), "not `str`"),
    (SERIES.set_axis(["z", "y", "x"]), SERIES, "cell: `['x']` is `4.0`, where `1.5`"),
    (SERIES.reset_index(drop=True), SERIES, "Missing from the index: `'x', 'y', 'z'`"),
    ([4, 2.5, 1.5], SERIES, "First wrong cell"),
    (SERIES[::-1], SERIES, "not in the order", {"ordered": True}),
    (SERIES.mean, SERIES, "not `method mean`"),
    (pd.Series([1, 1, 3], ["a", "a", "b"]), REPEATED, "no match"),
    (FRAME.set_axis(["Town", "rent"], axis=1), FRAME, "column: `'town'`. Extra column: `'Town'`"),
    (FRAME.assign(more=1), FRAME, "Extra column: `'more'`"),
    (FRAME.set_index("town"), FRAME, "`town` is in your index"),
    (FRAME, FRAME.set_index("town"), "`town` is wanted as the index"),
    (FRAME.fillna({"rent": 0}), FRAME, "`[5, 'rent']` is `0.0`, where `NaN`"),
    (FRAME.dropna(), FRAME, "Missing from the index: `5, 6`"),
    (FRAME.to_numpy(), FRAME, "type `DataFrame` is wanted"),
    (FRAME[:2], FRAME, "Number of rows: 2, where 3", {"index": False}),
    (FRAME.assign(rent=[650, nan, 700]), FRAME, "'rent']` is", {"index": False}),
    (SHUFFLED, FRAME, "not in the order", {"index": False, "ordered": True}),
    ((1, SERIES + 1), (1, SERIES), "In `[1]`: First wrong cell"),
]


def differ(given, expected, options=None, typed=False):
    return comparison_of(Close(**options or {}), typed).differ(as_sent(given), as_sent(expected))


@pytest.mark.parametrize("row", RIGHT, ids=count())
def test_a_right_value_matches(row):
    assert differ(*row) is None


@pytest.mark.parametrize("row", WRONG, ids=count())
def test_a_wrong_value_does_not_and_is_told_where(row):
    given, expected, said, *options = row
    how = comparison_of(Close(**dict(*options)))
    text = explain(differ(given, expected, *options), how)
    assert said in text.render("en") if said else text is None


@pytest.mark.parametrize(
    ("given", "expected", "right"),
    [
        (" Précision ", "precision", True),
        ("K-Means", "kmeans", True),
        ("a<b", "a < b", True),
        ("a < b", "a > b", False),
        ("x = 1", "x ≠ 1", False),
        ("C", "C++", False),
        ({"Recall": 1, "note": 0}, {"recall": 1}, True),
        ({"a": 2, "A": 1}, {"a": 1, "A": 2}, False),
        ({1: 5, 2: 7}, {1: 5}, False),
        (dict.fromkeys("abcdefg", 1), dict.fromkeys("abcdef", 1), False),
        (["Town", "Rent"], ["town", "rent"], False),
        ({"LYON", "NICE"}, {"Lyon", "Nice"}, False),
    ],
)
def test_a_typed_word_is_read_leniently_but_keeps_its_meaning(given, expected, right):
    assert (differ(given, expected, typed=True) is None) == right


def test_a_long_table_is_shown_around_its_first_wrong_cell():
    right = pd.DataFrame({"town": "Lyon", "rent": range(500)}).rename_axis("flat")
    wrong = right.replace({300: -1, 400: -1})
    given, expected = show_sides(as_sent(wrong), as_sent(right), differ(wrong, right))
    lines = given.render("en").splitlines()
    assert lines[0].split() == ["flat", "town", "rent"]
    assert "300   Lyon  **→ -1**" in lines
    assert (len(lines), lines[-1]) == (14, "<DataFrame 500 × 2>")
    assert "**→ 300**" in expected.render("en")
