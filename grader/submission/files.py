"""Read a file, a folder or a zip into memory. Nothing is unpacked, and no link is followed."""

import io
import os
import stat
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

from grader.errors import UserError
from grader.text import Text

MAX_FILE_MB = 100
MAX_TOTAL_MB = 200
MAX_ENTRIES = 20_000
MAX_ZIP_DEPTH = 3
# A larger file that is neither code nor a zip is left out, rather than costing the student a mark.
MAX_DATA_MB = 20

_JUNK = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}
_CODE = {".py", ".ipynb"}

_ABSENT = Text(fr="{name} : ce fichier n'existe pas.", en="{name}: there is no such file.")
_TOO_LARGE = Text(
    fr="{name} dépasse {limit} Mo. Effacez les sorties du notebook, et retirez les données.",
    en="{name} is over {limit} MB. Clear the notebook's outputs, and leave out data files.",
)
_TOO_MANY = Text(
    fr="{name} contient plus de {limit} fichiers. Ne rendez que votre code.",
    en="{name} holds more than {limit} files. Hand in your code alone.",
)
_TOO_DEEP = Text(
    fr="{name} : plus de {limit} archives zip l'une dans l'autre.",
    en="{name}: more than {limit} zip archives inside one another.",
)
_BAD_ZIP = Text(
    fr="{name} : cette archive zip est abîmée, incomplète ou protégée par un mot de passe.",
    en="{name}: this zip archive is damaged, cut off or protected by a password.",
)

# A file's path, its stated size, and how to open it.
Entry: TypeAlias = tuple[str, int, Callable[[], IO[bytes]]]


def is_code(name: str) -> bool:
    """Browsers and mail add a suffix of their own, as in `td.ipynb.json`."""
    *before, last = ["", *PurePosixPath(name.lower()).suffixes]
    return last in _CODE or (last in (".txt", ".json") and before[-1:] in ([".py"], [".ipynb"]))


def read_files(path: Path) -> dict[str, bytes]:
    """The files worth reading, by relative POSIX path. A zip is replaced by what it holds."""
    if path.is_dir():
        return Reader(path.name).read(_folder_entries(path))
    if not path.is_file():
        raise UserError(_ABSENT.fill(name=str(path)))
    if path.stat().st_size > MAX_FILE_MB * 2**20:
        raise UserError(_TOO_LARGE.fill(name=path.name, limit=MAX_FILE_MB))
    return unzip({_readable(path.name): path.read_bytes()})


def unzip(files: Mapping[str, bytes]) -> dict[str, bytes]:
    reader = Reader(next(iter(files), ""))
    for name, content in files.items():
        reader.add(name, content, depth=0)
    return reader.files


class Reader:
    def __init__(self, name: str) -> None:
        self.name = name
        self.files: dict[str, bytes] = {}
        self.size = 0
        self.entries = 0

    def read(self, entries: Iterator[Entry], depth: int = 0) -> dict[str, bytes]:
        for name, size, open_entry in entries:
            self.entries += 1
            if self.entries > MAX_ENTRIES:
                raise UserError(_TOO_MANY.fill(name=self.name, limit=MAX_ENTRIES))
            if not (is_code(name) or _is_zip(name)) and (
                size > MAX_DATA_MB * 2**20 or self.size + size > MAX_TOTAL_MB * 2**19
            ):
                continue
            self.size += size
            if size > MAX_FILE_MB * 2**20:
                raise UserError(_TOO_LARGE.fill(name=name, limit=MAX_FILE_MB))
            if self.size > MAX_TOTAL_MB * 2**20:
                raise UserError(_TOO_LARGE.fill(name=self.name, limit=MAX_TOTAL_MB))
            with open_entry() as stream:
                self.add(name, stream.read(size), depth)
        return self.files

    def add(self, name: str, content: bytes, depth: int) -> None:
        if not (_is_zip(name) or (is_code(name) and content.startswith(b"PK\x03\x04"))):
            self.files[name] = content
            return
        if depth >= MAX_ZIP_DEPTH:
            raise UserError(_TOO_DEEP.fill(name=self.name, limit=MAX_ZIP_DEPTH))
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                folder = name[: name.rfind(".")].lstrip(".")
                members = ((f"{folder}/{info.filename}", info) for info in archive.infolist())
                self.read(_zip_entries(archive, members), depth + 1)
        except UserError:
            raise
        except Exception as error:  # Each method of compression has an exception of its own.
            raise UserError(_BAD_ZIP.fill(name=name)) from error


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_junk(part: str) -> bool:
    """Hidden names include `..`, so no entry that is kept leads out of its folder."""
    return part.startswith(".") or part in _JUNK or part.endswith(".whl")


def _readable(name: str) -> str:
    return os.fsencode(name).decode(errors="replace")


def _folder_entries(root: Path) -> Iterator[Entry]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not is_junk(name))
        for path in (Path(folder, name) for name in sorted(names) if not is_junk(name)):
            if stat.S_ISREG((status := path.lstat()).st_mode):
                name = _readable(path.relative_to(root).as_posix())
                yield name, status.st_size, partial(io.FileIO, path)


def _zip_entries(
    archive: zipfile.ZipFile, members: Iterable[tuple[str, zipfile.ZipInfo]]
) -> Iterator[Entry]:
    for name, info in members:
        path = name.replace("\\", "/").replace(":", "_")
        parts = [part for part in path.split("/") if part not in ("", ".")]
        is_file = parts and not path.endswith("/") and not stat.S_ISLNK(info.external_attr >> 16)
        if is_file and not any(map(is_junk, parts)):
            yield "/".join(parts), info.file_size, partial(archive.open, info)
