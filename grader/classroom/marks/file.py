"""The file of marks and its backup. A file that is lost or damaged never reads as no marks."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
from filelock import FileLock

from grader.classroom.marks import migration, tables
from grader.classroom.marks.applying import MARKED, OVERRIDDEN
from grader.classroom.storage import atomic
from grader.classroom.storage.store import PRIVATE
from grader.errors import UserError
from grader.text import LANGUAGES, Text, joined

FILE = Path(PRIVATE, "marks.sqlite3")
BACKUP = Path(PRIVATE, "marks.backup.sqlite3")
_BEFORE_MIGRATION = Path(PRIVATE, "marks.format-1.sqlite3")
_WAIT_SECONDS = 60

_NEWER = Text(
    fr="{file} vient d'une version plus récente du correcteur : mettez-le à jour.",
    en="{file} comes from a newer version of the grader: upgrade it.",
)
_UNUSABLE = Text(
    fr="Le fichier des notes {file} est inutilisable ({reason}). Il n'a pas été modifié.",
    en="The file of marks {file} is unusable ({reason}). It was not changed.",
)
_EMPTY = Text(fr="il est vide", en="it is empty")
_LOST = Text(
    fr="Des notes ont été données, mais leur fichier {file} a disparu.",
    en="Marks were given, but their file {file} is missing.",
)
_RESTORE = Text(
    fr="Pour reprendre sa sauvegarde, {backup}, lancez `grader review` avec `--restore-marks`.",
    en="To bring back its backup, {backup}, run `grader review` with `--restore-marks`.",
)
_NO_BACKUP = Text(
    fr="Il n'y a pas de sauvegarde : remettez une copie du fichier en place, ou repartez sans "
    "aucune note avec `grader review --reset-marks`.",
    en="There is no backup: put a copy of the file back, or start again with no marks with "
    "`grader review --reset-marks`.",
)
# How a student's result begins its remarks on a marked answer.
_SIGNS_OF_A_MARK = tuple(
    re.split("[,{]", text.template(lang))[0] for text in (MARKED, OVERRIDDEN) for lang in LANGUAGES
)


class _ShownExercise(msgspec.Struct):
    message: str
    notes: list[str]
    comment: str


class _Shown(msgspec.Struct):
    exercises: list[_ShownExercise]


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    with closing(_connect(folder)) as database, _explained(folder):
        yield database


@contextmanager
def writing(folder: Path) -> Iterator[sqlite3.Connection]:
    """One transaction. It is on disk, and in the backup, when the block ends."""
    if not (folder / FILE).exists():
        with _lock(folder), closing(_connect(folder)) as database:
            if not (folder / FILE).exists():
                atomic.write(folder / FILE, database.serialize(), durable=True)
    with reading(folder) as database:
        database.execute("BEGIN IMMEDIATE")
        yield database
        if database.total_changes:
            atomic.write(folder / BACKUP, database.serialize(), durable=True)
        database.execute("COMMIT")


def exists(folder: Path) -> bool:
    """False before the first mark. A file that was lost is refused."""
    _refuse_if_lost(folder)
    return (folder / FILE).exists()


def copy_of(folder: Path) -> sqlite3.Connection:
    """Somebody else's marks, in memory and in today's format. Their folder is only read."""
    if not exists(folder):
        return tables.empty_database()
    with _explained(folder), closing(_open(folder / FILE, "ro")) as theirs:
        if _format_of(theirs, folder) < tables.FORMAT:
            return migration.upgraded(theirs, folder)
        copy = sqlite3.connect(":memory:")
        theirs.backup(copy)
        return copy


def check(folder: Path) -> None:
    """The thorough test, for the start of a command. It also migrates a file of format 1."""
    if not (folder / FILE).exists() and _pages_show_marks(folder):
        raise _refusal(folder, _LOST)
    with reading(folder) as database:
        _verify(database)


def restore(folder: Path) -> Path | None:
    """Put the backup in the file's place. Returns where the file that was there has gone."""
    backup = folder / BACKUP
    if not backup.exists():
        raise UserError(_NO_BACKUP)
    try:
        with closing(_open(backup, "ro")) as database:
            _verify(database)
    except sqlite3.DatabaseError as error:
        raise UserError(_UNUSABLE.fill(file=str(backup), reason=str(error))) from error
    return _replace_file(folder, backup.read_bytes())


