from datetime import datetime

import pytest

from grader.classroom.lists.dates import order_of, read_date
from grader.errors import UserError
from grader.text import verbatim

WHERE = verbatim("line 3")


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-08-14 18:30",
        "2026-08-14T18:30:00",
        "vendredi 14 août 2026, 18:30",
        "Friday, 14 August 2026, 6:30 PM",
        "Friday, August 14, 2026, 6:30\u202fPM",
        "14 AOUT 2026 à 18 h 30",
        "14/08/2026 18h30",
        "8/14/26 18:30",
        "14.08.2026 18:30:00",
    ],
)
def test_spellings(spelling):
    assert read_date(spelling, WHERE) == datetime(2026, 8, 14, 18, 30)


def test_day_and_month_are_never_guessed():
    with pytest.raises(UserError, match=r'line 3: in "03/04/2026".*--date-order'):
        read_date("03/04/2026", WHERE)
    assert read_date("03/04/2026", WHERE, "DMY") == datetime(2026, 4, 3)
    assert read_date("03/04/2026", WHERE, "MDY") == datetime(2026, 3, 4)
    assert read_date("2026-03-04", WHERE, "DMY") == datetime(2026, 3, 4)
    assert order_of(["03/04/2026", "25/03/2026", "2026-03-25"]) == "DMY"
    assert order_of(["03/04/2026", "2026-03-25"]) is None
    assert order_of(["03/25/2026", "25/03/2026"]) is None


@pytest.mark.parametrize(
    "value", ["demain", "14 mars", "46095", "31/02/2026", "1 " * 5000], ids=len
)
def test_what_is_not_a_full_date_is_refused(value):
    with pytest.raises(UserError, match="not a full date"):
        read_date(value, WHERE)
