"""Grade one hand-in and write its pages. Each process of a batch does this with one warm grader."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.assignment import load_assignment
from grader.classroom.reports import pages
from grader.classroom.similarity.fingerprints import with_fingerprints
from grader.classroom.storage.store import Record, Store
from grader.errors import UserError, is_debugging, summary_of
from grader.grading import Grader
from grader.submission import from_files
from grader.text import Text

_UNTOUCHED = Text(
    fr="`{file}` est le fichier de départ, sans aucune réponse. Est-ce la bonne version ?",
    en="`{file}` is the starter file, with no answer filled in. Is it the right version?",
)
_OUR_FAULT = Text(
    fr="Le correcteur a échoué sur ce rendu, et votre travail n'y est pour rien ({error}).",
    en="The grader failed on this submission, through no fault of yours ({error}).",
)


@dataclass(frozen=True)
class Job:
    # Complete but for its result.
    record: Record
    # The files, or why they could not be read.
    content: dict[str, bytes] | Text
    crashed: bool = False


@contextmanager
def start(folder: Path, source: Path) -> Iterator[Callable[[Job], None]]:
    store = Store(folder)
    settings = store.settings
    with Grader(
        load_assignment(settings.assignment),
        seed=settings.seed,
        only=settings.only,
        timeout=settings.timeout,
        from_scratch=settings.from_scratch,
        sandbox=settings.sandbox,
        hidden=[source, folder],
    ) as grader:
        yield partial(_work, store, grader)


def after_crash(job: Job) -> Job:
    """What to do in place of a job that took its process down: one file must not stop a class."""
    if job.crashed:
        raise RuntimeError("the grading processes keep stopping, perhaps for lack of memory")
    return replace(job, content={}, crashed=True)


def _work(store: Store, grader: Grader, job: Job) -> None:
    try:
        record = _lost(grader, job, "process stopped") if job.crashed else _grade(grader, job)
    except Exception as error:
        # A fault in the assignment is the same for everybody: it stops the batch.
        if isinstance(error, UserError) or is_debugging():
            raise
        record = _lost(grader, job, summary_of(error)[:300])
    pages.write_student(store, record, grader.assignment)


def _lost(grader: Grader, job: Job, error: str) -> Record:
    message = _OUR_FAULT.fill(error=error)
    result = _unusable(grader, job, message).result
    exercises = tuple(replace(e, status="internal", message=message) for e in result.exercises)
    return replace(job.record, result=replace(result, exercises=exercises, problem=None))


def _grade(grader: Grader, job: Job) -> Record:
    if isinstance(job.content, Text):
        return _unusable(grader, job, job.content)
    try:
        submission = from_files(job.content, grader.assignment)
    except UserError as error:
        return _unusable(grader, job, error.text)
    result = grader.grade_submission(submission, job.record.student)
    answered = submission.defined & grader.assignment.exercises.keys()
    if not (result.problem or answered or any(e.status != "missing" for e in result.exercises)):
        result = replace(result, problem=_UNTOUCHED.fill(file=result.file))
    return with_fingerprints(replace(job.record, result=result), submission)


def _unusable(grader: Grader, job: Job, problem: Text) -> Record:
    file = "" if isinstance(job.content, Text) else next(iter(job.content), "")
    return replace(job.record, result=grader.unusable(job.record.student, file, problem))
