"""Turn the bytes of a script or a notebook into cells."""

import json
import re
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.util import decode_source
from typing import Any

from grader.errors import UserError
from grader.text import Text

MAX_CODE_CHARACTERS = 2_000_000
MAX_CELLS = 10_000
MAX_LINES = 200_000

_WEB_PAGE = re.compile(rb"\W*<(!doctype|html)", re.IGNORECASE)

_EMPTY = Text(fr="{name} est vide.", en="{name} is empty.")
_OTHER_FORMAT = Text(
    fr="{name} est un fichier {kind}. Rendez le code lui-même : un fichier .py ou .ipynb.",
    en="{name} is a {kind} file. Hand in the code itself: a .py or .ipynb file.",
)
_ENCODING = Text(
    fr="{name} n'est pas du texte en UTF-8, et Python le refuserait aussi. Enregistrez-le avec "
    "l'encodage UTF-8.",
    en="{name} is not UTF-8 text, and Python would refuse it too. Save it with the UTF-8 encoding.",
)
_BAD_JSON = Text(
    fr="{name} : ce notebook est coupé ou abîmé (JSON invalide, ligne {line}). Téléchargez-le "
    "de nouveau.",
    en="{name}: this notebook is cut off or damaged (invalid JSON, line {line}). "
    "Download it again.",
)
_NOT_NOTEBOOK = Text(
    fr="{name} est du JSON, mais pas un notebook Jupyter.",
    en="{name} is JSON, but not a Jupyter notebook.",
)
_TOO_LONG = Text(
    fr="{name} contient plus de {limit} caractères de code.",
    en="{name} holds more than {limit} characters of code.",
)
_TOO_MANY = Text(
    fr="{name} contient plus de {cells} cellules ou de {lines} lignes.",
    en="{name} holds more than {cells} cells or {lines} lines.",
)
_SIGNATURES = {
    b"%PDF": "PDF",
    b"PK\x03\x04": "Office/zip",
    b"{\\rtf": "RTF",
    b"Rar!": "RAR",
    b"7z\xbc": "7z",
    b"\x1f\x8b": "gzip",
}


@dataclass(frozen=True)
class Cell:
    """`number` counts a notebook's cells from 1, of every kind. A script is one cell with none."""

    file: str
    number: int | None
    source: str
    is_code: bool = True
    # What a starter's metadata says that it is: ("answer", id), ("question", id), ("note", "")...
    role: tuple[str, str] = ("", "")
    # As the notebook has them, unchecked.
    attachments: Mapping[str, object] = field(default_factory=dict, compare=False)
    outputs: Sequence[object] = field(default=(), compare=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.source.split("\n")

    @property
    def filename(self) -> str:
        """What tracebacks call this cell."""
        return self.file if self.number is None else f"<cell {self.number}>"


def read_cells(name: str, content: bytes) -> list[Cell]:
    if not content.removeprefix(b"\xef\xbb\xbf").strip():
        raise UserError(_EMPTY.fill(name=name))
    kinds = [kind for start, kind in _SIGNATURES.items() if content.startswith(start)]
    if kinds or _WEB_PAGE.match(content):
        raise UserError(_OTHER_FORMAT.fill(name=name, kind=kinds[0] if kinds else "HTML"))
    # What the file holds counts, not its name: people rename a notebook to .py, and back.
    is_json = content[:40].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")
    try:
        cells = _notebook(name, content) if is_json else _script(name, content)
    except (UnicodeError, SyntaxError, LookupError) as error:
        raise UserError(_ENCODING.fill(name=name)) from error
    if sum(len(cell.source) for cell in cells if cell.is_code) > MAX_CODE_CHARACTERS:
        raise UserError(_TOO_LONG.fill(name=name, limit=MAX_CODE_CHARACTERS))
    if len(cells) > MAX_CELLS or sum(cell.source.count("\n") for cell in cells) > MAX_LINES:
        raise UserError(_TOO_MANY.fill(name=name, cells=MAX_CELLS, lines=MAX_LINES))
    return cells


def _script(name: str, content: bytes) -> list[Cell]:
    source = decode_source(content)
    if "\0" in source:
        raise UserError(_ENCODING.fill(name=name))
    return [Cell(name, None, source)]


def _notebook(name: str, content: bytes) -> list[Cell]:
    try:
        notebook = json.loads(content)
        if "cells" not in notebook:
            notebook = _upgraded(notebook)
        cells = enumerate(notebook["cells"][: MAX_CELLS + 1], 1)
        return [_cell(name, number, cell) for number, cell in cells]
    except json.JSONDecodeError as error:
        raise UserError(_BAD_JSON.fill(name=name, line=error.lineno)) from error
    except UnicodeError:
        raise
    except Exception as error:
        raise UserError(_NOT_NOTEBOOK.fill(name=name)) from error


def _upgraded(notebook: Any) -> Any:
    # nbformat is slow to import and refuses harmless slips, so it reads the old formats alone.
    import nbformat

    with warnings.catch_warnings(action="ignore"):
        return nbformat.reads(json.dumps(notebook), 4)  # type: ignore[no-untyped-call]


def _cell(name: str, number: int, cell: dict[str, Any]) -> Cell:
    source = "".join(cell.get("source") or "").encode(errors="replace").decode()
    attachments, outputs = cell.get("attachments"), cell.get("outputs")
    return Cell(
        name,
        number,
        re.sub(r"\r\n?", "\n", source),
        cell.get("cell_type") == "code",
        _role(cell.get("metadata")),
        attachments if isinstance(attachments, dict) else {},
        outputs if isinstance(outputs, list) else (),
    )


def _role(metadata: object) -> tuple[str, str]:
    match metadata:
        case {"grader": dict(roles)} if len(roles) == 1:
            ((kind, exercise),) = roles.items()
            return kind, str(exercise)
    return "", ""
