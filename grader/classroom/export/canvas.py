"""A Canvas gradebook with one assignment's column, so that importing it can change no other."""

import re
from collections.abc import Mapping
from decimal import Decimal

from grader.classroom.export.cautions import Cautions
from grader.classroom.export.lateness import ClassList
from grader.classroom.export.outgoing import Outgoing
from grader.classroom.export.scale import read_number, spelled
from grader.classroom.lists.roster import as_id, canvas_id_column
from grader.classroom.lists.spreadsheet import Row, Sheet, fold
from grader.classroom.storage.store import Record
from grader.errors import UserError
from grader.text import Text

_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_NUMBER = re.compile(r"[(（]\s*(\d+)\s*[)）]\s*$")

_NOT_A_GRADEBOOK = Text(
    fr="{file} n'est pas un carnet de notes Canvas : il lui faut les colonnes Student, ID et "
    "Section.",
    en="{file} is not a Canvas gradebook: it needs the columns Student, ID and Section.",
)
_WHICH_COLUMN = Text(
    fr="Dites avec `--column` quel devoir de {file} remplir, parmi : {titles}.",
    en="Say with `--column` which assignment of {file} to fill in, among: {titles}.",
)
_EXCUSED = Text(fr="Dispense (EX) conservée dans Canvas", en="Kept as excused (EX) in Canvas")
_EMPTIED = Text(
    fr="Ancienne note retirée du carnet : son import peut l'effacer dans Canvas",
    en="Earlier grade taken out of the gradebook: importing it may clear that grade in Canvas",
)


def find_column(gradebook: ClassList, title: str | None) -> int | None:
    """The assignment's column, or None if the gradebook has no assignment yet."""
    sheet = gradebook.sheet
    if canvas_id_column(sheet) is None:
        raise UserError(_NOT_A_GRADEBOOK.fill(file=str(sheet.path)))
    found = assignments = [i for i, name in enumerate(sheet.header) if _NUMBER.search(name)]
    if title:
        found = [
            i
            for i, name in enumerate(sheet.header)
            if fold(title) in (fold(name), fold(_NUMBER.sub("", name)))
            and i not in _identity(sheet)
        ]
    # Even a lone column may be another assignment's, whose grades must not be overwritten.
    if title and len(found) == 1:
        return found[0]
    if not (assignments or found):
        return None
    titles = " ; ".join(sheet.header[i] for i in found or assignments)
    raise UserError(_WHICH_COLUMN.fill(file=str(sheet.path), titles=titles))


def points_possible(sheet: Sheet, column: int | None) -> Decimal | None:
    """Of the rows that are nobody's, the one with a number. The other is the posting policy."""
    number = canvas_id_column(sheet)
    rows = (row for row in sheet.rows if not row.at(number) and row.at(column)[:1].isdigit())
    row = next(rows, None)
    return read_number(row.at(column), sheet.where(row)) if row else None


def fill_gradebook(
    gradebook: ClassList,
    column: int | None,
    new_title: str,
    by_student: Mapping[str, Outgoing],
    maximum: Decimal,
    cautions: Cautions,
) -> bytes:
    sheet, kept = gradebook.sheet, _identity(gradebook.sheet)
    title = new_title if column is None else _NUMBER.sub(r"(\1)", sheet.header[column]).strip()
    rows = [Row(0, ("Points Possible", *[""] * (len(kept) - 1), spelled(maximum)))]
    for person in gradebook.people:
        outgoing, cell = by_student.get(gradebook.students.get(person, "")), person.row.at(column)
        if outgoing and cell.upper() == "EX":
            cautions.add(_EXCUSED, person.name)
        elif outgoing and outgoing.grade is not None:
            cell = spelled(outgoing.grade)
        elif outgoing and cell:
            cautions.add(_EMPTIED, f"{person.name} ({cell})")
            cell = ""
        elif re.fullmatch(r"\d+,\d\d?", cell):
            cell = cell.replace(",", ".")
        rows.append(Row(0, (*(as_id(person.row.at(i)) for i in kept), cell)))
    header = (*kept.values(), title)
    return Sheet(sheet.path, header, tuple(rows), bom=False).to_csv()


def feedback_paths(record: Record) -> list[str]:
    """Canvas takes the first two numbers of a name for those of the user and of their file."""
    if not (record.platform == "canvas" and record.upload_id):
        return []
    if record.platform_id.isdecimal():
        name = re.sub(r"[\W\d_]", "", record.name)[:80]
        name = "student" if name in ("", "anon") else name
    else:
        name = "anon"
    return [f"{name}_{record.platform_id}_{record.upload_id}_feedback.html"]


def _identity(sheet: Sheet) -> dict[int, str]:
    """The columns that say who a student is, each with the only title that Canvas accepts."""
    return {column: title for title in _IDENTITY if (column := sheet.column(title)) is not None}
