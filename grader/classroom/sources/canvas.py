"""Canvas's `submissions.zip`, in which every file's name says whose it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.classroom.sources.handins import Handin
from grader.classroom.sources.tree import Node
from grader.text import Text

_TAIL = r"_(?:(?P<upload>[1-9][0-9]*)_(?P<file>.+)|text\.html|link\.html)"
_ANONYMOUS = re.compile(r"(?P<late>LATE_|late_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)" + _TAIL)
_NAMED = re.compile(r"(?P<name>[^A-Z]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9][0-9]*)" + _TAIL)
# What Canvas adds to a file name that the student has used before.
_REUSED = re.compile(r"-(?:[0-9]{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.|$)")

_LATEST = Text(
    fr="Plusieurs téléchargements : le dernier envoi a été corrigé ({graded}), et non {older}.",
    en="Several downloads: the latest attempt was graded ({graded}), not {older}.",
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

    @property
    def download(self) -> str:
        return self.node.place.removesuffix(self.node.name)


def uploads_among(nodes: Sequence[Node]) -> list[Node]:
    """Those that Canvas named, if it is a download: `roy_2026_3_td.py` alone makes none."""
    uploads = list(filter(None, map(_parse, nodes)))
    owners = {(upload.user, upload.name) for upload in uploads}
    coherent = len(owners) == len({upload.user for upload in uploads})
    numbers = [upload.number for upload in uploads if upload.number]
    coherent = coherent and len(numbers) == len(set(numbers))
    work = [node for node in nodes if not node.is_spreadsheet]
    return [u.node for u in uploads] if coherent and 2 * len(uploads) > len(work) else []


def handins(nodes: Sequence[Node]) -> Iterator[Handin]:
    by_user = defaultdict(list)
    for upload in filter(None, map(_parse, nodes)):
        by_user[upload.user].append(upload)
    for user, uploads in by_user.items():
        yield _handin(user, sorted(uploads, key=lambda upload: -upload.number))


def _handin(user: str, newest_first: list[_Upload]) -> Handin:
    """A download holds one attempt per user: its files were handed in together."""
    newest = newest_first[0]
    attempt = [upload for upload in newest_first if upload.download == newest.download]
    files = {upload.number: upload for upload in attempt if upload.number}
    older = ", ".join(u.file for u in newest_first if u.number and u.number not in files)
    graded = ", ".join(upload.file for upload in files.values())
    return Handin(
        identity=f"canvas/{user}",
        name=f"anon {user}" if newest.name in ("anon", "") else newest.name,
        nodes=_by_name(list(files.values())) or {u.node.name: u.node for u in attempt},
        platform="canvas",
        platform_id=user,
        upload_id=str(newest.number or ""),
        late=newest.late,
        notes=(_LATEST.fill(graded=graded, older=older),) if older else (),
        problem=None if files else _NO_FILE,
    )


def _by_name(newest_first: list[_Upload]) -> dict[str, Node]:
    """Under its first name, a helper module can still be imported. Two files never share one."""
    claims = Counter(name for u in newest_first for name in {u.first_name, u.file})
    nodes: dict[str, Node] = {}
    for upload in newest_first:
        name = upload.first_name if claims[upload.first_name] == 1 else upload.file
        nodes.setdefault(name, upload.node)
    return nodes


def _parse(node: Node) -> _Upload | None:
    match = _ANONYMOUS.fullmatch(node.name) or _NAMED.fullmatch(node.name)
    if node.is_folder or not match:
        return None
    number, file = int(match["upload"] or 0), match["file"] or ""
    return _Upload(node, match["name"], match["id"], bool(match["late"]), number, file)
