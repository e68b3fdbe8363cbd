"""Grade one hand-in and write its pages. Each process of a batch does this with one warm grader."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from grader.assignment import load_assignment
from grader.classroom.batch.strangers import with_doubt
from grader.classroom.reports import pages
from grader.classroom.similarity.fingerprints import with_fingerprints
from grader.classroom.storage.store import Record, Store
from grader.errors import UserError, is_debugging, summary_of
from grader.grading import Grader, misplaced
from grader.model.exercises import Function
from grader.model.results import Result
from grader.submission import Submission, from_files
from grader.text import Text

# A hand-in is tried again once after its process was lost, as that may be no fault of its own.
_TRIES = 2

_UNTOUCHED = Text(
    fr="`{file}` est le fichier de départ, sans aucune réponse. Est-ce la bonne version ?",
    en="`{file}` is the starter file, with no answer filled in. Is it the right version?",
)


@dataclass(frozen=True)
class Job:
    # Complete but for its result, which with `outdated` is the earlier one.
    record: Record
    # The files, or why they could not be read.
    content: dict[str, bytes] | Text
    # As `Rules.passing`.
    passing: Mapping[str, str]
    # The exercises to grade again, if the others' results still hold.
    outdated: tuple[str, ...] = ()
    crashes: int = 0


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
        strict=settings.strict,
        repairs=settings.repairs,
        show_repairs=True,
        sandbox=settings.sandbox,
        hidden=[source, folder],
    ) as grader:
        yield partial(_work, store, grader)


def after_crash(job: Job) -> Job:
    """What to do in place of a job that took its process down: one file must not stop a class."""
    if job.crashes == _TRIES:
        raise RuntimeError("the grading processes keep stopping, perhaps for lack of memory")
    return replace(job, crashes=job.crashes + 1)


def _work(store: Store, grader: Grader, job: Job) -> None:
    try:
        given_up = job.crashes == _TRIES
        record = _lost(grader, job, "process stopped") if given_up else _grade(grader, job)
    except Exception as error:
        # A fault in the assignment is the same for everybody: it stops the batch.
        if isinstance(error, UserError) or is_debugging():
            raise
        record = _lost(grader, job, summary_of(error))
    pages.write_student(store, record, grader.assignment)


def _lost(grader: Grader, job: Job, error: str) -> Record:
    return replace(job.record, result=grader.failed(job.record.student, _file_of(job), error))


def _grade(grader: Grader, job: Job) -> Record:
    if isinstance(job.content, Text):
        return _unusable(grader, job, job.content)
    try:
        submission = from_files(job.content, grader.assignment)
    except UserError as error:
        return _unusable(grader, job, error.text)
    kept = _regraded_in_part(grader, job, submission)
    result = kept or grader.grade_submission(submission, job.record.student)
    answered = submission.defined & grader.assignment.exercises.keys()
    attempted = (
        e for e in result.exercises if e.status != "missing" or e.mistake == misplaced.SLUG
    )
    if not (result.problem or answered or any(attempted)):
        result = replace(result, problem=_UNTOUCHED.fill(file=result.file))
    result = with_doubt(result, submission, grader.assignment)
    passes = tuple(_passes(grader, job, result))
    return with_fingerprints(replace(job.record, result=result, pass_digests=passes), submission)


def _regraded_in_part(grader: Grader, job: Job, submission: Submission) -> Result | None:
    """The earlier result with its outdated exercises graded again, or None if all must be."""
    earlier = job.record.result
    # An exercise that ran out of time outside any call may owe it to the time that others took.
    was_cut_short = any(e.status == "timeout" and not e.example for e in earlier.exercises)
    if not job.outdated or earlier.problem or was_cut_short:
        return None
    passed = {e.id for e in earlier.exercises if e.status == "passed"}
    still_right = {
        name
        for name, digest in job.record.pass_digests
        if name in passed and name in job.outdated and digest == _pass_digest(grader, job, name)
    }
    wanted = _with_related(set(job.outdated) - still_right, earlier, submission)
    if not wanted:
        return earlier
    if len(wanted) == len(earlier.exercises):
        return None
    fresh = grader.grade_submission(submission, job.record.student, part=wanted)
    if fresh.problem:
        return None
    by_id = {exercise.id: exercise for exercise in fresh.exercises}
    return replace(earlier, exercises=tuple(by_id.get(e.id, e) for e in earlier.exercises))


def _passes(grader: Grader, job: Job, result: Result) -> Iterator[tuple[str, str]]:
    """Drawing cases takes time, so the digests of unchanged exercises are not computed again."""
    kept = {name: digest for name, digest in job.record.pass_digests if name not in job.outdated}
    for e in result.exercises:
        if e.status == "passed" and (digest := kept.get(e.id) or _pass_digest(grader, job, e.id)):
            yield e.id, digest


def _pass_digest(grader: Grader, job: Job, name: str) -> str:
    """The cases count, since a new mistake may have them drawn again."""
    exercise = grader.assignment.exercises[name]
    if not isinstance(exercise, Function):
        return ""
    return sha256(job.passing[name].encode() + grader.encoded_cases(exercise)).hexdigest()


def _with_related(outdated: set[str], earlier: Result, submission: Submission) -> set[str]:
    """A wrong answer may be blamed on another answer that it calls, so they are graded together."""
    ids = {exercise.id for exercise in earlier.exercises}

    def called_by(names: set[str]) -> set[str]:
        files = {submission.elsewhere.get(name, submission) for name in names}
        return ids & names.union(*(s.binds for file in files for s in file.needed_by(names)))

    wrong = {e.id for e in earlier.graded if e.status not in ("passed", "missing")}
    return called_by(outdated | {name for name in wrong if called_by({name}) & outdated})


def _unusable(grader: Grader, job: Job, problem: Text) -> Record:
    return replace(job.record, result=grader.unusable(job.record.student, _file_of(job), problem))


def _file_of(job: Job) -> str:
    return "" if isinstance(job.content, Text) else next(iter(job.content), "")
