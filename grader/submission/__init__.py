"""From what a student handed in to the statements of the files that hold the answers."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.errors import UserError
from grader.model.exercises import Assignment, Function
from grader.submission.cells import MAX_CODE_CHARACTERS, Cell, read_cells
from grader.submission.choosing import choose
from grader.submission.files import MAX_DATA_MB, is_code, read_files, unzip
from grader.submission.magics import written_file
from grader.submission.statements import statements_of
from grader.submission.submission import Submission
from grader.submission.written import written_answers
from grader.text import Text

__all__ = ["Submission", "from_files", "read_submission"]

MAX_CODE_FILES = 200
_MOST_ERRORS = 5

_NO_CODE = Text(
    fr="Aucun fichier .py ou .ipynb dans ce rendu. Il contient : {names}",
    en="There is no .py or .ipynb file in this submission. It holds: {names}",
)
_UNREAD = Text(
    fr="Ce rendu contient trop de code : `{name}` et les fichiers suivants ({count} en tout) n'ont "
    "pas été lus. Ne rendez que vos réponses.",
    en="This submission holds too much code: `{name}` and the files after it ({count} in all) were "
    "not read. Hand in your answers alone.",
)
_OTHER_STARTER = Text(
    fr="`{file}` est le fichier de départ, sans aucune réponse : les vôtres sont dans `{other}`. "
    "C'est lui qu'il faut vérifier et rendre.",
    en="`{file}` is the untouched starter: your answers are in `{other}`. Check that file, and "
    "hand it in.",
)


def read_submission(path: Path, assignment: Assignment) -> Submission:
    submission = from_files(read_files(path), assignment)
    if path.is_file() and submission.defined.isdisjoint(assignment.exercises):
        return replace(submission, notes=(*_other_starter(path, assignment), *submission.notes))
    return submission


def from_files(files: Mapping[str, bytes], assignment: Assignment) -> Submission:
    files = _without_common_folder(unzip(files))
    candidates, unread = _candidates(files, assignment)
    best, owners, notes = choose(candidates, assignment)

    def with_neighbours(file: Submission) -> Submission:
        helpers = tuple(c for c in candidates if c is not file and not c.is_notebook)
        return replace(file, beside=_beside(file, files), helpers=helpers)

    others = {file: with_neighbours(file) for file in set(owners.values())}
    elsewhere = {exercise: others[file] for exercise, file in owners.items()}
    return replace(with_neighbours(best), notes=(*notes, *unread), elsewhere=elsewhere)


def _other_starter(path: Path, assignment: Assignment) -> Iterator[Text]:
    """A kit has a script and a notebook, and students check one after filling in the other."""
    other = path.with_suffix(".py" if path.suffix.lower() == ".ipynb" else ".ipynb")
    with suppress(UserError, OSError):
        if not from_files(read_files(other), assignment).defined.isdisjoint(assignment.exercises):
            yield _OTHER_STARTER.fill(file=path.name, other=other.name)


def _candidates(
    files: Mapping[str, bytes], assignment: Assignment
) -> tuple[list[Submission], list[Text]]:
    """The code files that can be read, the shallower first, and what to say of the others."""
    names = [name for name in files if is_code(name) or len(files) == 1]
    names.sort(key=lambda name: (name.count("/"), len(files[name])))
    candidates, errors, notes = [], [], []
    characters = 0
    for position, name in enumerate(names):
        if position == MAX_CODE_FILES or characters > MAX_CODE_CHARACTERS:
            notes.append(_UNREAD.fill(name=name, count=len(names) - position))
            break
        try:
            cells = read_cells(name, files[name])
            # A text cell weighs its lines alone, since it may hold a pasted picture.
            characters += sum(len(c.source) if c.is_code else 10 * len(c.lines) for c in cells)
            candidates.append(_parse(name, cells, assignment, files))
        except UserError as error:
            errors.append((len(files[name]), error))
    if not candidates:
        nothing = UserError(_NO_CODE.fill(names=", ".join(list(files)[:8]) or "-"))
        raise max(errors, key=lambda pair: pair[0])[1] if errors else nothing
    return candidates, [*notes, *[error.text for size, error in errors if size][:_MOST_ERRORS]]


def _parse(
    name: str, cells: list[Cell], assignment: Assignment, files: Mapping[str, bytes]
) -> Submission:
    functions = (e for e in assignment.exercises.values() if isinstance(e, Function))
    statements = statements_of(cells, {e.id: e.starter for e in functions if e.starter})
    runnable = tuple(statement for statement in statements if statement.prose is None)
    written = written_answers(cells, statements, assignment, files)
    return Submission(name, tuple(cells), runnable, written)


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
