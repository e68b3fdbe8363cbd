"""Folders and zips, nested in any order, as one tree. Junk is left out, and no link is followed."""

import lzma
import os
import shutil
import stat
import tempfile
import unicodedata
import zlib
from calendar import timegm
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePath
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from grader.errors import UserError
from grader.submission.files import Reader, is_code, is_junk
from grader.text import Text

MAX_ZIP_ENTRIES = 500_000
# A zip hardly shrinks inside another. One that does is a bomb, and is not looked into.
_MOST_SHRINKING = 20
_MOST_LEVELS = 40
# A hand-in that cannot be read may be a bomb, so only this much of it is looked at.
_SAMPLED_FILES, _SAMPLED_BYTES = 50, 2**20
_UTF8_FLAG = 0x800
_ZIP_ERRORS = (BadZipFile, zlib.error, lzma.LZMAError, RuntimeError, EOFError, ValueError)
_CLUTTER = ("thumbs.db", "desktop.ini")
_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")

_BAD_ZIP = Text(
    fr="{name} : l'archive zip est abîmée, incomplète ou protégée par un mot de passe. "
    "Téléchargez-la à nouveau.",
    en="{name}: the zip archive is damaged, cut off or protected by a password. Download it again.",
)
_TOO_MANY = Text(
    fr="{name} contient plus de {most} fichiers : divisez-le.",
    en="{name} holds more than {most} files: split it.",
)
_NOT_A_FILE = Text(
    fr="{name} est un lien ou un fichier spécial, qui n'est jamais suivi : mettez-y une copie.",
    en="{name} is a link or a special file, which is never followed: put a copy in its place.",
)


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    # Its path from the source, fit to be shown.
    place: str
    # A path on disk, a member of `archive`, or the nodes of a folder of `archive`.
    where: "str | ZipInfo | dict[str, Node]"
    is_folder: bool
    is_file: bool
    archive: ZipFile | None = None

    @property
    def name(self) -> str:
        return self.place.rpartition("/")[2]

    @property
    def exact_name(self) -> str:
        """Two files can be shown under one name, as an accent has two spellings."""
        where = self.where.filename if isinstance(self.where, ZipInfo) else self.where
        return PurePath(where).name if isinstance(where, str) else self.name

    @property
    def stem(self) -> str:
        """`ada` for `ada.ipynb.txt` too."""
        stem = self.name if self.is_folder else self.name.rpartition(".")[0] or self.name
        return stem.rpartition(".")[0] if self.is_code and is_code(stem) else stem

    @property
    def is_code(self) -> bool:
        return self.is_file and is_code(self.name)

    @property
    def is_zip(self) -> bool:
        return self.is_file and self.name.lower().endswith(".zip")

    @property
    def can_hold_files(self) -> bool:
        return self.is_folder or self.is_zip

    @property
    def is_spreadsheet(self) -> bool:
        return self.is_file and self.name.lower().endswith(_SPREADSHEETS)

    @property
    def is_repository(self) -> bool:
        return any(node.name == ".git" for node in self._everything())

    def children(self) -> list["Node"]:
        """A folder's nodes, by name."""
        return sorted(filter(_is_useful, self._everything()), key=lambda node: node.name)

    def files(self, name: str, levels: int = _MOST_LEVELS) -> Iterator[tuple[str, "Node"]]:
        """Every file at or under this node, by its path if this one is called `name`."""
        if self.is_file:
            yield name, self
        for child in self.children() if levels else ():
            part = child.name.replace(":", "_").replace("\\", "_")
            if not is_junk(part):
                yield from child.files(f"{name}/{part}".lstrip("/"), levels - 1)

    def modified(self) -> float:
        if isinstance(self.where, ZipInfo):
            year, month, *rest = self.where.date_time
            return timegm((year, min(max(month, 1), 12), *rest))
        if self.is_file and isinstance(self.where, str):
            return Path(self.where).stat().st_mtime
        return max((file.modified() for _, file in self.files("")), default=0)

    def size(self) -> int:
        if isinstance(self.where, ZipInfo):
            return self.where.file_size
        return Path(str(self.where)).stat().st_size

    def open(self) -> IO[bytes]:
        if self.archive and isinstance(self.where, ZipInfo):
            return self.archive.open(self.where)
        return Path(str(self.where)).open("rb")

    def _everything(self) -> list["Node"]:
        if isinstance(self.where, dict):
            return list(self.where.values())
        if not (self.is_folder and isinstance(self.where, str)):
            return []
        with os.scandir(self.where) as found:
            return [
                Node(
                    f"{self.place}/{_shown(os.fsencode(item.name))}",
                    item.path,
                    item.is_dir(follow_symlinks=False),
                    item.is_file(follow_symlinks=False),
                )
                for item in found
            ]


