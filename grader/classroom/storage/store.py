"""The output folder of a batch: its settings, and one record per submission."""

import shutil
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Literal, TypeAlias

import msgspec

from grader.classroom.storage import atomic
from grader.errors import UserError
from grader.model.results import Result
from grader.text import Language, Text

FORMAT = 2
PRIVATE = "private"
SETTINGS = Path(PRIVATE, "settings.json")

Platform: TypeAlias = Literal["plain", "moodle", "canvas"]

_NOT_OURS = Text(
    fr="{folder} n'est pas un dossier de résultats : donnez le dossier `--out` de `grader batch`.",
    en="{folder} is not a folder of results: give the `--out` folder of `grader batch`.",
)
_NEWER = Text(
    fr="{folder} a été écrit par une version plus récente du correcteur : mettez-le à jour.",
    en="{folder} was written by a newer version of the grader: upgrade it.",
)
_DAMAGED_SETTINGS = Text(
    fr="{file} est abîmé ({reason}) : corrigez-le, ou restaurez-en une copie.",
    en="{file} is damaged ({reason}): mend it, or restore a copy.",
)
_DAMAGED_RECORD = Text(
    fr="{file} est abîmé : supprimez-le et relancez `grader batch`.",
    en="{file} is damaged: delete it and run `grader batch` again.",
)
_NO_RECORD = Text(fr="Aucune copie au nom de {student}.", en="No submission under {student}.")


@dataclass(frozen=True, kw_only=True)
class Settings:
    format: int = FORMAT
    seed: int
    lang: Language
    # The assignment's absolute path, or None for the built-in one.
    assignment: str | None = None
    only: tuple[str, ...] | None = None
    timeout: float | None = None
    from_scratch: bool = False
    sandbox: bool = True
    strict: bool = False
    repairs: bool = True
    # The name of the private copy of the last roster that was given.
    roster: str | None = None
    # False while a batch runs, and after one was interrupted: records may be missing or old.
    finished: bool = True
    # In a folder that was of format 1, the digest of the rules that its records were graded by.
    format1_rules: str = ""


@dataclass(frozen=True, kw_only=True)
class Record:
    """One submission, with its automatic marks alone."""

    # The name of its folder under `students/`, which never changes and never passes to another.
    student: str
    name: str
    result: Result
    platform: Platform = "plain"
    platform_id: str = ""
    # Canvas's number for one of the files, under which it takes a page back.
    upload_id: str = ""
    group: bool = False
    submitted_at: datetime | None = None
    late: bool = False
    # For the instructor, such as which attempt was graded.
    notes: tuple[Text, ...] = ()
    # Graded by an earlier run, and absent from the source of the last one.
    withdrawn: bool = False
    # Each file's name and checksum, by which `Store.handed_in` finds its copy.
    files: tuple[tuple[str, str], ...] = ()
    # Of the hand-in alone, even an unreadable one. Empty in a record of format 1.
    files_digest: str = ""
    # Whether the hand-in is proven to be the one that this student's record of format 1 was for.
    same_as_release: bool = False
    # Of the rules that it was graded by: the common ones, each exercise's, and the pages'.
    digest: str = ""
    exercise_digests: tuple[tuple[str, str], ...] = ()
    layout_digest: str = ""
    # For each function that passed, of the rules and the cases that it passed by.
    pass_digests: tuple[tuple[str, str], ...] = ()
    # By exercise id, for `similarity`: the answer's hashed statements, and its helpers' code.
    fingerprints: tuple[tuple[str, bytes], ...] = ()
    helpers: tuple[tuple[str, str], ...] = ()
    # By exercise id, each statement that the answer uses.
    used_code: tuple[tuple[str, str], ...] = ()


def with_grading_of(old: Record, record: Record) -> Record:
    """`record`, with all that grading put in `old`."""
    graded = ("result", "pass_digests", "fingerprints", "helpers", "used_code")
    return replace(record, **{name: getattr(old, name) for name in graded})


