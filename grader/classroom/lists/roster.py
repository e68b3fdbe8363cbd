"""Who is enrolled, from a roster, worksheet or gradebook, and whose work is whose."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from grader.classroom.lists.dates import read_date
from grader.classroom.lists.spreadsheet import Row, Sheet, fold, read_sheet, words
from grader.classroom.storage.store import Record
from grader.errors import UserError
from grader.text import Text

IDENTIFIER = ("Identifier", "Identifiant")
_FULL_NAME = (
    *("Full name", "Nom complet", "Nom et prénom", "Nom prénom", "Prénom et nom", "Prénom nom"),
    *("Student name", "Nom de l'étudiant"),
)
_NAME = ("Name", "Student", "Étudiant", "Étudiante", "Étudiant(e)", "Élève")
_FIRST_NAME = ("First name", "Given name", "Forename", "Prénom", "Prénoms")
_LAST_NAME = (
    *("Last name", "Surname", "Family name", "Nom de famille", "Nom", "Nom d'usage"),
    *("Nom usuel", "Nom de naissance", "Nom patronymique", "Patronyme"),
)
_EMAIL = (
    *("Email address", "Email", "Mail", "Adresse de courriel", "Courriel", "Adresse email"),
    *("Adresse mail", "Adresse électronique", "Mél"),
)
_IDS = (
    *IDENTIFIER,
    *("ID", "ID number", "Student ID", "Student number", "SIS User ID", "SIS Login ID", "Login"),
    *("Username", "GitHub", "GitHub username", "Numéro d'identification", "Numéro étudiant"),
    *("Numéro d'étudiant", "N° étudiant", "Numéro", "Matricule", "Nom d'utilisateur"),
)
_GROUP = ("Group", "Groupe")
_SUBMITTED = (
    *("Last modified (submission)", "Dernière modification (travail remis)"),
    *("Submitted", "Submitted at", "Remis le", "Rendu le"),
)
STATUS = ("Status", "Statut")
# Moodle's "Draft (not submitted)", which a lateness or a grade may follow.
_DRAFT = re.compile(r"(draft|brouillon)\b", re.IGNORECASE)
_MOST_WORDS = 12
_TITLES = (*_FULL_NAME, *_NAME, *_FIRST_NAME, *_LAST_NAME, *_EMAIL, *_IDS, *_GROUP)

_NOBODY = Text(fr="{file} ne contient aucun étudiant.", en="{file} lists no student.")


@dataclass(frozen=True)
class Person:
    name: str
    row: Row
    email: str = ""
    ids: tuple[str, ...] = ()
    group: str = ""
    platform: str = "plain"
    # The number that the platform also puts in the names of the files.
    platform_id: str = ""
    # When the work was handed in, as the list spells it.
    submitted: str = ""
    is_draft: bool = False

    @property
    def submitted_at(self) -> datetime | None:
        """None if the list gives no date, or none that can be read without a guess."""
        try:
            return read_date(self.submitted, Text()) if self.submitted else None
        except UserError:
            return None


def read_roster(path: Path) -> list[Person]:
    return people_in(read_list(path))


def read_list(path: Path, *more_titles: str) -> Sheet:
    return read_sheet(path, (*_TITLES, *more_titles))


def people_in(sheet: Sheet) -> list[Person]:
    full, plain = sheet.column(*_FULL_NAME), sheet.column(*_NAME)
    first, last = sheet.column(*_FIRST_NAME), sheet.column(*_LAST_NAME)
    email, group = sheet.column(*_EMAIL), sheet.column(*_GROUP)
    identifier, id_columns = sheet.column(*IDENTIFIER), [sheet.column(title) for title in _IDS]
    canvas_id, submitted = canvas_id_column(sheet), sheet.column(*_SUBMITTED)
    status = sheet.column(*STATUS)
    people = []
    for row in sheet.rows:
        participant = re.fullmatch(r"participant\s*(\d+)", row.at(identifier), re.IGNORECASE)
        platform, number = ("moodle", participant[1]) if participant else ("plain", "")
        if canvas_id is not None:
            # Rows without an id are those of the points and the posting policy.
            if not (number := as_id(row.at(canvas_id))):
                continue
            platform = "canvas"
        ids = tuple(as_id(row.at(column)) for column in id_columns if row.at(column))
        parts = (row.at(first), row.at(plain if last is None else last))
        names = (row.at(full), " ".join(parts).strip(), row.at(email), *ids, row.at(group))
        if name := next(filter(None, names), ""):
            details = (row.at(email), ids, row.at(group), platform, number)
            date, is_draft = row.at(submitted).strip("-"), bool(_DRAFT.match(row.at(status)))
            people.append(Person(name, row, *details, submitted=date, is_draft=is_draft))
    if not people:
        raise UserError(_NOBODY.fill(file=str(sheet.path)))
    return people


def as_id(cell: str) -> str:
    """A spreadsheet or pandas may have saved 7001 as 7001.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", cell)