def reset(folder: Path) -> Path | None:
    """Start again with no marks. Returns where the file that was there has gone."""
    _set_aside(folder / BACKUP)
    with closing(tables.empty_database()) as database:
        return _replace_file(folder, database.serialize())


def _replace_file(folder: Path, content: bytes) -> Path | None:
    with _lock(folder):
        # SQLite would replay the old file's journal over the new one.
        _set_aside(folder / f"{FILE}-journal")
        kept = _set_aside(folder / FILE)
        atomic.write(folder / FILE, content, durable=True)
    return kept


def _set_aside(file: Path) -> Path | None:
    if not file.exists():
        return None
    return file.rename(file.with_name(f"{file.name}.{datetime.now():%Y%m%d-%H%M%S-%f}.old"))


def _connect(folder: Path) -> sqlite3.Connection:
    if not exists(folder):
        return tables.empty_database()
    with _explained(folder):
        with closing(_open(folder / FILE, "rw")) as database:
            found = _format_of(database, folder)
        if found < tables.FORMAT:
            _migrate(folder)
        return _open(folder / FILE, "rw")


def _migrate(folder: Path) -> None:
    with _lock(folder):
        with closing(_open(folder / FILE, "rw")) as old:
            # Another process may have done it while this one waited.
            if _format_of(old, folder) == tables.FORMAT:
                return
            atomic.write(folder / _BEFORE_MIGRATION, old.serialize(), durable=True)
            with closing(migration.upgraded(old, folder)) as new:
                content = new.serialize()
        for name in (BACKUP, FILE):
            atomic.write(folder / name, content, durable=True)


def _open(file: Path, mode: str) -> sqlite3.Connection:
    # With a mode, SQLite does not create a file that has just gone.
    address = f"{file.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(address, uri=True, timeout=_WAIT_SECONDS, isolation_level=None)


def _format_of(database: sqlite3.Connection, folder: Path) -> int:
    found: int = database.execute("PRAGMA user_version").fetchone()[0]
    if found > tables.FORMAT:
        raise UserError(_NEWER.fill(file=str(folder / FILE)))
    if found == 0:
        raise _refusal(folder, _UNUSABLE.fill(reason=_EMPTY))
    return found


def _verify(database: sqlite3.Connection) -> None:
    (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError(" ".join(verdict.split()))
    database.execute("SELECT count(*) FROM history")


def _refuse_if_lost(folder: Path) -> None:
    # In this order, since the first save writes the file and then its backup.
    if (folder / BACKUP).exists() and not (folder / FILE).exists():
        raise _refusal(folder, _LOST)


def _pages_show_marks(folder: Path) -> bool:
    """The last witness, when the backup has gone too or was never made."""
    for file in folder.glob("students/*/result.json"):
        try:
            shown = msgspec.json.decode(file.read_bytes(), type=_Shown)
        except msgspec.DecodeError:
            continue
        for exercise in shown.exercises:
            remarks = (exercise.message, *exercise.notes)
            if exercise.comment or any(text.startswith(_SIGNS_OF_A_MARK) for text in remarks):
                return True
    return False


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        # A full disk or a lock: the file itself is sound, and needs no restoring.
        raise UserError(_UNUSABLE.fill(file=str(folder / FILE), reason=str(error))) from error
    except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
        raise _refusal(folder, _UNUSABLE.fill(reason=str(error))) from error


def _refusal(folder: Path, what: Text) -> UserError:
    backup = folder / BACKUP
    advice = _RESTORE.fill(backup=str(backup)) if backup.exists() else _NO_BACKUP
    return UserError(joined(what.fill(file=str(folder / FILE)), advice))


def _lock(folder: Path) -> FileLock:
    return FileLock(folder / PRIVATE / "locks" / "marks.lock", is_singleton=True)
