"""Grade what is new or changed in a class's submissions, then write the class's report."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TypeAlias

from grader import __version__
from grader.assignment import load_assignment, load_references, select
from grader.classroom.batch import jobs, output, pool
from grader.classroom.batch.names import assign_folders
from grader.classroom.lists.roster import Person, match, read_roster
from grader.classroom.lists.spreadsheet import fold
from grader.classroom.reports import pages
from grader.classroom.reports.summary import Summary
from grader.classroom.sources import Handin, open_source
from grader.classroom.storage import atomic
from grader.classroom.storage.store import Record, Settings, Store
from grader.errors import UserError
from grader.model.exercises import Assignment
from grader.model.results import Result
from grader.sandbox import can_sandbox
from grader.text import Language, Text

# Given the number of submissions and a language, the function to call after each.
Progress: TypeAlias = Callable[[int, Language], AbstractContextManager[Callable[[], None]]]

# Too many to try, and few enough for any reader of JSON.
_SEED_BITS = 52
_NO_RESULT = Result("", "", 0, sandboxed=False, exercises=())

_NO_SANDBOX = Text(
    fr="Pas de bac à sable sur cette machine : le code des étudiants pourrait lire et modifier vos "
    "fichiers. Utilisez un Linux récent, ou acceptez ce risque avec --no-sandbox.",
    en="There is no sandbox on this machine: students' code could read and change your files. "
    "Use a recent Linux, or accept that risk with --no-sandbox.",
)
_UNREADABLE = Text(fr="Lecture impossible : {reason}.", en="It could not be read: {reason}.")


@dataclass(frozen=True, kw_only=True)
class Request:
    source: Path
    out: Path
    lang: Language
    # The seed, the roster and a language that was not chosen are those of the last run, if any.
    lang_is_chosen: bool
    seed: int | None
    roster: Path | None
    assignment: Path | None
    only: Sequence[str] | None
    timeout: float | None
    from_scratch: bool
    sandbox: bool
    jobs: int | None


@dataclass(frozen=True)
class Finished:
    settings: Settings
    # The settings that differ from those of the last run.
    changed: list[str]
    graded: int
    unchanged: int
    summary: Summary


def run_batch(request: Request, progress: Progress) -> Finished:
    if request.sandbox and not can_sandbox():
        raise UserError(_NO_SANDBOX)
    assignment = load_assignment(request.assignment)
    only = tuple(exercise.id for exercise in select(assignment, request.only))
    load_references(assignment)
    people = read_roster(request.roster) if request.roster else []
    ignored = [path for path in (request.out, request.roster, request.assignment) if path]
    with ExitStack() as claims:
        with open_source(request.source, assignment, ignored) as handins:
            old = claims.enter_context(output.claim(request.out, request.source))
            store = Store.create(
                request.out, _settings(request, only, old.settings if old else None)
            )
            if request.roster:
                store = _keep_roster(store, request.roster)
            elif store.roster:
                people = read_roster(store.roster)
            graded, unchanged = _grade(request, handins, people, store, assignment, progress)
        # The report needs the room.
        del handins, people
        summary = pages.write_class(store, assignment)
        store = Store.create(store.folder, replace(store.settings, finished=True))
    changed = _changed((old or store).settings, store.settings)
    return Finished(store.settings, changed, graded, unchanged, summary)


def _grade(
    request: Request,
    handins: list[Handin],
    people: list[Person],
    store: Store,
    assignment: Assignment,
    progress: Progress,
) -> tuple[int, int]:
    """How many were graded, and how many had no need to be."""
    blanks = _blank_records(handins, store, people)
    with progress(len(handins), store.settings.lang) as advance:
        plan = _Plan(store, assignment, advance)
        start = partial(jobs.start, store.folder, request.source)
        size = min(request.jobs or pool.default_size(), len(handins))
        pool.run(start, plan.to_grade(handins, blanks), size, advance, jobs.after_crash)
    _settle_withdrawn(store, {record.student for record in blanks})
    return len(handins) - plan.unchanged, plan.unchanged


def _settings(request: Request, only: tuple[str, ...], earlier: Settings | None) -> Settings:
    kept = earlier or Settings(seed=secrets.randbits(_SEED_BITS), lang=request.lang)
    return replace(
        kept,
        seed=kept.seed if request.seed is None else request.seed,
        lang=request.lang if request.lang_is_chosen else kept.lang,
        assignment=str(request.assignment.resolve()) if request.assignment else None,
        only=only if request.only else None,
        timeout=request.timeout,
        from_scratch=request.from_scratch,
        sandbox=request.sandbox,
        finished=False,
    )


def _changed(earlier: Settings, settings: Settings) -> list[str]:
    options = {**vars(settings), "roster": earlier.roster, "finished": earlier.finished}
    return [name for name, value in options.items() if value != getattr(earlier, name)]


def _keep_roster(store: Store, roster: Path) -> Store:
    name = f"roster{roster.suffix}"
    atomic.write(store.private / name, roster.read_bytes())
    return Store.create(store.folder, replace(store.settings, roster=name))


def _blank_records(handins: list[Handin], store: Store, people: list[Person]) -> list[Record]:
    folders = assign_folders(handins, store.private / "names.json")
    records = {
        student: Record(
            student=student,
            name=handin.name,
            result=_NO_RESULT,
            platform=handin.platform,
            platform_id=handin.platform_id,
            group=handin.group,
            late=handin.late,
            notes=handin.notes,
        )
        for student, handin in zip(folders, handins, strict=True)
    }
    # A zip's dates are those of the download, and a student can set a file's or a commit's.
    for person, student in match(people, records.values()).items():
        record = records[student]
        dates = filter(None, (record.submitted_at, person.submitted_at))
        is_group = record.group or bool(person.group and fold(person.group) == fold(record.name))
        records[student] = replace(record, submitted_at=max(dates, default=None), group=is_group)
    return list(records.values())


class _Plan:
    """Reads the hand-ins one at a time, and passes on those whose marks could have changed."""

    def __init__(self, store: Store, assignment: Assignment, on_skip: Callable[[], None]) -> None:
        self.unchanged = 0
        self._store, self._assignment, self._on_skip = store, assignment, on_skip
        self._rules = _digest_of_rules(store.settings, assignment)

    def to_grade(self, handins: list[Handin], blanks: list[Record]) -> Iterator[jobs.Job]:
        for handin, blank in zip(handins, blanks, strict=True):
            content = _read(handin)
            record = replace(blank, digest=_digest(self._rules, content))
            if self._reuse(record):
                self.unchanged += 1
                self._on_skip()
            else:
                yield jobs.Job(record, content)

    def _reuse(self, blank: Record) -> bool:
        try:
            old = self._store.record(blank.student)
        except UserError:
            return False
        if old.digest != blank.digest or any(e.status == "internal" for e in old.result.exercises):
            return False
        new = replace(blank, result=old.result, fingerprints=old.fingerprints, helpers=old.helpers)
        if new != old or not pages.has_pages(self._store, new.student):
            pages.write_student(self._store, new, self._assignment)
        return True


def _read(handin: Handin) -> dict[str, bytes] | Text:
    try:
        return handin.read()
    except UserError as error:
        return error.text
    except OSError as error:
        return _UNREADABLE.fill(reason=error.strerror or str(error))


def _digest_of_rules(settings: Settings, assignment: Assignment) -> str:
    """Of all that decides a mark or a page, besides the student's files."""
    options = replace(settings, roster=None, finished=True)
    files = {
        f"{number}/{file.relative_to(folder).as_posix()}": file.read_bytes()
        for number, folder in enumerate(assignment.folders)
        for half in ("exercises", "reference")
        for file in (folder / half).rglob("[!.]*")
        if file.is_file() and file.parent.name != "__pycache__"
    }
    return _digest(repr((__version__, options)), files)


def _digest(context: str, content: dict[str, bytes] | Text) -> str:
    if isinstance(content, Text):
        return _digest(context + repr(content), {})
    parts = sorted((name, sha256(data).digest()) for name, data in content.items())
    return sha256(ascii((context, parts)).encode()).hexdigest()


def _settle_withdrawn(store: Store, present: set[str]) -> None:
    """One who has left the source keeps their row, until the instructor deletes their folder."""
    for student in set(store.students()) - present:
        if store.student_folder(student).exists():
            store.save(replace(store.record(student), withdrawn=True))
        else:
            store.forget(student)
