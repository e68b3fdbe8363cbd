"""What stands for an object that the grader's process does not rebuild."""

import inspect
from dataclasses import dataclass
from functools import lru_cache
from typing import Any


@dataclass(frozen=True)
class Opaque:
    """An object that is not a plain value. It matches no expected value."""

    description: str

    @classmethod
    def of(cls, value: object) -> "Opaque":
        """By its type, not its repr: that may be long, or hold an address that never recurs."""
        if value is ...:
            return cls("...")
        is_named = isinstance(value, type) or inspect.isroutine(value)
        name = f" {getattr(value, '__name__', '')}" if is_named else ""
        return cls(f"<{'class' if isinstance(value, type) else type(value).__name__}{name}>")

    def __repr__(self) -> str:
        return self.description


@dataclass(frozen=True)
class Interval:
    """A `pd.Interval`, such as a bin of `pd.cut`."""

    left: Any
    right: Any
    closed: str


@dataclass(frozen=True)
class Period:
    """A `pd.Period`, such as a month."""

    text: str
    freqstr: str

    def __str__(self) -> str:
        return self.text


def pandas_names(cls: type) -> frozenset[str]:
    """The classes of pandas that this one is or extends. Asking does not import pandas."""
    return _pandas_names(cls)


@lru_cache(maxsize=256)
def _pandas_names(cls: Any) -> frozenset[str]:
    return frozenset(c.__name__ for c in cls.__mro__ if str(c.__module__).startswith("pandas"))


def as_pandas(value: Any) -> Any:
    """An interval or a period as pandas has it. Any other value is left as it is."""
    import pandas as pd

    if isinstance(value, Interval):
        ends = pd.Series([value.left, value.right], dtype=object).infer_objects()
        is_number = isinstance(value.left, int | float)
        return pd.Interval(*((value.left, value.right) if is_number else ends), value.closed)
    return pd.Period(value.text, value.freqstr) if isinstance(value, Period) else value
