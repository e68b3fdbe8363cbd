"""Write everything that is uploaded or archived, once every input has been found sound."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from grader.classroom.export import canvas, cautions, delivery, grades, moodle
from grader.classroom.export.cautions import Cautions
from grader.classroom.export.lateness import ClassList, Lateness, read_lateness
from grader.classroom.export.outgoing import Outgoing, outgoing_of
from grader.classroom.export.returning import Pages
from grader.classroom.export.scale import Scale, make_scale, read_number, spelled
from grader.classroom.lists import roster
from grader.classroom.lists.dates import Order
from grader.classroom.lists.roster import Person
from grader.classroom.lists.spreadsheet import fold
from grader.classroom.marks import Marks
from grader.classroom.storage.store import Record, Store
from grader.errors import UserError
from grader.model.exercises import Assignment
from grader.report.html import render_feedback
from grader.text import Language, Text, verbatim

_EMPTY = Text(fr="{folder} ne contient aucune copie.", en="{folder} holds no submission.")
_SAME_FOLDER = Text(
    fr="`--out` doit être un autre dossier que {folder}, qui a son propre grades.csv.",
    en="`--out` must be another folder than {folder}, which has its own grades.csv.",
)
_ONE_PLATFORM = Text(
    fr="Donnez `--moodle` ou `--canvas`, pas les deux.",
    en="Give `--moodle` or `--canvas`, not both.",
)
_NO_MATCH = Text(
    fr="Aucune ligne de {file} ne correspond à une copie. Vient-il bien de ce devoir ?",
    en="No row of {file} matches a submission. Is it this assignment's?",
)
_OTHER_SCALE = Text(
    fr="{file} attend des notes sur {theirs}, pas sur {ours}. Retirez `--scale`, ou changez la "
    "note maximale du devoir et retéléchargez ce fichier.",
    en="{file} expects grades out of {theirs}, not {ours}. Leave out `--scale`, or change the "
    "assignment's maximum grade and download this file again.",
)
_NO_MAXIMUM = Text(
    fr="{file} ne donne pas la note maximale : indiquez-la avec `--scale`.",
    en="{file} does not give the maximum grade: say it with `--scale`.",
)


@dataclass(frozen=True, kw_only=True)
class Request:
    """The options of `grader export`, as they were typed."""

    out: Path | None
    moodle: Path | None
    canvas: Path | None
    column: str | None
    roster: Path | None
    scale: str | None
    step: str
    due: str | None
    penalty: str | None
    extensions: Path | None
    date_order: Order | None


@dataclass(frozen=True)
class Exported:
    files: Sequence[Path]
    graded: int
    submissions: int
    maximum: Decimal
    cautions: Cautions


def export(store: Store, assignment: Assignment, request: Request, lang: Language) -> Exported:
    """`lang` is the instructor's. What students read is in the language of the batch."""
    out = request.out or store.folder / "export"
    if out.resolve() == store.folder.resolve():
        raise UserError(_SAME_FOLDER.fill(folder=str(store.folder)))
    if request.moodle and request.canvas:
        raise UserError(_ONE_PLATFORM)
    # Results are large, so a class is read twice rather than held whole.
    Marks(store.folder).check()
    heads = [replace(r, result=replace(r.result, exercises=())) for r in store.records()]
    if not heads:
        raise UserError(_EMPTY.fill(folder=str(store.folder)))
    paths = (request.moodle or request.canvas, request.roster or store.roster)
    lists = [_class_list(path, heads) for path in paths if path]
    column = canvas.find_column(lists[0], request.column) if request.canvas else None
    scale = _scale(request, lists, column, store.record(heads[0].student).result.max_score)
    lateness = read_lateness(
        request.due, request.extensions, request.date_order, lists, heads, bool(request.penalty)
    )
    notes, people = Cautions(), defaultdict(list)
    if not store.settings.finished:
        notes.add(cautions.UNFINISHED)
    for person, student in lists[0].students.items() if lists else ():
        people[student].append(person)

    by_student: dict[str, Outgoing] = {}
    lines: list[grades.Line] = []
    theirs = store.settings.lang
    inputs = [path for path in (*paths, request.extensions) if path]
    with delivery.replacing(out, inputs) as draft, Pages(draft) as pages:
        for record in _marked(store, heads, notes):
            outgoing = outgoing_of(record, lateness.days(record), scale, assignment, theirs)
            by_student[record.student] = outgoing
            lines += _lines(record, people[record.student], outgoing, scale)
            _note_lateness(record, lateness, scale, notes)
            pages.add(record, people[record.student], _page(record, outgoing, assignment, theirs))
        if lists:
            filled = moodle.grade_column(lists[0].sheet) if request.moodle else column
            lines += _note_matches(lists[0], filled, heads, people, notes)
            _note_drafts(lists, notes)
        files = {
            delivery.GRADES: grades.as_csv(lines),
            delivery.WORKBOOK: grades.as_workbook(lines),
        }
        if request.moodle:
            files[delivery.WORKSHEET] = moodle.fill_worksheet(lists[0], by_student, theirs, notes)
        if request.canvas:
            title = request.column or assignment.title.render(theirs)
            files[delivery.GRADEBOOK] = canvas.fill_gradebook(
                lists[0], column, title, by_student, scale.maximum, notes
            )
        pages.warn(notes)
        files[delivery.WARNINGS] = "".join(f"{line}\n" for line in notes.lines(lang)).encode()
        for name, content in files.items():
            (draft / name).write_bytes(content)
        written = sorted(out / p.name for p in draft.iterdir() if p.name != delivery.WARNINGS)
    graded = sum(outgoing.grade is not None for outgoing in by_student.values())
    return Exported(written, graded, len(by_student), scale.maximum, notes)


