"""Write files without losing anyone's work."""

from collections.abc import Mapping
from pathlib import Path

from grader.errors import UserError
from grader.text import Text

_EXISTS = Text(
    fr="{file} existe déjà, avec un autre contenu : choisissez un autre nom, ou ajoutez `--force` "
    "pour le remplacer.",
    en="{file} already exists, with other contents: pick another name, or add `--force` to "
    "replace it.",
)


def save(files: Mapping[Path, bytes | None], *, force: bool) -> None:
    """Write each file, or remove it for None. Unless forced, do nothing if that would lose any."""
    for path, content in files.items():
        if not force and path.is_file() and path.read_bytes() not in (content, b""):
            raise UserError(_EXISTS.fill(file=str(path)))
    for path, content in files.items():
        if content is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
