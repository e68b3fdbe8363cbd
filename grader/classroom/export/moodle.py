"""Moodle's offline grading worksheet, and the names in its zip of feedback files."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from grader.classroom.export.cautions import Cautions
from grader.classroom.export.comments import with_summary
from grader.classroom.export.lateness import ClassList
from grader.classroom.export.outgoing import Outgoing
from grader.classroom.export.scale import read_number, spelled
from grader.classroom.lists.roster import Person
from grader.classroom.lists.spreadsheet import Sheet, fold
from grader.classroom.storage.store import Record
from grader.errors import UserError
from grader.text import Language, Text

_GRADE = ("Grade", "Note")
_MAXIMUM = ("Maximum grade", "Note maximale")
_CHANGEABLE = ("Grade can be changed", "La note peut être modifiée")
_COMMENT = ("Feedback comments", "Feedback par commentaires", "Commentaires de feedback")

_GRADED_AT = ("Last modified (grade)", "Dernière modification (note)")
# What PHP's `strtotime` surely reads: a date in English, or one that starts with its year.
_DATE_FOR_PHP = re.compile(
    r"^\d{4}-|\b(January|February|March|April|May|June|July|August|September|October|November"
    r"|December)\b"
)

# As the upload's form words it.
_BOX = Text(
    fr="Autorise la modification de données modifiées plus récemment dans Moodle que dans le "
    "formulaire d'évaluation",
    en="Allow updating records that have been modified more recently in Moodle than in the "
    "spreadsheet",
)
_UNREADABLE_DATES = Text(
    fr="Moodle ne sait pas relire les dates de cette feuille, et ignorerait ces notes sans rien "
    "dire. À l'import, cochez la case « {box} »",
    en="Moodle cannot read this worksheet's dates back, and would skip these grades without a "
    'word. When you upload it, tick the box "{box}"',
)
_ZERO = Text(
    fr="Note de 0, que certaines versions récentes de Moodle ignorent à l'import : vérifiez-la "
    "ensuite, et saisissez-la si elle manque",
    en="Grade of 0, which some recent versions of Moodle drop on upload: check it afterwards, "
    "and type it in if it is missing",
)
_EMPTIED = Text(
    fr="Ancienne note retirée de la feuille. Moodle ignore une case vide et gardera cette note : "
    "effacez-la dans Moodle si elle ne vaut plus",
    en="Earlier grade taken out of the worksheet. Moodle skips an empty cell and will keep that "
    "grade: clear it in Moodle if it no longer holds",
)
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


def grade_column(sheet: Sheet) -> int | None:
    return sheet.column(*_GRADE)


def maximum_grade(worksheet: ClassList) -> Decimal | None:
    """Also checks that the list is a worksheet that can be filled in."""
    sheet = worksheet.sheet
    if grade_column(sheet) is None or all(p.platform != "moodle" for p in worksheet.people):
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
    grade, comment = grade_column(sheet), sheet.column(*_COMMENT)
    changeable = sheet.column(*_CHANGEABLE)
    assert grade is not None
    graded_at = sheet.column(*_GRADED_AT)
    # The form is in the language of the worksheet, which must be the uploader's.
    box = _BOX.render("en" if sheet.column("Identifiant") is None else "fr")
    filled = {}
    for person, student in worksheet.students.items():
        outgoing, row, cells = by_student[student], person.row, list(person.row.cells)
        if fold(row.at(changeable)) in ("no", "non"):
            cautions.add(_LOCKED, person.name)
            continue
        if outgoing.grade is None:
            if row.at(grade):
                cautions.add(_EMPTIED, f"{person.name} ({row.at(grade)})")
        else:
            if row.at(grade) and not _is_number(row.at(grade), outgoing.grade):
                cautions.add(_REPLACED, person.name)
            if row.at(graded_at).strip("-") and not _DATE_FOR_PHP.search(row.at(graded_at)):
                cautions.add(_UNREADABLE_DATES.fill(box=box), person.name)
            if not outgoing.grade:
                cautions.add(_ZERO, person.name)
        # Moodle reads a decimal point in every language, but cuts a comma off in English.
        cells[grade] = "" if outgoing.grade is None else spelled(outgoing.grade)
        if comment is not None:
            cells[comment] = with_summary(cells[comment], outgoing, lang)
        filled[row] = replace(row, cells=tuple(cells))
    if comment is None:
        cautions.add(_NO_COMMENTS)
    if sheet.separator != ",":
        cautions.add(_SEPARATOR.fill(separator=repr(sheet.separator)))
    return replace(sheet, rows=tuple(filled.get(row, row) for row in sheet.rows)).to_csv()


def _is_number(cell: str, number: Decimal) -> bool:
    digits = cell.replace(",", ".")
    return bool(re.fullmatch(r"\d+(\.\d+)?", digits)) and Decimal(digits) == number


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
