"""Each student's page: in a folder, and in the zip that their platform takes."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.classroom.export import canvas, delivery, moodle
from grader.classroom.export.cautions import Cautions
from grader.classroom.lists.roster import Person
from grader.classroom.storage import file_names
from grader.classroom.storage.store import Record
from grader.text import Text

_NOT_IN_ZIP = {
    delivery.MOODLE_ZIP: Text(
        fr="Pas de numéro Moodle, donc pas de page dans le zip",
        en="No Moodle number, hence no page in the zip",
    ),
    delivery.CANVAS_ZIP: Text(
        fr="Aucun fichier Canvas connu, donc pas de page dans le zip (si un fichier a bien été "
        "déposé, relancez `grader batch`)",
        en="No known Canvas file, hence no page in the zip (if a file was handed in, run "
        "`grader batch` again)",
    ),
}


class Pages(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder
        self._archives: dict[str, ZipFile] = {}
        self._left_out: dict[str, list[str]] = {name: [] for name in _NOT_IN_ZIP}
        self._taken: set[str] = set()
        self._has_canvas = False

    def add(self, record: Record, people: Sequence[Person], page: str) -> None:
        content = page.encode(errors="replace") + delivery.SIGNATURE
        for owner in [_name_of(person, record) for person in people] or [record.student]:
            name = file_names.take(owner, self._taken)
            (self._folder / delivery.PAGES / f"{name}.html").write_bytes(content)
        self._zip(delivery.MOODLE_ZIP, moodle.feedback_paths(record, people), record, content)
        self._zip(delivery.CANVAS_ZIP, canvas.feedback_paths(record), record, content)
        self._has_canvas |= record.platform == "canvas"

    def warn(self, cautions: Cautions) -> None:
        for archive, students in self._left_out.items():
            is_due = archive == delivery.CANVAS_ZIP and self._has_canvas
            if students and (archive in self._archives or is_due):
                cautions.add(_NOT_IN_ZIP[archive], *students)

    def _zip(self, archive: str, paths: list[str], record: Record, content: bytes) -> None:
        if not paths:
            self._left_out[archive].append(record.student)
        elif archive not in self._archives:
            opened = ZipFile(self._folder / archive, "w", ZIP_DEFLATED)
            self._archives[archive] = self.enter_context(opened)
        for path in paths:
            self._archives[archive].writestr(path, content)


def _name_of(person: Person, record: Record) -> str:
    """With a number where the platform gives one, as it tells namesakes apart."""
    number = "" if person.name.endswith(person.platform_id) else f"_{person.platform_id}"
    if person.platform == record.platform == "moodle" and person.platform_id == record.platform_id:
        return record.student
    return file_names.safe(person.name + number)
