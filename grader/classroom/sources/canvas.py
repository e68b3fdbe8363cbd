"""Canvas's `submissions.zip`, in which every file's name says whose it is."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.classroom.sources.handins import AnswersIn, Handin
from grader.classroom.sources.tree import Node
from grader.text import Text

_TAIL = r"_(?:(?P<upload>[1-9][0-9]*)_(?P<file>.+)|text\.html|link\.html)"
_ANONYMOUS = re.compile(r"(?P<late>LATE_|late_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)" + _TAIL)
_NAMED = re.compile(r"(?P<name>[^A-Z]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9][0-9]*)" + _TAIL)
# What Canvas adds to a file name that the student has used before.
_REUSED = re.compile(r"-(?:[0-9]{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.|$)")

_LATEST = Text(
    fr="Plusieurs envois : le dernier a été corrigé ({graded}), et non {older}.",
    en="Several attempts: the latest was graded ({graded}), not {older}.",
)
_NO_FILE = Text(
    fr="Aucun fichier n'a été déposé, seulement du texte ou un lien.",
    en="No file was handed in, only text or a link.",
)


@dataclass(frozen=True)
class _Upload:
    node: Node
    name: str
    user: str
    late: bool
    # Canvas numbers uploads in order. Text and links have none: 0.
    number: int
    file: str

    @property
    def first_name(self) -> str:
        return _REUSED.sub("", self.file, count=1)


def uploads_among(nodes: Sequence[Node]) -> list[Node]:
    """Those that Canvas named, if it is a download: `roy_2026_3_td.py` alone makes none."""
    uploads = list(filter(None, map(_parse, nodes)))
    owners = {(upload.user, upload.name) for upload in uploads}
    coherent = len(owners) == len({upload.user for upload in uploads})
    numbers = [upload.number for upload in uploads if upload.number]
    coherent = coherent and len(numbers) == len(set(numbers))
    work = [node for node in nodes if not node.is_spreadsheet]
    return [u.node for u in uploads] if coherent and 2 * len(uploads) > len(work) else []


def handins(nodes: Sequence[Node], answers_in: AnswersIn) -> Iterator[Handin]:
    by_user = defaultdict(list)
    for upload in filter(None, map(_parse, nodes)):
        by_user[upload.user].append(upload)
    for user, uploads in by_user.items():
        uploads.sort(key=lambda upload: -upload.number)
        # Two downloads may hold the same upload.
        files = list({upload.number: upload for upload in uploads if upload.number}.values())
        kept = _latest(files, answers_in)
        older = ", ".join(upload.file for upload in files if upload not in kept)
        graded = ", ".join(upload.file for upload in kept)
        yield Handin(
            identity=f"canvas/{user}",
            name=f"anon {user}" if uploads[0].name in ("anon", "") else uploads[0].name,
            # Under its first name, a helper module can still be imported.
            nodes={upload.first_name: upload.node for upload in kept},
            platform="canvas",
            platform_id=user,
            late=uploads[0].late,
            notes=(_LATEST.fill(graded=graded, older=older),) if older else (),
            problem=None if kept else _NO_FILE,
        )


def _parse(node: Node) -> _Upload | None:
    match = _ANONYMOUS.fullmatch(node.name) or _NAMED.fullmatch(node.name)
    if node.is_folder or not match:
        return None
    number, file = int(match["upload"] or 0), match["file"] or ""
    return _Upload(node, match["name"], match["id"], bool(match["late"]), number, file)


def _latest(newest_first: list[_Upload], answers_in: AnswersIn) -> list[_Upload]:
    """Leave out the files that a later one replaces, under the same name or another."""
    by_name: dict[str, _Upload] = {}
    for upload in newest_first:
        by_name.setdefault(upload.first_name, upload)
    if len(by_name) < 2:
        return list(by_name.values())
    kept: dict[_Upload, frozenset[str]] = {}
    for upload in by_name.values():
        answers = answers_in(upload.node)
        # A later file that answers most of the same exercises is a new attempt, not a helper.
        if not any(2 * len(answers & later) > len(answers) for later in kept.values()):
            kept[upload] = answers
    return list(kept)
