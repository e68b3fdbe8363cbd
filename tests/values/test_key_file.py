"""A key comes out of its file as it went in, and the previous release's still opens."""

import zlib
from dataclasses import fields

import msgspec
import numpy as np
import pandas as pd
import pytest

from grader.errors import UserError
from grader.key.frozen import freeze, thaw
from grader.model.calls import Outcome
from grader.model.key import KeyEntry, Known, KnownEdge
from grader.model.results import Failure
from grader.text import Text

WHY = Text(fr="Pourquoi {n}", en="Why {n}").fill(n=3)


def key_file(**key):
    return zlib.compress(msgspec.msgpack.encode(key))


def test_every_field_of_an_entry_is_stored():
    outcomes = (Outcome({1, 2}), Outcome(failure=Failure("KeyError", "")))
    known = Known("slug", WHY, outcomes, credit=0.5, inferred=True)
    cases = ((pd.Series([1], ["a"], "int8"),), (np.float32([2]),))
    edges, small = (KnownEdge(1, WHY, 0.25),), (KeyEntry(((3,),)),)
    entry = KeyEntry(cases, (known,), (known,), ("a", 2j), edges, True, small)
    for item in (entry, known):
        assert all(getattr(item, field.name) for field in fields(item))
    assert repr(thaw(freeze(7, {"f": entry}), None)) == repr((7, {"f": entry}))


def test_a_key_of_format_1_opens():
    head = (
        b'["tuple",["tuple",["tuple",3]],["list",["tuple","f",null,["list",["tuple",'
        b'["labelled",["list","a"],["array","<f8",1]],null]]]],["list"],["tuple"]]\n'
    )
    content = key_file(format=1, seed="4", entries={"f": head + np.array([2.5]).tobytes()})
    seed, entries = thaw(content, 4)
    assert (seed, entries["f"].cases) == (4, ((3,),))
    assert dict(entries["f"].accepted[0].outcomes[0].value) == {"a": 2.5}


@pytest.mark.parametrize(
    "content",
    [b"", key_file(format=3, seed="0", entries={}), key_file(format=2, seed="0", entries={"f": 1})],
)
def test_a_damaged_or_later_key_is_refused(content):
    with pytest.raises(UserError):
        thaw(content, None)