def _page(record: Record, outgoing: Outgoing, assignment: Assignment, lang: Language) -> str:
    result = replace(record.result, student=record.name)
    return render_feedback(result, assignment, lang, outgoing.headline)


def _class_list(path: Path, records: Sequence[Record]) -> ClassList:
    sheet = roster.read_list(path)
    people = roster.people_in(sheet)
    return ClassList(sheet, people, roster.match(people, records))


def _scale(request: Request, lists: list[ClassList], column: int | None, points: float) -> Scale:
    ours = read_number(request.scale, verbatim("--scale")) if request.scale else None
    theirs = None
    if request.moodle or request.canvas:
        sheet = lists[0].sheet
        if request.moodle:
            theirs = moodle.maximum_grade(lists[0])
        else:
            theirs = canvas.points_possible(sheet, column)
        if not lists[0].students:
            raise UserError(_NO_MATCH.fill(file=str(sheet.path)))
        if not (ours or theirs) and (request.moodle or column is not None):
            raise UserError(_NO_MAXIMUM.fill(file=str(sheet.path)))
        if ours and theirs and ours != theirs:
            numbers = {"theirs": float(theirs), "ours": float(ours)}
            raise UserError(_OTHER_SCALE.fill(file=str(sheet.path), **numbers))
    return make_scale(ours or theirs or Decimal(str(points or 1)), request.step, request.penalty)


def _marked(store: Store, heads: Sequence[Record], notes: Cautions) -> Iterator[Record]:
    marks = Marks(store.folder)
    for head in heads:
        record = store.record(head.student)
        marked = replace(record, result=marks.apply(record))
        notes.inspect(marked, marks.stale(record), marks.dropped(record))
        yield marked


def _lines(
    record: Record, people: Sequence[Person], outgoing: Outgoing, scale: Scale
) -> list[grades.Line]:
    """One for each member of a group."""
    line = grades.line_of(
        record,
        email="",
        grade=None if outgoing.grade is None else float(outgoing.grade),
        out_of=float(scale.maximum),
        days_late=outgoing.days_late,
        penalty=float(scale.penalty(outgoing.days_late)),
    )
    return [{**line, **_identity(person)} for person in people] or [line]


def _identity(person: Person) -> grades.Line:
    number = {"platform_id": person.platform_id} if person.platform_id else {}
    return {"name": person.name, "email": person.email, **number}


def _note_lateness(record: Record, lateness: Lateness, scale: Scale, notes: Cautions) -> None:
    if lateness.due and lateness.submitted_at(record) is None:
        if record.late:
            notes.add(cautions.LATE_BY_UNKNOWN, record.student)
        elif record.platform != "canvas":
            notes.add(cautions.UNDATED, record.student)
    if penalty := scale.penalty(lateness.days(record)):
        notes.add(cautions.PENALISED, f"{record.student} (-{spelled(penalty)})")


def _note_drafts(lists: Sequence[ClassList], notes: Cautions) -> None:
    """Of two worksheets, the one given for this export is the more recent."""
    for listed in lists:
        if listed.sheet.column(*roster.STATUS) is not None:
            if drafts := [person.name for person in listed.students if person.is_draft]:
                notes.add(cautions.DRAFT, *drafts)
            return


def _note_matches(
    listed: ClassList,
    grade_column: int | None,
    records: Sequence[Record],
    people: Mapping[str, Sequence[Person]],
    notes: Cautions,
) -> list[grades.Line]:
    """Returns the lines of those who handed in nothing."""
    for record in records:
        if not people[record.student]:
            notes.add(cautions.UNMATCHED.fill(file=listed.sheet.path.name), record.student)
        for person in people[record.student] if record.platform == "plain" else ():
            if fold(record.name) not in {*roster.aliases(person), fold(person.group)}:
                notes.add(cautions.LOOSELY_MATCHED, f"{record.student} → {person.name}")
    absent = [person for person in listed.people if person not in listed.students]
    for person in absent:
        if grade := person.row.at(grade_column):
            kept = cautions.ABSENT_BUT_GRADED.fill(file=listed.sheet.path.name)
            notes.add(kept, f"{person.name} ({grade})")
        else:
            notes.add(cautions.ABSENT, person.name)
    return [{**grades.absent_line(person), **_identity(person)} for person in absent]
