"""Put an export in the place of the earlier one: all its files, or none."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from grader.classroom.storage import atomic
from grader.errors import UserError
from grader.text import Text

GRADES, WORKBOOK, WARNINGS = "grades.csv", "grades.xlsx", "warnings.txt"
WORKSHEET, MOODLE_ZIP = "moodle-worksheet.csv", "moodle-feedback.zip"
GRADEBOOK, CANVAS_ZIP = "canvas-gradebook.csv", "canvas-feedback.zip"
PAGES = "feedback"
FILES = (GRADES, WORKBOOK, WORKSHEET, MOODLE_ZIP, GRADEBOOK, CANVAS_ZIP, WARNINGS)
# It ends each page, so that a file which somebody put among them is never removed.
SIGNATURE = b"\n<!-- grader export -->\n"

_NOT_WRITTEN = Text(
    fr="L'export n'a pas pu être écrit dans {folder} ({reason}). Rien n'y a changé.",
    en="The export could not be written in {folder} ({reason}). Nothing there has changed.",
)
_IN_THE_WAY = Text(
    fr="{path} occupe la place d'un fichier de l'export : déplacez-le, ou changez `--out`.",
    en="{path} is in the way of one of the export's files: move it, or change `--out`.",
)


@contextmanager
def replacing(out: Path, spared: Collection[Path]) -> Iterator[Path]:
    """An empty folder to write in. If the block ends well, what it holds becomes the export.

    A `spared` file is one that the export reads: it may be replaced, and is never just removed.
    """
    room, is_new = out / f".export-{token_hex(4)}", not out.exists()
    try:
        for file in _earlier(out):
            atomic.check_replaceable(file)
        for half in ("new", "old"):
            (room / half / PAGES).mkdir(parents=True)
        yield room / "new"
        _swap(out, room, {path.resolve() for path in spared})
    except OSError as error:
        reason = error.strerror or str(error)
        raise UserError(_NOT_WRITTEN.fill(folder=str(out), reason=reason)) from error
    finally:
        shutil.rmtree(room, ignore_errors=True)
        if is_new:
            with suppress(OSError):
                out.rmdir()


def _earlier(out: Path) -> list[Path]:
    pages = (page for page in (out / PAGES).glob("*.html") if page.is_file())
    files = [out / name for name in FILES if (out / name).is_file()]
    return files + [page for page in pages if page.read_bytes().endswith(SIGNATURE)]


def _swap(out: Path, room: Path, spared: set[Path]) -> None:
    """The old files all leave before a new one comes, so that even `kill -9` mixes none."""
    new = [file.relative_to(room / "new") for file in (room / "new").rglob("*") if file.is_file()]
    (out / PAGES).mkdir(exist_ok=True)
    with ExitStack() as undo:
        for file in _earlier(out):
            name = file.relative_to(out)
            if file.resolve() not in spared or name in new:
                atomic.move(file, room / "old" / name, held=file)
                undo.callback((room / "old" / name).replace, file)
        for name in new:
            if (out / name).exists():
                raise UserError(_IN_THE_WAY.fill(path=str(out / name)))
            atomic.move(room / "new" / name, out / name, held=out / name)
            undo.callback((out / name).unlink)
        undo.pop_all()
