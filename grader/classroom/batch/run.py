"""Grade what is new or changed in a class's submissions, then write the class's report."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeAlias

from grader.assignment import load_assignment, load_references, select
from grader.classroom.batch import format1, jobs, output, pool
from grader.classroom.batch.names import assign_folders
from grader.classroom.batch.plan import Plan
from grader.classroom.lists.roster import Person, match, read_roster
from grader.classroom.lists.spreadsheet import fold
from grader.classroom.marks import Marks
from grader.classroom.reports import pages
from grader.classroom.reports.summary import Summary
from grader.classroom.sources import Handin, open_source
from grader.classroom.storage import atomic
from grader.classroom.storage.store import FORMAT, Record, Settings, Store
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
    "fichiers. Utilisez un Linux récent, hors de gVisor, ou acceptez ce risque avec --no-sandbox.",
    en="There is no sandbox on this machine: students' code could read and change your files. "
    "Use a recent Linux, outside gVisor, or accept that risk with --no-sandbox.",
)
_DRAFT = Text(
    fr="Moodle indique que ce travail est un brouillon, qui n'a pas été remis.",
    en="Moodle says that this work is a draft, which was not submitted.",
)
# The settings that change every result.
_OPTIONS = ("seed", "lang", "only", "timeout", "from_scratch", "sandbox", "strict", "repairs")


@dataclass(frozen=True, kw_only=True)
class Request:
    source: Path
    out: Path
    lang: Language
    # The seed, the roster, `strict` and the language are those of the last run, unless chosen.
    lang_is_chosen: bool
    seed: int | None
    roster: Path | None
    assignment: Path | None
    only: Sequence[str] | None
    timeout: float | None
    from_scratch: bool
    sandbox: bool
    strict: bool | None
    repairs: bool
    jobs: int | None


@dataclass(frozen=True)
class Finished:
    settings: Settings
    # The settings that differ from those of the last run.
    changed: list[str]
    graded: int
    unchanged: int
    # The exercises that were graded again while the others' results were kept.
    regraded: list[str]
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
            if old:
                pages.check_class_files(old)
                old.compose_names()
                Marks(old.folder).check()
            earlier = _upgraded(old.settings, assignment) if old else None
            store = Store.create(request.out, _settings(request, only, earlier))
            if request.roster:
                store = _keep_roster(store, request.roster)
            elif store.roster:
                people = read_roster(store.roster)
            plan = _grade(request, handins, people, store, assignment, progress)
            graded = len(handins) - plan.unchanged
        # The report needs the room.
        del handins, people
        summary = pages.write_class(store, assignment)
        store = Store.create(store.folder, replace(store.settings, finished=True))
    before = earlier or store.settings
    changed = [name for name in _OPTIONS if getattr(before, name) != getattr(store.settings, name)]
    regraded = [name for name in only if name in plan.regraded]
    return Finished(store.settings, changed, graded, plan.unchanged, regraded, summary)


def _grade(
    request: Request,
    handins: list[Handin],
    people: list[Person],
    store: Store,
    assignment: Assignment,
    progress: Progress,
) -> Plan:
    blanks = _blank_records(handins, store, people)
    with progress(len(handins), store.settings.lang) as advance:
        plan = Plan(store, assignment, advance)
        start = partial(jobs.start, store.folder, request.source)
        size = min(request.jobs or pool.default_size(), len(handins))
        pool.run(start, plan.jobs(handins, blanks), size, advance, jobs.after_crash)
    _settle_withdrawn(store, {record.student for record in blanks}, assignment)
    return plan


def _upgraded(settings: Settings, assignment: Assignment) -> Settings:
    if settings.format == FORMAT:
        return settings
    rules = format1.rules_digest(settings, assignment)
    return replace(settings, format=FORMAT, format1_rules=rules)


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
        strict=kept.strict if request.strict is None else request.strict,
        repairs=request.repairs,
        finished=False,
    )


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
            upload_id=handin.upload_id,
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
        notes = (*record.notes, _DRAFT) if person.is_draft else record.notes
        records[student] = replace(
            record,
            submitted_at=max(dates, default=None),
            group=is_group,
            notes=tuple(dict.fromkeys(notes)),
        )
    return list(records.values())


def _settle_withdrawn(store: Store, present: set[str], assignment: Assignment) -> None:
    """One who has left the source keeps their row, until the instructor deletes their folder."""
    for student in set(store.students()) - present:
        if store.student_folder(student).exists():
            record = replace(store.record(student), withdrawn=True)
            store.save(record)
            if not pages.are_current(store, record):
                pages.refresh_student(store, student, assignment)
        else:
            store.forget(student)
