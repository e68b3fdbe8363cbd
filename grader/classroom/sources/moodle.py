"""Moodle's "Download all submissions", in folders or flat."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from grader.classroom.sources.handins import Handin
from grader.classroom.sources.tree import Node
from grader.text import Text

_NAME = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>[0-9]+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?"
)

_LATEST = Text(
    fr="{count} envois trouvés : le plus récent d'après la date de ses fichiers a été corrigé "
    "({graded}).",
    en="{count} attempts found: the latest, by the date of its files, was graded ({graded}).",
)
_NO_FILE = Text(
    fr="Aucun fichier n'a été déposé, seulement du texte en ligne.",
    en="No file was handed in, only online text.",
)


def is_upload(node: Node) -> bool:
    return "_assignsubmission_" in node.name and bool(_NAME.fullmatch(node.name))


def handins(nodes: Iterable[Node]) -> Iterator[Handin]:
    by_student = defaultdict(list)
    for node in nodes:
        name, number, _, _ = _fields(node)
        by_student[number or name].append(node)
    for key, own in by_student.items():
        yield _handin(key, own)


def _fields(node: Node) -> tuple[str, str, str, str]:
    match = _NAME.fullmatch(node.name)
    assert match
    return match["name"], match["id"] or "", match["plugin"], match["file"] or ""


def _handin(key: str, nodes: list[Node]) -> Handin:
    uploads = sorted((e for e in nodes if _fields(e)[2] == "file"), key=_attempt)
    attempts = [list(files) for _, files in groupby(uploads, key=_attempt)]
    latest = max(reversed(attempts), key=_date) if len(attempts) > 1 else uploads
    name, number, _, _ = _fields((latest or nodes)[0])
    notes = (_LATEST.fill(count=len(attempts), graded=e.place) for e in latest[:1])
    return Handin(
        identity=f"moodle/{key}",
        # Under anonymous marking, everybody has this name.
        name=f"{name} {number}" if name == "Participant" else name,
        nodes={"" if e.is_folder else _fields(e)[3] or e.name: e for e in latest or nodes},
        platform="moodle",
        platform_id=number,
        # Only the default group has no number.
        group=not number,
        notes=tuple(notes) if len(attempts) > 1 else (),
        problem=None if latest else _NO_FILE,
    )


def _attempt(node: Node) -> str:
    """Each folder is an attempt, and so are a student's loose files in one download."""
    return node.place if node.is_folder else node.place.removesuffix(node.name)


def _date(attempt: list[Node]) -> float:
    return max(node.modified() for node in attempt)
