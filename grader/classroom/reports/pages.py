"""Write what people read. A batch and a review may both do so at once, hence the locks."""

from dataclasses import replace

from filelock import FileLock

from grader.classroom.export.grades import as_csv
from grader.classroom.marks import Marks
from grader.classroom.reports.class_report import render_class
from grader.classroom.reports.summary import Summary, summarise
from grader.classroom.storage import atomic
from grader.classroom.storage.store import Record, Store
from grader.model.exercises import Assignment
from grader.report.html import render_feedback
from grader.report.result_json import render_json

RESULT = "result.json"
FEEDBACK = "feedback.html"


def write_student(store: Store, record: Record, assignment: Assignment) -> None:
    """The record is saved last, so that a student who has one has the pages that go with it."""
    with _lock(store, f"student-{record.student}"):
        _write_pages(store, record, assignment)
        store.save(record)


def refresh_student(store: Store, student: str, assignment: Assignment) -> None:
    """Bring a student's pages up to date with people's marks."""
    with _lock(store, f"student-{student}"):
        _write_pages(store, store.record(student), assignment)


def has_pages(store: Store, student: str) -> bool:
    files = (store.student_folder(student) / name for name in (RESULT, FEEDBACK))
    # A power cut can leave a file empty.
    return all(file.is_file() and file.stat().st_size for file in files)


def write_class(store: Store, assignment: Assignment) -> Summary:
    with _lock(store, "class"):
        summary = summarise(store)
        page = render_class(summary, store, assignment)
        atomic.write(store.folder / "index.html", map(_encode, page))
        atomic.write(store.folder / "grades.csv", as_csv(summary.grades))
    return summary


def _write_pages(store: Store, record: Record, assignment: Assignment) -> None:
    result, lang = Marks(store.folder).apply(record.student, record.result), store.settings.lang
    page = render_feedback(replace(result, student=record.name), assignment, lang)
    folder = store.student_folder(record.student)
    folder.mkdir(parents=True, exist_ok=True)
    atomic.write(folder / RESULT, _encode(render_json(result, lang)))
    atomic.write(folder / FEEDBACK, _encode(page))


def _encode(text: str) -> bytes:
    return text.encode(errors="replace")


def _lock(store: Store, name: str) -> FileLock:
    return FileLock(store.private / "locks" / f"{name}.lock")