class _Version(msgspec.Struct):
    format: int


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.private = folder / PRIVATE
        file = folder / SETTINGS
        if not file.is_file():
            raise UserError(_NOT_OURS.fill(folder=str(folder)))
        content = file.read_bytes()
        try:
            if msgspec.json.decode(content, type=_Version).format > FORMAT:
                raise UserError(_NEWER.fill(folder=str(folder)))
            self.settings = msgspec.json.decode(content, type=Settings)
        except msgspec.DecodeError as error:
            raise UserError(_DAMAGED_SETTINGS.fill(file=str(file), reason=str(error))) from error
        if self.settings.format == 1:
            # Its grades were given before a near miss could earn a share.
            self.settings = replace(self.settings, strict=True)

    @classmethod
    def create(cls, folder: Path, settings: Settings) -> "Store":
        """Make `folder` a store with these settings. Any records in it stay."""
        (folder / PRIVATE).mkdir(parents=True, exist_ok=True)
        content = msgspec.json.format(msgspec.json.encode(settings))
        atomic.write(folder / SETTINGS, content, durable=True)
        (folder / PRIVATE / "records").mkdir(exist_ok=True)
        return cls(folder)

    @property
    def roster(self) -> Path | None:
        return self.private / self.settings.roster if self.settings.roster else None

    def students(self) -> list[str]:
        files = (self.private / "records").glob("*.msgpack")
        return sorted({_composed(file.stem) for file in files}, key=lambda s: (s.casefold(), s))

    def student_folder(self, student: str) -> Path:
        return _on_disk(self.folder / "students", student)

    def handed_in(self, student: str) -> dict[str, Path]:
        """The copies of a student's files, by the names that the student gave them."""
        copies = {name: self._copies(student) / c for name, c in self.record(student).files}
        return {name: copy for name, copy in copies.items() if copy.is_file()}

    def keep_files(self, student: str, by_checksum: Mapping[str, bytes]) -> None:
        """In place of that student's earlier ones. No name of theirs reaches the file system."""
        folder = self._copies(student)
        folder.mkdir(parents=True, exist_ok=True)
        for copy in folder.iterdir():
            if copy.name not in by_checksum or copy.stat().st_size != len(by_checksum[copy.name]):
                copy.unlink()
        for checksum, content in by_checksum.items():
            if not (folder / checksum).exists():
                atomic.write(folder / checksum, content)

    def compose_names(self) -> None:
        """Undo the splitting of accents by a copy through a Mac, which breaks the links."""
        for folder in (
            self.folder / "students",
            self.private / "records",
            self.private / "handins",
        ):
            for path in list(folder.glob("*")):
                composed = path.with_name(_composed(path.name))
                if not composed.exists():
                    path.rename(composed)

    def records(self) -> Iterator[Record]:
        return map(self.record, self.students())

    def record(self, student: str) -> Record:
        file = self._record_file(student)
        if _composed(file.stem) != student or not file.is_file():
            raise UserError(_NO_RECORD.fill(student=student))
        try:
            return msgspec.msgpack.decode(file.read_bytes(), type=Record)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise UserError(_DAMAGED_RECORD.fill(file=str(file))) from error

    def save(self, record: Record) -> None:
        try:
            content = msgspec.msgpack.encode(record, enc_hook=_python_scalar)
        except (UnicodeEncodeError, OverflowError):
            plain = msgspec.to_builtins(record, builtin_types=[bytes], enc_hook=_python_scalar)
            content = msgspec.msgpack.encode(_storable(plain))
        atomic.write(self._record_file(record.student), content)

    def forget(self, student: str) -> None:
        self._record_file(student).unlink()
        shutil.rmtree(self._copies(student), ignore_errors=True)

    def _record_file(self, student: str) -> Path:
        return _on_disk(self.private / "records", f"{student}.msgpack")

    def _copies(self, student: str) -> Path:
        return _on_disk(self.private / "handins", student)


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)


def _on_disk(folder: Path, name: str) -> Path:
    """A student's name has its accents composed, but a Mac may have split them in the file's."""
    path, split = folder / name, folder / unicodedata.normalize("NFD", name)
    return split if split != path and not path.exists() and split.exists() else path


def _python_scalar(value: Any) -> object:
    return value.item()


def _storable(value: object) -> object:
    """A student's values can hold half a surrogate pair, or an integer of any size."""
    match value:
        case str():
            return value.encode(errors="replace").decode()
        case int() if value.bit_length() > 63:
            return str(value)
        case list() | tuple():
            return [_storable(item) for item in value]
        case dict():
            return {key: _storable(item) for key, item in value.items()}
    return value
