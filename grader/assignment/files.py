"""The course's files, which students have beside their answers, and the statements' pictures."""

import re
import sys
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from grader.assignment.slips import slip
from grader.model.exercises import Assignment
from grader.text import Text

MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
# Code comes first, so that a picture's syntax quoted in it is left alone.
_PICTURE = re.compile(
    r"(`+).*?\1|!\[(?P<alt>[^\]]*)\]\((?!data:)(?P<path>[^)\n]+?)(?: \"[^\"]*\")?\)", re.DOTALL
)

_NO_FILE = Text(
    fr="`{name}` n'est pas un fichier de exercises/. Donnez son chemin à partir de ce dossier, "
    "comme `data/loyers.csv`.",
    en="`{name}` is not a file of exercises/. Give its path from that folder, as in "
    "`data/rents.csv`.",
)
_NOT_A_PICTURE = Text(
    fr="l'image `{name}` doit être un fichier PNG, JPEG, GIF, WebP ou SVG de exercises/.",
    en="the picture `{name}` must be a PNG, JPEG, GIF, WebP or SVG file of exercises/.",
)


def course_files(assignment: Assignment) -> dict[str, bytes]:
    """The contents of `files`, by relative path."""
    found = ((name, locate(name, assignment.folders)) for name in assignment.files)
    return {name: path.read_bytes() for name, path in found if path}


@contextmanager
def beside_course_files(assignment: Assignment) -> Iterator[None]:
    """Run the reference's programs where a student's run: they can read and import the files.

    The folder is temporary, so what a `drive` writes there is left nowhere.
    """
    is_driven = any(getattr(exercise, "drive", None) for exercise in assignment.exercises.values())
    if not (assignment.files or is_driven):
        yield
        return
    with TemporaryDirectory() as folder, chdir(folder):
        for name, content in course_files(assignment).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content)
        known = set(sys.modules)
        sys.path.insert(0, folder)
        try:
            yield
        finally:
            sys.path.remove(folder)
            sys.path_importer_cache.pop(folder, None)
            for name in sys.modules.keys() - known:
                if str(vars(sys.modules[name]).get("__file__")).startswith(folder):
                    del sys.modules[name]


def locate(name: str, folders: Sequence[Path]) -> Path | None:
    """The file under `exercises/`. An assignment's own comes before that of the one it extends."""
    relative = PurePosixPath(name)
    if relative.is_absolute() or ".." in relative.parts or str(relative) != name:
        return None
    paths = (folder / "exercises" / relative for folder in reversed(folders))
    return next((path for path in paths if path.is_file()), None)


def check_files(assignment: Assignment, file: Path) -> None:
    for name in assignment.files:
        if not locate(name, assignment.folders):
            raise slip(file, _NO_FILE.fill(name=name))


def with_pictures(text: Text, folders: Sequence[Path]) -> Text:
    """Each `![caption](path)` holds its file, so that a page or a notebook stands alone."""

    def embed(match: re.Match[str]) -> str:
        if not match["path"]:
            return match[0]
        name = unquote(match["path"].strip("<> ")).removeprefix("./")
        path = locate(name, folders)
        if not path or path.suffix.lower() not in MEDIA_TYPES:
            raise slip(folders[-1] / "exercises", _NOT_A_PICTURE.fill(name=name))
        content = b64encode(path.read_bytes()).decode()
        return f"![{match['alt']}](data:{MEDIA_TYPES[path.suffix.lower()]};base64,{content})"

    if "![" not in text.fr + text.en:
        return text
    return replace(text, fr=_PICTURE.sub(embed, text.fr), en=_PICTURE.sub(embed, text.en))
