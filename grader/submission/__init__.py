"""From what a student handed in to the statements of the one file that holds the answers."""

import builtins
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath

from grader.errors import UserError
from grader.model.exercises import Assignment, Function
from grader.model.results import Excerpt
from grader.submission.cells import Cell, read_cells
from grader.submission.choosing import choose
from grader.submission.files import MAX_DATA_MB, is_code, read_files, unzip
from grader.submission.magics import written_file
from grader.submission.statements import Statement, statements_of
from grader.submission.written import written_answers
from grader.text import Text

_DEEPEST_IMPORT = 20

_NO_CODE = Text(
    fr="Aucun fichier .py ou .ipynb dans ce rendu. Il contient : {names}",
    en="There is no .py or .ipynb file in this submission. It holds: {names}",
)


@dataclass(frozen=True, eq=False)
class Submission:
    file: str
    cells: tuple[Cell, ...]
    statements: tuple[Statement, ...]
    written: Mapping[str, str]
    # The other files, which the code may import or read, and the statements of the modules.
    beside: Mapping[str, bytes] = field(default_factory=dict)
    helpers: tuple["Submission", ...] = ()
    notes: tuple[Text, ...] = ()

    @property
    def is_notebook(self) -> bool:
        return any(cell.number for cell in self.cells)

    @cached_property
    def module(self) -> str:
        """The name under which another file would import this one."""
        return PurePosixPath(self.file).stem

    @cached_property
    def defined(self) -> frozenset[str]:
        """The names that the file gives a value to, the starter's stubs aside."""
        names = (s.binds for s in self.statements if not s.is_stub)
        return frozenset(self.written).union(*names)

    @cached_property
    def steps(self) -> dict[Statement, "Submission"]:
        """The statements to run, with their file. A neighbour's come before its first import."""
        folder = PurePosixPath(self.file).parent
        unread = {h.module: h for h in self.helpers if h.file == str(folder / f"{h.module}.py")}

        def walk(file: Submission, depth: int) -> Iterator[tuple[Statement, Submission]]:
            for statement in file.statements:
                if depth < _DEEPEST_IMPORT and statement.module in unread:
                    yield from walk(unread.pop(statement.module), depth + 1)
                yield statement, file

        return dict(walk(self, 0))

    def line(self, filename: str, number: int) -> Excerpt | None:
        """The line that a traceback's frame points to, if it is the student's."""
        for cell in (*self.cells, *(cell for helper in self.helpers for cell in helper.cells)):
            lines = cell.source.split("\n") if cell.filename == filename else []
            if 0 < number <= len(lines):
                return Excerpt(cell.file, cell.number, number, lines[number - 1][:500])
        return None

    def needed_by(self, names: Collection[str]) -> list[Statement]:
        """The statements that give these names their values, directly or not."""
        wanted, pending = set(names), list(names)
        while pending:
            for statement in self._binders.get(pending.pop(), ()):
                pending += statement.uses - wanted
                wanted |= statement.uses
        return [s for s in self.steps if (s.binds | s.fills) & wanted]

    @cached_property
    def reused(self) -> frozenset[str]:
        """The names of functions and modules, Python's own too, that are given another value."""
        given = [s for s in self.statements if not (s.is_import or s.is_definition)]
        defined = (s.binds for s in self.statements if s.is_import or s.is_definition)
        assigned = frozenset[str]().union(*(s.binds for s in given))
        return assigned & set(vars(builtins)).union(*defined)

    @cached_property
    def _binders(self) -> dict[str, list[Statement]]:
        binders: dict[str, list[Statement]] = {}
        for statement in self.steps:
            for name in statement.binds | statement.fills:
                binders.setdefault(name, []).append(statement)
        return binders


def read_submission(path: Path, assignment: Assignment) -> Submission:
    return from_files(read_files(path), assignment)


def from_files(files: Mapping[str, bytes], assignment: Assignment) -> Submission:
    files = _without_common_folder(unzip(files))
    names = [name for name in files if is_code(name) or len(files) == 1]
    candidates, errors = [], []
    for name in names:
        try:
            candidates.append(_parse(name, files[name], assignment))
        except UserError as error:
            errors.append((len(files[name]), error))
    if not candidates:
        nothing = UserError(_NO_CODE.fill(names=", ".join(list(files)[:8]) or "-"))
        raise max(errors, key=lambda pair: pair[0])[1] if errors else nothing

    ids = assignment.exercises.keys()
    file, notes = choose(
        {c.file: c.defined & ids for c in candidates},
        {c.file: _imported(c, candidates) & ids for c in candidates},
    )
    best = next(candidate for candidate in candidates if candidate.file == file)
    return replace(
        best,
        beside=_beside(best, files),
        helpers=tuple(c for c in candidates if c is not best and not c.is_notebook),
        notes=(*notes, *(error.text for size, error in errors[:5] if size)),
    )


def _parse(name: str, content: bytes, assignment: Assignment) -> Submission:
    cells = read_cells(name, content)
    functions = (e for e in assignment.exercises.values() if isinstance(e, Function))
    statements = statements_of(cells, {e.id: e.starter for e in functions if e.starter})
    runnable = tuple(statement for statement in statements if statement.prose is None)
    return Submission(name, tuple(cells), runnable, written_answers(cells, statements, assignment))


def _imported(file: Submission, candidates: list[Submission]) -> set[str]:
    """The names that a file takes from the others."""
    names: set[str] = set()
    for statement in file.statements:
        for module in candidates if statement.module else ():
            if module is not file and module.module == statement.module.rpartition(".")[2]:
                names |= module.defined if "*" in statement.binds else statement.binds
    return names


def _without_common_folder(files: dict[str, bytes]) -> dict[str, bytes]:
    while len({name.partition("/")[0] for name in files}) == 1 and all("/" in n for n in files):
        files = {name.partition("/")[2]: content for name, content in files.items()}
    return files


def _beside(best: Submission, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The graded file itself is left out, so that one named `random.py` shadows nothing."""
    folders = {str(parent).lower() for name in files for parent in PurePosixPath(name).parents}
    beside: dict[str, bytes] = {}
    room = MAX_DATA_MB * 2**20
    for name in sorted(files, key=lambda name: (not is_code(name), len(files[name]))):
        storable = name.lower() not in folders and len(name.encode()) < 240 and name.isprintable()
        if name != best.file and storable and len(beside) < 500 and len(files[name]) <= room:
            beside[name] = files[name]
            room -= len(files[name])
    for name, text in filter(None, (written_file(cell.source) for cell in best.cells)):
        beside[str(PurePosixPath(best.file).with_name(name))] = text.encode()
    return beside
