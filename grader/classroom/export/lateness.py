"""How many days late a submission is, given the due date and each student's extension."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from pathlib import Path

from grader.classroom.lists.dates import Order, order_of, read_date
from grader.classroom.lists.roster import Person, aliases, handles, people_in, read_list, rotations
from grader.classroom.lists.spreadsheet import Sheet, fold
from grader.classroom.storage.store import Record
from grader.errors import UserError
from grader.text import Text, verbatim

_END_OF_DAY = time(23, 59, 59)
_EXTENSION = (
    *("Extension", "Prolongation", "Deadline", "Due", "Due date", "New deadline", "Until"),
    *("Date limite", "Nouvelle date limite", "Échéance", "Délai", "Date", "Days", "Jours"),
    *("Extension (days)", "Extra days", "Prolongation (jours)", "Délai (jours)", "Nombre de jours"),
)
_DAYS = re.compile(r"\+?(\d{1,3}(?:[.,]\d+)?) ?(?:d|j|days?|jours?)?", re.IGNORECASE)

_NEEDS_DUE = Text(
    fr="`--penalty` et `--extensions` ont besoin de la date limite : ajoutez `--due`.",
    en="`--penalty` and `--extensions` need the due date: add `--due`.",
)
_NO_COLUMN = Text(
    fr="{file} n'a pas de colonne Prolongation (une date, ou un nombre de jours).",
    en="{file} has no Extension column (a date, or a number of days).",
)
_UNKNOWN = Text(
    fr="{where} : « {name} » n'est pas dans la classe. Corrigez ce nom, ou retirez la ligne.",
    en='{where}: "{name}" is not in the class. Correct the name, or remove the line.',
)
_SEVERAL = Text(
    fr="{where} : « {name} » peut désigner plusieurs personnes. Donnez son courriel ou son "
    "identifiant.",
    en='{where}: "{name}" may be several people. Give their email or their identifier.',
)
_TOO_EARLY = Text(
    fr="{where} : « {value} » est avant la date limite, {due}.",
    en='{where}: "{value}" is before the due date, {due}.',
)


@dataclass(frozen=True)
class Lateness:
    due: datetime | None
    # By student.
    submitted: Mapping[str, datetime]
    extensions: Mapping[str, datetime]

    def days(self, record: Record) -> int:
        """Each day begun counts. Canvas says that a file is late, but not by how much."""
        moment = self.submitted_at(record)
        if self.due is None or moment is None:
            return int(record.late and record.student not in self.extensions)
        delay = moment - self.extensions.get(record.student, self.due)
        return max(0, math.ceil(delay / timedelta(days=1)))

    def submitted_at(self, record: Record) -> datetime | None:
        return self.submitted.get(record.student, record.submitted_at)


@dataclass(frozen=True)
class ClassList:
    sheet: Sheet
    people: Sequence[Person]
    students: Mapping[Person, str]


def read_lateness(
    due: str | None,
    extensions: Path | None,
    order: Order | None,
    lists: Sequence[ClassList],
    records: Iterable[Record],
    penalised: bool,
) -> Lateness:
    """Of several lists, the first that dates a submission is believed."""
    if due is None:
        if extensions or penalised:
            raise UserError(_NEEDS_DUE)
        return Lateness(None, {}, {})
    deadline = read_date(due, verbatim("--due"), order, _END_OF_DAY)
    submitted: dict[str, datetime] = {}
    for listed in lists:
        own_order = order_of(person.submitted for person in listed.people) or order
        for person, student in listed.students.items():
            if person.submitted and student not in submitted:
                where = listed.sheet.where(person.row)
                submitted[student] = read_date(person.submitted, where, own_order)
    granted = _extensions(extensions, deadline, order, _index(lists, records)) if extensions else {}
    return Lateness(deadline, submitted, granted)


def _index(lists: Sequence[ClassList], records: Iterable[Record]) -> dict[str, set[str]]:
    """The submissions that each alias may mean. Someone who handed in nothing is ""."""
    index = defaultdict(set)
    for record in records:
        for alias in (*rotations(record.name), fold(record.student), record.platform_id):
            index[alias].add(record.student)
    for listed in lists[:1]:
        for person in listed.people:
            for alias in aliases(person):
                index[alias].add(listed.students.get(person, ""))
    for listed in lists[1:]:
        for person in listed.people:
            for alias in aliases(person):
                index[alias] = index[alias] or {listed.students.get(person, "")}
    index.pop("", None)
    return index


def _extensions(
    path: Path, due: datetime, order: Order | None, index: Mapping[str, set[str]]
) -> dict[str, datetime]:
    sheet = read_list(path, *_EXTENSION)
    column = sheet.column(*_EXTENSION)
    if column is None:
        raise UserError(_NO_COLUMN.fill(file=str(path)))
    order = order_of(row.at(column) for row in sheet.rows) or order
    granted: dict[str, datetime] = {}
    for person in people_in(sheet) if sheet.rows else ():
        where, value = sheet.where(person.row), person.row.at(column)
        if not value:
            continue
        if days := _DAYS.fullmatch(value):
            until = due + timedelta(days=float(days[1].replace(",", ".")))
        else:
            until = read_date(value, where, order, _END_OF_DAY)
        if until < due:
            raise UserError(_TOO_EARLY.fill(where=where, value=value, due=f"{due:%Y-%m-%d %H:%M}"))
        student = _whose(person, where, index)
        granted[student] = max(until, granted.get(student, until))
    return granted


def _whose(person: Person, where: Text, index: Mapping[str, set[str]]) -> str:
    """A misspelt name stops the export: it would otherwise cost someone points, unseen."""
    clues = ({fold(person.email)}, {*handles(person), person.platform_id}, rotations(person.name))
    meant = [{student for key in keys for student in index.get(key, ())} for keys in clues]
    if not any(meant):
        raise UserError(_UNKNOWN.fill(where=where, name=person.name))
    if len(students := set.intersection(*filter(None, meant))) != 1:
        raise UserError(_SEVERAL.fill(where=where, name=person.name))
    return students.pop()