def canvas_id_column(sheet: Sheet) -> int | None:
    is_canvas = sheet.column("SIS Login ID", "SIS User ID") is not None or (
        [fold(title) for title in sheet.header[:3]] == ["student", "id", "section"]
    )
    return sheet.column("ID") if is_canvas else None


def match(people: Sequence[Person], records: Iterable[Record]) -> dict[Person, str]:
    """The submission of each person who surely has one. Two who could be mixed up get none."""
    authors = [_author(record) for record in records]
    # In a Moodle download, a group looks like a student, and its number may be a student's too.
    groups: dict[str, list[str]] = {fold(person.group): [] for person in people if person.group}
    alone = []
    for author in authors:
        if fold(author.name) in groups:
            groups[fold(author.name)].append(author.student)
        elif not author.group:
            alone.append(author)
    found: dict[Person, str] = {}
    for person_keys, author_keys in _PASSES:
        taken = set(found.values())
        waiting = [person for person in people if person not in found]
        left = [author for author in alone if author.student not in taken]
        found |= _pairs(waiting, left, person_keys, author_keys)
    for person in people:
        if len(students := groups.get(fold(person.group), [])) == 1:
            found.setdefault(person, students[0])
    return found


def aliases(person: Person) -> set[str]:
    """The ways in which a file or another list may name someone."""
    return rotations(person.name) | handles(person)


def rotations(name: str) -> set[str]:
    """Nothing says which words are the family name: "Jean Le Gall" is "legalljean" too."""
    parts = words(name)[:_MOST_WORDS]
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def handles(person: Person) -> set[str]:
    return set(map(fold, (person.email, person.email.partition("@")[0], *person.ids))) - {""}


class _Author(NamedTuple):
    """A record without its result, so that a large class need not stay in memory."""

    student: str
    name: str
    platform: str
    platform_id: str
    group: bool


def _author(record: Record) -> _Author:
    return _Author(record.student, record.name, record.platform, record.platform_id, record.group)


def _number(who: Person | _Author) -> set[str]:
    return {f"{who.platform} {who.platform_id}"} if who.platform_id else set()


def _runs_of_words(author: _Author) -> set[str]:
    """What "td3-jean-dupont-final" holds. The shortest runs would match by chance."""
    parts = words(author.name)[:_MOST_WORDS] if author.platform == "plain" else []
    runs = ("".join(parts[i:j]) for i in range(len(parts)) for j in range(i + 1, len(parts) + 1))
    return {run for run in runs if len(run) >= 5}


_PASSES: tuple[tuple[Callable[[Person], set[str]], Callable[[_Author], set[str]]], ...] = (
    (_number, _number),
    (aliases, lambda author: {fold(author.name)}),
    (aliases, _runs_of_words),
)


def _may_be(person: Person, author: _Author) -> bool:
    if person.platform != author.platform or not (person.platform_id and author.platform_id):
        return True
    # Two numbers are two people, even under one name. Among groups, a number alone proves nothing.
    named = not person.group or fold(person.name) in fold(author.name)
    return person.platform_id == author.platform_id and named


def _pairs(
    people: list[Person],
    authors: list[_Author],
    person_keys: Callable[[Person], set[str]],
    author_keys: Callable[[_Author], set[str]],
) -> dict[Person, str]:
    index = defaultdict(set)
    for person in people:
        for key in person_keys(person):
            index[key].add(person)
    claims = defaultdict(list)
    for author in authors:
        named = {person for key in author_keys(author) for person in index.get(key, ())}
        if len(candidates := [person for person in named if _may_be(person, author)]) == 1:
            claims[candidates[0]].append(author.student)
    return {person: students[0] for person, students in claims.items() if len(students) == 1}
