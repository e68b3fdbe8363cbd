"""The table of marks, as CSV and as a workbook. No text in it is ever a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from grader.classroom.lists.roster import Person
from grader.classroom.storage.store import Record
from grader.model.results import Result

Cell: TypeAlias = str | float | None
Line: TypeAlias = Mapping[str, Cell]

# A French Excel splits a line at its semicolons, so a formula can start after one too.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def state_of(result: Result) -> str:
    if result.problem:
        return "ungradable"
    if any(exercise.status == "internal" for exercise in result.exercises):
        return "internal"
    return "pending" if result.pending else "complete"


def has_score(result: Result) -> bool:
    """False where the total would count as zero something that was never graded."""
    return state_of(result) in ("pending", "complete")


def line_of(record: Record, **more: Cell) -> Line:
    """A marked record's line. What nobody has graded yet is left empty."""
    result = record.result
    totals: Line = {
        "student": record.student,
        "name": record.name,
        "platform_id": record.platform_id,
        "state": state_of(result),
        **more,
        "score": result.score if has_score(result) else None,
        "max_score": result.max_score,
        "pending": result.pending,
    }
    scores = {
        # An author may call an exercise "score".
        f"{e.id}." if e.id in totals else e.id: (
            None if result.problem or e.status in ("review", "internal") else e.score
        )
        for e in result.exercises
    }
    return {**totals, **scores}


def absent_line(person: Person) -> Line:
    return {
        "student": "",
        "name": person.name,
        "platform_id": person.platform_id,
        "state": "absent",
    }


def as_csv(lines: Sequence[Line]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([map(_csv_cell, row) for row in _grid(lines)])
    return text.getvalue().encode()


def as_workbook(lines: Sequence[Line]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    sheet = book.create_sheet("grades")
    header, *rows = _grid(lines)
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(rows) + 1}"
    for number, title in enumerate(header, 1):
        width = 28 if title in ("student", "name", "email") else max(12, len(str(title)) + 4)
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell(value: Cell, font: Font | None = None) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        text = WriteOnlyCell(sheet, _CONTROL.sub(" ", value))
        # The prefix keeps the cell a text even after someone has edited it.
        text.data_type, text.quotePrefix = "s", bool(_FORMULA.match(value))
        if font:
            text.font = font
        return text

    sheet.append([cell(title, Font(bold=True)) for title in header])
    for row in rows:
        sheet.append([cell(value) for value in row])
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _grid(lines: Sequence[Line]) -> list[list[Cell]]:
    titles = list(dict.fromkeys(title for line in lines for title in line)) or ["student"]
    return [list(titles), *([line.get(title) for title in titles] for line in lines)]


def _csv_cell(value: Cell) -> str:
    if isinstance(value, str):
        return _FORMULA.sub(r"\1'", _CONTROL.sub(" ", value))
    return "" if value is None else f"{round(value, 4):.10g}"
