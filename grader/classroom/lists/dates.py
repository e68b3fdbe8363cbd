"""Dates as Moodle, Excel and people write them, in French or English."""

import re
from collections.abc import Iterable
from datetime import datetime, time
from functools import cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from grader.errors import UserError
from grader.text import Text

if TYPE_CHECKING:
    from dateparser.date import DateDataParser

Order: TypeAlias = Literal["DMY", "MDY"]
ORDERS: tuple[Order, ...] = ("DMY", "MDY")

_LONGEST = 80
_IN_FIGURES = re.compile(r"(?<![\d:/.-])(\d\d?)[/.-](\d\d?)[/.-]\d\d")
_FRENCH_HOUR = re.compile(r"(?<=\d)\s*h\s*(?:(\d\d)\b|$)", re.IGNORECASE)
_YEAR_FIRST = re.compile(r"\d{4}[/.-]")

_NOT_A_DATE = Text(
    fr="{where} : « {value} » n'est pas une date complète. Écrivez par exemple 2026-03-14 23:59.",
    en='{where}: "{value}" is not a full date. Write for example 2026-03-14 23:59.',
)
_AMBIGUOUS = Text(
    fr="{where} : dans « {value} », le jour peut venir avant ou après le mois. "
    "Ajoutez `--date-order dmy` (jour d'abord) ou `--date-order mdy`.",
    en='{where}: in "{value}", the day may come before or after the month. '
    "Add `--date-order dmy` (day first) or `--date-order mdy`.",
)


def order_of(values: Iterable[str]) -> Order | None:
    """The order of day and month that a column of dates proves, as 25/03/2026 does."""
    pairs = [found.groups() for found in map(_IN_FIGURES.search, values) if found]
    proved = [order for i, order in enumerate(ORDERS) if any(int(pair[i]) > 12 for pair in pairs)]
    return proved[0] if len(proved) == 1 else None


def read_date(
    value: str, where: Text, order: Order | None = None, default_time: time = time.min
) -> datetime:
    """In local time, as Moodle's worksheet is. `where` locates the value in a message."""
    # The library misses the "18 h 30" of French typography, and some versions a bare "18h".
    text = _FRENCH_HOUR.sub(lambda hour: f":{hour[1] or '00'}", value.strip())
    readings = set()
    for each in _orders_to_try(text, order) if len(text) <= _LONGEST else ():
        found = _parser(each).get_date_data(text)
        if moment := found.date_obj:
            moment = moment if found.period == "time" else datetime.combine(moment, default_time)
            readings.add(moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment)
    if len(readings) != 1:
        problem = _AMBIGUOUS if readings else _NOT_A_DATE
        raise UserError(problem.fill(where=where, value=value[:_LONGEST]))
    return readings.pop()


def _orders_to_try(text: str, order: Order | None) -> tuple[str, ...]:
    # Some versions of the library would put the day before the month even after a year.
    if _YEAR_FIRST.match(text):
        return ("YMD",)
    if order:
        return (order,)
    return ORDERS if _IN_FIGURES.search(text) else ORDERS[:1]


@cache
def _parser(order: str) -> "DateDataParser":
    from dateparser.date import DateDataParser

    return DateDataParser(
        languages=["fr", "en"],
        settings={
            "DATE_ORDER": order,
            "PARSERS": ["absolute-time"],
            "REQUIRE_PARTS": ["day", "month", "year"],
            "RETURN_TIME_AS_PERIOD": True,
        },
    )
