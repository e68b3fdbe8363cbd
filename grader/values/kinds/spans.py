"""The intervals and periods of pandas, which often label a grouped table."""

from typing import Any

from grader.values.channel import Node, Reader, WireError, Writer, checked_keys
from grader.values.comparing import Comparison, Difference
from grader.values.kinds.shapes import alone
from grader.values.labels import identity
from grader.values.printing import Printer
from grader.values.standins import Interval, Period, as_pandas, pandas_names

TAGS: tuple[str, ...] = ("interval", "period")
_SIDES = ("left", "right", "both", "neither")
_LONGEST = 100


def holds(cls: type) -> bool:
    return cls in (Interval, Period) or not pandas_names(cls).isdisjoint({"Interval", "Period"})


def encode(value: Any, writer: Writer) -> Node:
    if hasattr(value, "closed"):
        return ["interval", writer.write(value.left), writer.write(value.right), value.closed]
    return ["period", str(value), value.freqstr]


def decode(node: Node, reader: Reader) -> Any:
    span: Interval | Period
    match node:
        case ["interval", left, right, closed] if closed in _SIDES:
            span = Interval(reader.read(left), reader.read(right), closed)
        case ["period", str(text), str(frequency)] if len(text + frequency) < _LONGEST:
            span = Period(reader.read(text), reader.read(frequency))
        case _:
            raise WireError("not a message")
    checked_keys([span])
    return as_pandas(span) if reader.exact else span


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    span = alone(given, how.typed)
    if not holds(type(span)):
        return Difference("type", given, expected)
    if hasattr(span, "closed") and span.closed == getattr(expected, "closed", None):
        same = not how.differ([span.left, span.right], [expected.left, expected.right])
    else:
        same = identity(span) == identity(expected)
    return None if same else Difference("value", given, expected)


def show(value: Any, printer: Printer) -> str:
    if not hasattr(value, "closed"):
        return printer.using("pandas", f"pd.Period({str(value)!r}, {value.freqstr!r})")
    left, right = printer.show(value.left), printer.show(value.right)
    return printer.using("pandas", f"pd.Interval({left}, {right}, {value.closed!r})")
