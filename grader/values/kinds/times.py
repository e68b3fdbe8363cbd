"""Dates, times and durations, from Python, numpy or pandas. They are compared by value."""

import datetime as dt
from contextlib import suppress
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from grader.values.channel import EXACT_DTYPE, Node, Reader, Unsendable, WireError, Writer
from grader.values.comparing import Comparison, Difference
from grader.values.kinds.shapes import alone
from grader.values.labels import identity, is_missing
from grader.values.printing import Printer
from grader.values.standins import pandas_names

TAGS: tuple[str, ...] = ("date", "time", "datetime", "timedelta", "time64", "pandas-time")
_PYTHON = (dt.date, dt.time, dt.datetime, dt.timedelta)


def holds(cls: type) -> bool:
    return issubclass(cls, (*_PYTHON, np.datetime64, np.timedelta64))


def encode(value: Any, writer: Writer) -> Node:
    if isinstance(value, np.generic):
        if not EXACT_DTYPE.fullmatch(value.dtype.str):
            return encode(_in_nanoseconds(value, writer), writer)
        return ["time64", writer.write_buffer(np.array([value]), value.dtype.str)]
    if pandas_names(type(value)):
        return _encode_pandas(value, writer)
    writer.require(value, *_PYTHON)
    if isinstance(value, dt.timedelta):
        return ["timedelta", value.days, value.seconds, value.microseconds]
    if isinstance(value, dt.datetime | dt.time):
        tag = "time" if isinstance(value, dt.time) else "datetime"
        return [tag, value.isoformat(), _zone(value, writer), value.fold]
    return ["date", value.isoformat()]


def _in_nanoseconds(value: Any, writer: Writer) -> Any:
    if writer.exact:
        raise Unsendable(str(value.dtype))
    return value.astype(f"{value.dtype.kind}8[ns]")


def _zone(value: Any, writer: Writer) -> str | None:
    """The name of an argument's time zone, if it has more than a fixed offset."""
    if not writer.exact or value.tzinfo is None or isinstance(value.tzinfo, dt.timezone):
        return None
    if name := _zone_name(value):
        return name
    raise Unsendable(type(value.tzinfo).__name__)


def _zone_name(value: Any) -> str | None:
    # The second is pytz's, which pandas 2 uses.
    return getattr(value.tzinfo, "key", None) or getattr(value.tzinfo, "zone", None)


def _encode_pandas(value: Any, writer: Writer) -> Node:
    is_aware = getattr(value, "tz", None) is not None
    if writer.exact:
        zone = (_zone(value, writer) or value.utcoffset().total_seconds()) if is_aware else None
        return ["pandas-time", encode(value.asm8, writer), zone]
    if "Timedelta" in pandas_names(type(value)):
        return encode(value.asm8 if value.nanoseconds else value.to_pytimedelta(), writer)
    needs_numpy = value.nanosecond and not is_aware
    return encode(value.asm8 if needs_numpy else value.to_pydatetime(warn=False), writer)


def decode(node: Node, reader: Reader) -> Any:
    match node:
        case ["date", str(text)]:
            return dt.date.fromisoformat(text)
        case ["datetime" | "time" as tag, str(text), zone, int(fold)]:
            value = (dt.time if tag == "time" else dt.datetime).fromisoformat(text)
            tzinfo = ZoneInfo(zone) if zone and reader.exact else value.tzinfo
            return value.replace(tzinfo=tzinfo, fold=fold)
        case ["timedelta", int(days), int(seconds), int(microseconds)]:
            return dt.timedelta(days, seconds, microseconds)
        case ["time64", ["array", str(dtype), 1]] if dtype[1:2] in ("M", "m"):
            return reader.read_buffer(dtype, [1])[0]
        case ["pandas-time", time, zone] if reader.exact:
            return _as_pandas(reader.read(time), zone)
    raise WireError("not a message")


def _as_pandas(time: Any, zone: str | float | None) -> Any:
    import pandas as pd

    if isinstance(time, np.timedelta64):
        return pd.Timedelta(time)
    if zone is None:
        return pd.Timestamp(time)
    tzinfo = zone if isinstance(zone, str) else dt.timezone(dt.timedelta(seconds=zone))
    return pd.Timestamp(time).tz_localize("UTC").tz_convert(tzinfo)


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    time = alone(given, how.typed)
    if how.typed and isinstance(time, str):
        with suppress(ValueError):
            time = (dt.time if isinstance(expected, dt.time) else dt.datetime).fromisoformat(
                time.strip()
            )
    if time is None or not (holds(type(time)) or is_missing(time)):
        return Difference("type", given, expected)
    return None if identity(time) == identity(expected) else Difference("value", given, expected)


def show(value: Any, printer: Printer) -> str:
    if isinstance(value, np.generic):
        unit = np.datetime_data(value.dtype.str)[0]
        is_count = isinstance(value, np.timedelta64) and not is_missing(value)
        inside = int(value.astype("i8")) if is_count else str(value)
        return printer.using("numpy", f"np.{type(value).__name__}({inside!r}, {unit!r})")
    if pandas_names(type(value)):
        zone = _zone_name(value) if isinstance(value, dt.datetime) else None
        code = f"pd.{type(value).__name__}({str(value)!r})"
        return printer.using("pandas", f"{code}.tz_convert({zone!r})" if zone else code)
    if isinstance(getattr(value, "tzinfo", None), ZoneInfo):
        printer.modules.add("zoneinfo")
    return printer.using("datetime", repr(value))