def root_node(source: Path) -> Node:
    path = source.resolve(strict=True)
    return Node(_shown(os.fsencode(path.name)), str(path), path.is_dir(), path.is_file())


def look_inside(node: Node, stack: ExitStack) -> list[Node]:
    """The nodes of a folder or a zip, which can be read until `stack` closes."""
    if node.is_folder:
        return node.children()
    with _zip_errors(node.place):
        archive = stack.enter_context(ZipFile(stack.enter_context(_seekable(node))))
    if len(archive.infolist()) > MAX_ZIP_ENTRIES:
        raise UserError(_TOO_MANY.fill(name=node.place, most=MAX_ZIP_ENTRIES))
    return _folder_of(archive, node.place).children()


def read_nodes(nodes: Mapping[str, Node]) -> dict[str, bytes]:
    """One student's files, within the limits of a submission."""
    first = next(iter(nodes.values()))
    if not (first.is_file or first.is_folder):
        raise UserError(_NOT_A_FILE.fill(name=first.name))
    files = (file for name, node in nodes.items() for file in node.files(_relative(name, node)))
    with _zip_errors(first.place):
        return Reader(first.name).read((name, file.size(), file.open) for name, file in files)


def sample_nodes(nodes: Mapping[str, Node]) -> dict[str, bytes]:
    """The beginning of the first files, each under its name and size. It never fails."""
    samples = {}
    files = (file for name, node in nodes.items() for file in node.files(name))
    with suppress(OSError, *_ZIP_ERRORS):
        for name, file in islice(files, _SAMPLED_FILES):
            label = f"{name} {file.size()}"
            samples[label] = b""
            with file.open() as stream:
                samples[label] = stream.read(_SAMPLED_BYTES)
    return samples


def _relative(name: str, node: Node) -> str:
    return name.replace(":", "_").replace("\\", "_").lstrip(".") or "_" * node.is_file


@contextmanager
def _zip_errors(name: str) -> Iterator[None]:
    try:
        yield
    except _ZIP_ERRORS as error:
        raise UserError(_BAD_ZIP.fill(name=name)) from error


@contextmanager
def _seekable(node: Node) -> Iterator[IO[bytes]]:
    if not isinstance(info := node.where, ZipInfo):
        with node.open() as file:
            yield file
        return
    if info.file_size > _MOST_SHRINKING * info.compress_size + 2**20:
        raise BadZipFile
    # Seeking in a compressed member would inflate it again each time.
    with tempfile.TemporaryFile() as copy:
        with node.open() as member:
            shutil.copyfileobj(member, copy)
        yield copy


def _folder_of(archive: ZipFile, place: str) -> Node:
    root = Node(place, {}, is_folder=True, is_file=False)
    for info in archive.infolist():
        path = _member_name(info).replace("\\", "/")
        # A node that points outside is kept inside: its student still gets a row.
        parts = [part for part in path.split("/") if part not in ("", ".", "..")][:_MOST_LEVELS]
        folder = root
        for depth, part in enumerate(parts, 1):
            if not isinstance(folder.where, dict):
                break
            inner = f"{folder.place}/{part}"
            if depth == len(parts) and not path.endswith("/"):
                is_link = stat.S_ISLNK(info.external_attr >> 16)
                # A zip can hold one name twice, and a file named like a folder.
                folder.where[f"{part}/{info.header_offset}"] = Node(
                    inner, info, False, not is_link, archive
                )
            else:
                folder = folder.where.setdefault(part, Node(inner, {}, True, False))
    return root


def _member_name(info: ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Windows an old code page."""
    name = info.filename
    if not info.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _shown(name.encode())


def _shown(name: bytes) -> str:
    text = unicodedata.normalize("NFC", name.decode(errors="replace"))
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _is_useful(node: Node) -> bool:
    name = node.name
    # Somebody with one name is often enrolled with a dot for the other.
    if node.is_code or "_assignsubmission_" in name:
        return not name.startswith("._")
    return not (is_junk(name) or name.startswith("~$") or name.lower() in _CLUTTER)
