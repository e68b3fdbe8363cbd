"""Write what people read. A batch and a review may both do so at once, hence the locks."""

from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from grader.classroom.export.grades import as_csv
from grader.classroom.marks import Marks
from grader.classroom.reports.class_report import render_class
from grader.classroom.reports.summary import Summary, summarise
from grader.classroom.storage import atomic
from grader.classroom.storage.store import Record, Store
from grader.model.exercises import Assignment
from grader.model.results import Result
from grader.report.html import render_feedback
from grader.report.result_json import render_json

RESULT = "result.json"
FEEDBACK = "feedback.html"
CLASS_REPORT = "index.html"
GRADES = "grades.csv"


def write_student(store: Store, record: Record, assignment: Assignment) -> None:
    """The record is saved last, so that a student who has one has the pages that go with it."""
    with _lock(store, f"student-{record.student}"):
        _write_pages(store, record, assignment)
        store.save(record)


def refresh_student(store: Store, student: str, assignment: Assignment) -> None:
    """Bring a student's pages up to date with people's marks."""
    with _lock(store, f"student-{student}"):
        _write_pages(store, store.record(student), assignment)


def refresh_outdated(store: Store, assignment: Assignment) -> None:
    """Write the pages that are missing, or that lack a mark because a write failed."""
    for record in store.records():
        if not (record.withdrawn or are_current(store, record)):
            refresh_student(store, record.student, assignment)


def are_current(store: Store, record: Record) -> bool:
    files = (store.student_folder(record.student) / name for name in (RESULT, FEEDBACK))
    # A power cut can leave a file empty.
    if not all(file.is_file() and file.stat().st_size for file in files):
        return False
    stamp = _stamp_file(store, record)
    return stamp.is_file() and stamp.read_bytes() == _stamp(record, _marked(store, record))


def check_class_files(store: Store) -> None:
    for name in (GRADES, CLASS_REPORT):
        atomic.check_replaceable(store.folder / name)


def write_class(store: Store, assignment: Assignment) -> Summary:
    with _lock(store, "class"):
        summary = summarise(store)
        page = render_class(summary, store, assignment)
        check_class_files(store)
        atomic.write(store.folder / CLASS_REPORT, map(_encode, page))
        atomic.write(store.folder / GRADES, as_csv(summary.grades))
    return summary


def _write_pages(store: Store, record: Record, assignment: Assignment) -> None:
    result, lang = _marked(store, record), store.settings.lang
    page = render_feedback(replace(result, student=record.name), assignment, lang)
    folder = store.student_folder(record.student)
    folder.mkdir(parents=True, exist_ok=True)
    stamp = _stamp_file(store, record)
    stamp.parent.mkdir(exist_ok=True)
    stamp.unlink(missing_ok=True)
    atomic.write(folder / RESULT, _encode(render_json(result, lang)))
    atomic.write(folder / FEEDBACK, _encode(page))
    atomic.write(stamp, _stamp(record, result))


def _marked(store: Store, record: Record) -> Result:
    return Marks(store.folder).apply(record)


def _stamp(record: Record, marked: Result) -> bytes:
    """A digest of what people's marks changed in the result."""
    pairs = zip(marked.exercises, record.result.exercises, strict=True)
    changed = [exercise for exercise, automatic in pairs if exercise is not automatic]
    added = [note for note in marked.notes if note not in record.result.notes]
    return sha256(ascii((changed, added, bool(marked.problem))).encode()).hexdigest().encode()


def _stamp_file(store: Store, record: Record) -> Path:
    """It exists once both of a student's pages are written, and says which marks they show."""
    return store.private / "shown" / record.student


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")


def _lock(store: Store, name: str) -> FileLock:
    return FileLock(store.private / "locks" / f"{name}.lock")
