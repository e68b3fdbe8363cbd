"""Read a list of students as people save it: CSV in any dialect, or an Excel workbook."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path

from grader.errors import UserError
from grader.text import Text, at_line

MAX_BYTES = 50_000_000
MAX_CELLS = 5_000_000
_HEADER_WITHIN = 30
# A row with no letter or digit is empty, or a ruled line.
_CONTENT = re.compile(r"[^\W_]")
# Apostrophes, and the letters that Unicode does not split into a plain one and an accent.
_PLAIN = str.maketrans(
    {"'": "", "’": "", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)

_TOO_BIG = Text(
    fr="{file} est trop grand pour une liste d'étudiants (50 Mo, 5 millions de cellules au plus).",
    en="{file} is too large for a list of students (at most 50 MB and 5 million cells).",
)
_UNREADABLE = Text(
    fr="{file} n'est ni un CSV ni un classeur .xlsx lisible. Enregistrez-le en « CSV UTF-8 ».",
    en='{file} is neither a readable CSV file nor an .xlsx workbook. Save it as "CSV UTF-8".',
)
_NO_HEADER = Text(
    fr="{file} n'a pas de ligne d'en-tête avec une colonne comme Nom, Courriel ou Identifiant.",
    en="{file} has no header row with a column such as Name, Email or Identifier.",
)
_TOO_MANY_CELLS = Text(
    fr="{file}, ligne {line} : il y a plus de cellules que de colonnes. Mettez entre guillemets "
    "les valeurs qui contiennent « {separator} ».",
    en="{file}, line {line}: there are more cells than columns. Put quotes around the values "
    'that hold "{separator}".',
)
_OPEN_QUOTE = Text(
    fr="{file}, ligne {line} : un guillemet est mal placé ou n'est pas refermé.",
    en="{file}, line {line}: a quote is misplaced or never closed.",
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def at(self, column: int | None) -> str:
        cell = "" if column is None else self.cells[column]
        return unicodedata.normalize("NFC", " ".join(cell.split()))


@dataclass(frozen=True)
class Sheet:
    """Every row has the header's width. Cells are as they were read, spaces included."""

    path: Path
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    separator: str = ","
    newline: str = "\n"
    bom: bool = True

    def column(self, *titles: str) -> int | None:
        """Where the first of these titles is, whatever its case, accents and punctuation."""
        folded = [fold(title) for title in self.header]
        return next((folded.index(key) for key in map(fold, titles) if key in folded), None)

    def where(self, row: Row) -> Text:
        return at_line(str(self.path), row.line)

    def to_csv(self) -> bytes:
        text = io.StringIO()
        # With both characters as its terminator, the writer quotes a cell that holds either.
        writer = csv.writer(text, delimiter=self.separator, lineterminator="\r\n")
        for cells in (self.header, *(row.cells for row in self.rows)):
            writer.writerow(cells)
            text.seek(text.tell() - 2)
            text.truncate()
            text.write(self.newline)
        return text.getvalue().encode("utf-8-sig" if self.bom else "utf-8")


def words(text: str) -> list[str]:
    """The words of a text, without case or accents. An apostrophe does not split a word."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def fold(text: str) -> str:
    return "".join(words(text))


def read_sheet(path: Path, titles: Collection[str]) -> Sheet:
    """The header is the row with the most of `titles`. That also settles the separator."""
    if path.stat().st_size > MAX_BYTES:
        raise UserError(_TOO_BIG.fill(file=str(path)))
    data, known = path.read_bytes(), {fold(title) for title in titles}

    def best_header(rows: list[Row]) -> tuple[int, int, int]:
        """How many known titles it has, how many cells, and minus its position."""
        scores = (
            (len(known & set(map(fold, row.cells))), len(row.cells), -index)
            for index, row in enumerate(rows[:_HEADER_WITHIN])
        )
        return max(scores, default=(0, 0, 0))

    if data.startswith(b"PK\x03\x04"):
        rows = max(_workbook(path, data), key=lambda tab: best_header(tab)[0], default=[])
        separator, newline, bom = ",", "\n", True
    else:
        text = _decode(path, data)
        top = text[:100_000]
        separator = max(",;\t|:", key=lambda each: best_header(list(_rows(top, each)))[:2])
        rows = _checked_rows(path, text, separator)
        newline = "\r\n" if text.partition("\n")[0].endswith("\r") else "\n"
        bom = not data.startswith(top.encode())
    count, _, position = best_header(rows)
    if not count:
        raise UserError(_NO_HEADER.fill(file=str(path)))
    header, *body = rows[-position:]
    width = max(index for index, title in enumerate(header.cells) if title.strip()) + 1
    if width * len(body) > MAX_CELLS:
        raise UserError(_TOO_BIG.fill(file=str(path)))
    if width == 1:
        # In a single column, "Dupont, Jean" is one name, quoted or not.
        body = [Row(row.line, (separator.join(filter(None, row.cells)),)) for row in body]
    for row in body:
        if "".join(row.cells[len(header.cells) :]).strip():
            fields = _TOO_MANY_CELLS.fill(file=str(path), line=row.line, separator=separator)
            raise UserError(fields)
    padded = (Row(row.line, (*row.cells, *[""] * width)[:width]) for row in body)
    kept = tuple(row for row in padded if row.cells != header.cells[:width])
    return Sheet(path, header.cells[:width], kept, separator, newline, bom)


def _decode(path: Path, data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None:
        raise UserError(_UNREADABLE.fill(file=str(path)))
    return str(match)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        if any(map(_CONTENT.search, cells)):
            yield Row(line, tuple(cells))
        line = reader.line_num + 1


def _checked_rows(path: Path, text: str, separator: str) -> list[Row]:
    # A worksheet's cell may hold a student's whole online text.
    csv.field_size_limit(MAX_BYTES)
    # A quote that is never closed swallows all that follows, this last line included.
    *rows, last = _rows(f"{text}\nend", separator)
    if last.cells != ("end",):
        raise UserError(_OPEN_QUOTE.fill(file=str(path), line=last.line))
    return rows


def _workbook(path: Path, data: bytes) -> list[list[Row]]:
    from openpyxl import load_workbook

    tabs, budget = [], MAX_CELLS
    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_BYTES:
            raise UserError(_TOO_BIG.fill(file=str(path)))
        for tab in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            rows = []
            for line, values in enumerate(tab.iter_rows(values_only=True), 1):
                if (budget := budget - len(values) - 1) < 0:
                    raise UserError(_TOO_BIG.fill(file=str(path)))
                if any(map(_CONTENT.search, cells := tuple(map(_cell_text, values)))):
                    rows.append(Row(line, cells))
            tabs.append(rows)
    except UserError:
        raise
    except Exception as error:  # openpyxl has no exception of its own for a damaged file.
        raise UserError(_UNREADABLE.fill(file=str(path))) from error
    return tabs


def _cell_text(value: object) -> str:
    # Excel stores a day without a time as midnight.
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
