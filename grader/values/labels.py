"""When two keys, members or labels are the same, and an order for them that no hash seed moves."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.values.standins import Interval, Period, pandas_names

_EPOCH = dt.datetime(1970, 1, 1)
_DAY = 86_400 * 10**9
_NANOSECONDS = {"W": 7 * _DAY, "D": _DAY, "h": _DAY // 24, "m": 60 * 10**9, "s": 10**9}
_NANOSECONDS |= {"ms": 10**6, "us": 10**3, "ns": 1, "generic": 1}


@dataclass(frozen=True)
class _Time:
    """A date, a moment in a time zone or a duration, whichever library made it."""

    sort: str
    nanoseconds: int


def is_missing(value: Any) -> bool:
    """Whether it is `None`, NaN, `NaT` or `pd.NA`."""
    if isinstance(value, float | np.floating | np.datetime64 | np.timedelta64):
        return bool(value != value)
    return value is None or not pandas_names(type(value)).isdisjoint({"NAType", "NaTType"})


def identity(value: Any) -> Any:
    """Equal for the same value in another type: a date and its midnight, or two missing values."""
    if type(value) in (str, int):
        return value
    if is_missing(value):
        return None
    names = pandas_names(type(value))
    match value:
        case tuple():
            return tuple(map(identity, value))
        case set() | frozenset():
            return frozenset(map(identity, value))
        case dt.date() | dt.timedelta() | np.datetime64() | np.timedelta64():
            return _time(value)
        case _ if isinstance(value, Interval) or "Interval" in names:
            return Interval(identity(value.left), identity(value.right), value.closed)
        case _ if "Period" in names:
            return Period(str(value), value.freqstr)
    return value


def _time(value: Any) -> _Time:
    if isinstance(value, np.datetime64 | np.timedelta64):
        sort = "date" if isinstance(value, np.datetime64) else "duration"
        if np.datetime_data(value.dtype)[0] not in _NANOSECONDS:
            value = value.astype(f"{value.dtype.kind}8[D]")
        unit, step = np.datetime_data(value.dtype)
        return _Time(sort, int(value.astype("i8")) * step * _NANOSECONDS[unit])
    if pandas_names(type(value)):
        time = _time(value.asm8)
        return _Time("moment", time.nanoseconds) if getattr(value, "tz", None) else time
    if isinstance(value, dt.timedelta):
        return _Time("duration", _nanoseconds(value))
    if not isinstance(value, dt.datetime):
        return _Time("date", _nanoseconds(value - _EPOCH.date()))
    local, offset = _nanoseconds(value.replace(tzinfo=None) - _EPOCH), value.utcoffset()
    return _Time("date", local) if offset is None else _Time("moment", local - _nanoseconds(offset))


def _nanoseconds(duration: dt.timedelta) -> int:
    return duration // dt.timedelta(microseconds=1) * 1000


def rank(value: Any) -> tuple[int, Any]:
    """A sort key for values of any types. Containers that have no order of their own tie."""
    match identity(value):
        case int() | float() as number:
            return 0, number
        case str(text):
            return 1, text
        case _Time(_, nanoseconds):
            return 2, nanoseconds
        case tuple(items):
            return 3, list(map(rank, items))
        case frozenset(members):
            return 4, sorted(map(rank, members))
        case list() | dict() | np.ndarray():
            return 5, 0
        case other:
            return 6, repr(other)


def in_order(members: Any) -> list[Any]:
    # The type parts what `rank` holds equal, such as None and NaN.
    return sorted(members, key=lambda member: (rank(member), type(member).__name__))
