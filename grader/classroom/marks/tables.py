"""The marks as rows of SQLite. A change adds a row, so nothing that was saved is ever lost."""

import sqlite3
from collections.abc import Iterator
from dataclasses import fields
from typing import NamedTuple

import msgspec

from grader.classroom.marks.mark import Mark

FORMAT = 2

_SCHEMA = f"""
CREATE TABLE history (
    version INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    exercise TEXT NOT NULL,
    share REAL CHECK (share BETWEEN 0 AND 1),
    bonus REAL NOT NULL CHECK (bonus >= 0),
    criteria TEXT NOT NULL,
    comment TEXT NOT NULL,
    settles INTEGER NOT NULL,
    apart INTEGER NOT NULL,
    marker TEXT NOT NULL,
    given_at TEXT NOT NULL,
    answer TEXT NOT NULL,
    verdict TEXT NOT NULL,
    used_code TEXT NOT NULL,
    pictures TEXT NOT NULL,
    files TEXT NOT NULL
);
CREATE INDEX by_answer ON history (student, exercise);
CREATE VIEW marks AS SELECT * FROM history AS mark WHERE version = (
    SELECT max(version) FROM history WHERE student = mark.student AND exercise = mark.exercise
);
PRAGMA user_version = {FORMAT};
"""
_JSON_COLUMNS = ("criteria", "used_code")
_GIVEN_COLUMNS = [field.name for field in fields(Mark) if field.name != "version"]


class Row(NamedTuple):
    student: str
    exercise: str
    mark: Mark


def empty_database() -> sqlite3.Connection:
    """In memory."""
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.executescript(_SCHEMA)
    return database


def select(database: sqlite3.Connection, table: str, **wanted: str) -> Iterator[Row]:
    """The rows of `history` or of `marks` that have these values, oldest first."""
    cursor = _query(database, "*", table, wanted)
    columns = [column[0] for column in cursor.description]
    for cells in cursor:
        values = dict(zip(columns, cells, strict=True))
        values.update({column: msgspec.json.decode(values[column]) for column in _JSON_COLUMNS})
        yield Row(
            values["student"], values["exercise"], msgspec.convert(values, Mark, strict=False)
        )


def comments(database: sqlite3.Connection, table: str, **wanted: str) -> Iterator[tuple[str, str]]:
    """The exercise and the comment of the same rows."""
    return _query(database, "exercise, comment", table, wanted)


def histories(database: sqlite3.Connection, **wanted: str) -> dict[tuple[str, str], list[Mark]]:
    """By student and exercise, oldest first."""
    found: dict[tuple[str, str], list[Mark]] = {}
    for student, exercise, mark in select(database, "history", **wanted):
        found.setdefault((student, exercise), []).append(mark)
    return found


def insert(database: sqlite3.Connection, row: Row) -> int:
    """Returns the version that it gets."""
    values = {"student": row.student, "exercise": row.exercise}
    values.update({column: getattr(row.mark, column) for column in _GIVEN_COLUMNS})
    values.update({name: msgspec.json.encode(values[name]).decode() for name in _JSON_COLUMNS})
    places = ", ".join(f":{column}" for column in values)
    query = f"INSERT INTO history ({', '.join(values)}) VALUES ({places})"
    return database.execute(query, values).lastrowid or 0


def _query(
    database: sqlite3.Connection, columns: str, table: str, wanted: dict[str, str]
) -> sqlite3.Cursor:
    conditions = " AND ".join(f"{column} = :{column}" for column in wanted) or "1"
    query = f"SELECT {columns} FROM {table} WHERE {conditions} ORDER BY version"
    return database.execute(query, wanted)
