"""Moodle's offline grading worksheet, and the names in its zip of feedback files."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from html import escape

from grader.classroom.export.cautions import Cautions
from grader.classroom.export.lateness import ClassList
from grader.classroom.export.outgoing import Outgoing
from grader.classroom.export.scale import read_number, spelled
from grader.classroom.lists.roster import Person
from grader.classroom.lists.spreadsheet import fold
from grader.classroom.storage.store import Record
from grader.errors import UserError
from grader.report.markup import plain
from grader.text import Language, Text

_GRADE = ("Grade", "Note")
_MAXIMUM = ("Maximum grade", "Note maximale")
_CHANGEABLE = ("Grade can be changed", "La note peut être modifiée")
_COMMENT = ("Feedback comments", "Feedback par commentaires", "Commentaires de feedback")

# Our paragraph is told from the instructor's own by its opening, so that it can be replaced.
_OPENING = Text(fr="Bilan de la correction", en="Grading summary")
_OURS = re.compile(f"<p[^<>]*>(?:{_OPENING.fr}|{_OPENING.en})<br[^<>]*>(?:[^<]|<br[^<>]*>)*</p>")

_NOT_A_WORKSHEET = Text(
    fr="{file} n'est pas une feuille d'évaluation Moodle en français ou en anglais : il lui faut "
    "les colonnes Identifiant (« Participant123 ») et Note.",
    en="{file} is not a Moodle grading worksheet in French or English: it needs the columns "
    'Identifier ("Participant 123") and Grade.',
)
_NAMED_SCALE = Text(
    fr="{file} note avec un barème à niveaux. Dans Moodle, choisissez le type de note « Point ».",
    en='{file} grades on a named scale. In Moodle, set the grade type to "Point".',
)
_LOCKED = Text(
    fr="Note verrouillée dans Moodle, ligne laissée telle quelle",
    en="Grade locked in Moodle, row left as it was",
)
_REPLACED = Text(
    fr="Une autre note figurait déjà dans la feuille ; pour la remplacer, cochez à l'import la "
    "case qui autorise à modifier les notes plus récentes",
    en="The worksheet already had another grade; to replace it, tick the upload's box that "
    "allows updating more recent records",
)
_NO_COMMENTS = Text(
    fr="La feuille n'a pas de colonne de commentaires : seules les notes y sont écrites.",
    en="The worksheet has no column for comments: only the grades are filled in.",
)
_SEPARATOR = Text(
    fr="La feuille garde son séparateur, {separator} : choisissez-le à l'import dans Moodle.",
    en="The worksheet keeps its separator, {separator}: choose it in Moodle's upload form.",
)


def maximum_grade(worksheet: ClassList) -> Decimal | None:
    """Also checks that the list is a worksheet that can be filled in."""
    sheet = worksheet.sheet
    if sheet.column(*_GRADE) is None or all(p.platform != "moodle" for p in worksheet.people):
        raise UserError(_NOT_A_WORKSHEET.fill(file=str(sheet.path)))
    column = sheet.column(*_MAXIMUM)
    if column is None and sheet.column("Scale", "Barème") is not None:
        raise UserError(_NAMED_SCALE.fill(file=str(sheet.path)))
    row = next((person.row for person in worksheet.people if person.row.at(column)), None)
    return read_number(row.at(column), sheet.where(row)) if row else None


def fill_worksheet(
    worksheet: ClassList, by_student: Mapping[str, Outgoing], lang: Language, cautions: Cautions
) -> bytes:
    sheet = worksheet.sheet
    grade, comment = sheet.column(*_GRADE), sheet.column(*_COMMENT)
    changeable = sheet.column(*_CHANGEABLE)
    assert grade is not None
    filled = {}
    for person, student in worksheet.students.items():
        outgoing, cells = by_student[student], list(person.row.cells)
        if outgoing.grade is None:
            continue
        if fold(person.row.at(changeable)) in ("no", "non"):
            cautions.add(_LOCKED, person.name)
            continue
        before = person.row.at(grade).replace(",", ".")
        if before and not (
            re.fullmatch(r"\d+(\.\d+)?", before) and Decimal(before) == outgoing.grade
        ):
            cautions.add(_REPLACED, person.name)
        # Moodle reads a decimal point in every language, but cuts a comma off in English.
        cells[grade] = spelled(outgoing.grade)
        if comment is not None:
            lines = (
                plain(line, lang) for line in (_OPENING, *outgoing.summary, *outgoing.comments)
            )
            ours = escape("\n".join(lines), quote=False).replace("\n", "<br>")
            cells[comment] = f"{_OURS.sub('', cells[comment])}<p>{ours}</p>"
        filled[person.row] = replace(person.row, cells=tuple(cells))
    if comment is None:
        cautions.add(_NO_COMMENTS)
    if sheet.separator != ",":
        cautions.add(_SEPARATOR.fill(separator=repr(sheet.separator)))
    return replace(sheet, rows=tuple(filled.get(row, row) for row in sheet.rows)).to_csv()


def feedback_paths(record: Record, people: Sequence[Person]) -> list[str]:
    """Where Moodle looks for a submission's page: under the number that its download gave."""
    owners: Sequence[Record | Person] = [record] if record.platform == "moodle" else people
    return [
        # Moodle splits the folder's name at its underscores. Only the last one suits every version.
        f"{_harmless(owner.name)}_{owner.platform_id}_assignsubmission_file_/feedback.html"
        for owner in owners
        if owner.platform == "moodle" and owner.platform_id
    ]


def _harmless(name: str) -> str:
    return " ".join(re.sub(r"[^\w -]|_", " ", name).split())[:80] or "Participant"
