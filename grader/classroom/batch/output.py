"""Take an output folder for one run: never one that holds something else, or that is in use."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from grader.classroom.storage import atomic
from grader.classroom.storage.store import PRIVATE, SETTINGS, Store
from grader.errors import UserError
from grader.text import Text

_LOCK = Path(PRIVATE, "batch.lock")
_CLUTTER = (".DS_Store", "Thumbs.db", "desktop.ini")
# A review may be writing a younger one.
_LEFTOVER_SECONDS = 5

_FOREIGN = Text(
    fr="{folder} contient déjà autre chose ({example}) : donnez à --out un dossier neuf ou vide.",
    en="{folder} already holds something else ({example}): give --out a new or empty folder.",
)
_A_FILE = Text(
    fr="{folder} est un fichier : donnez à --out un dossier neuf ou vide.",
    en="{folder} is a file: give --out a new or empty folder.",
)
_SOURCE_INSIDE = Text(
    fr="Les copies sont dans le dossier de sortie {folder} : donnez-en un autre à --out.",
    en="The submissions are in the output folder {folder}: give --out another one.",
)
_IN_USE = Text(
    fr="Un autre `grader batch` écrit déjà dans {folder} : attendez qu'il ait fini.",
    en="Another `grader batch` is already writing in {folder}: wait until it ends.",
)


@contextmanager
def claim(folder: Path, source: Path) -> Iterator[Store | None]:
    """Gives what earlier runs left there. The lock goes with the process, however it ends."""
    if folder.is_file():
        raise UserError(_A_FILE.fill(folder=str(folder)))
    if source.resolve() == folder.resolve():
        raise UserError(_SOURCE_INSIDE.fill(folder=str(folder)))
    if not (folder / SETTINGS).exists() and (foreign := next(_foreign(folder), None)):
        raise UserError(_FOREIGN.fill(folder=str(folder), example=foreign.name))
    (folder / PRIVATE).mkdir(parents=True, exist_ok=True)
    try:
        # A killed run's processes take a moment to go.
        held = FileLock(folder / _LOCK).acquire(timeout=0.3)
    except Timeout:
        raise UserError(_IN_USE.fill(folder=str(folder))) from None
    with held:
        earlier = Store(folder) if (folder / SETTINGS).exists() else None
        yield earlier
        if not (earlier and earlier.settings.finished):
            _sweep(folder)


def _foreign(folder: Path) -> Iterator[Path]:
    """All but what a run leaves if it is killed before it has saved its settings."""
    for path in folder.iterdir() if folder.exists() else ():
        if path == folder / PRIVATE and path.is_dir():
            yield from (p for p in path.iterdir() if p.suffix not in (".lock", ".part"))
        elif path.name not in _CLUTTER:
            yield path


def _sweep(folder: Path) -> None:
    for draft in folder.rglob(atomic.LEFTOVERS):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > _LEFTOVER_SECONDS:
                draft.unlink()
