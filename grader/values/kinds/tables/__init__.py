"""Series and DataFrames, with the indexes and categories that they are made of."""

from grader.values.kinds.tables.matching import differ
from grader.values.kinds.tables.showing import show
from grader.values.kinds.tables.travelling import decode, encode
from grader.values.labelled import is_table
from grader.values.standins import pandas_names

__all__ = ["TAGS", "decode", "differ", "encode", "holds", "show"]

TAGS: tuple[str, ...] = ("table", "index", "pandas-array", "labelled")


def holds(cls: type) -> bool:
    return is_table(cls) or not pandas_names(cls).isdisjoint({"Index", "ExtensionArray"})
