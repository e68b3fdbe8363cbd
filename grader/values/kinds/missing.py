"""`None`, and the missing values of pandas. As results, those arrive as NaN and as numpy's NaT."""

import math
from typing import Any

import numpy as np

from grader.values.channel import Node, Reader, Writer
from grader.values.comparing import Comparison, Difference
from grader.values.labels import is_missing
from grader.values.printing import Printer
from grader.values.standins import pandas_names

TAGS: tuple[str, ...] = ("NA", "NaT")


def holds(cls: type) -> bool:
    return cls is type(None) or not pandas_names(cls).isdisjoint({"NAType", "NaTType"})


def encode(value: Any, writer: Writer) -> Node:
    return None if value is None else [_name(value)]


def decode(node: Node, reader: Reader) -> Any:
    if reader.exact:
        import pandas as pd

        return getattr(pd, node[0])
    return math.nan if node[0] == "NA" else np.datetime64("NaT", "ns")


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    """Outside a table, `None` is not NaN: it is what a function gives when it returns nothing."""
    same = is_missing(given) and (given is None) == (expected is None)
    return None if same else Difference("value", given, expected)


def show(value: Any, printer: Printer) -> str:
    return "None" if value is None else printer.using("pandas", f"pd.{_name(value)}")


def _name(value: Any) -> str:
    return type(value).__name__.removesuffix("Type")
