"""Load the public half of an assignment."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from grader.assignment.extending import changed, extended, refuse_stale_numbers
from grader.assignment.files import check_files, with_pictures
from grader.assignment.importing import import_package
from grader.assignment.selecting import expand, for_an_exam, shortened, unknown_exercise
from grader.assignment.slips import check_assignment, slip
from grader.errors import UserError
from grader.model.exercises import Assignment, Exercise, Note
from grader.paths import bundled_folder
from grader.text import LANGUAGES, Text, with_every_digit

# Where a kit keeps the built-in assignment when its own one extends it.
BASE_FOLDER = "base"
# Where a kit says which part of the assignment it holds.
SCOPE_FILE = "kit.json"

_NO_EXERCISES = Text(
    fr="{folder} n'est pas un sujet : il manque exercises/__init__.py. `grader new` en crée un.",
    en="{folder} is not an assignment: it has no exercises/__init__.py. `grader new` makes one.",
)
_NO_ASSIGNMENT = Text(
    fr="ajoutez `ASSIGNMENT = Assignment(title=..., sections=...)`.",
    en="add `ASSIGNMENT = Assignment(title=..., sections=...)`.",
)
_NOTHING_LEFT = Text(
    fr="`keep` et `drop` ne laissent aucun exercice.", en="`keep` and `drop` leave no exercise."
)


class Scope(msgspec.Struct):
    """Only the engine that is in the same wheel reads it."""

    only: list[str]
    exam: bool
    format: int = 1


def load_assignment(folder: Path | str | None = None) -> Assignment:
    """The assignment in `folder`, or the built-in one."""
    root = bundled_folder() if folder is None else Path(folder).resolve()
    if not _main_file(root).is_file():
        raise UserError(_NO_EXERCISES.fill(folder=str(folder)))
    # The edition is written in the very package that depends on it, which is thus imported twice.
    assignment = load_edition(root, _as_written(root, None).edition)
    if (root / SCOPE_FILE).is_file():
        scope = msgspec.json.decode((root / SCOPE_FILE).read_bytes(), type=Scope)
        assignment = shortened(for_an_exam(assignment) if scope.exam else assignment, scope.only)
    check_files(assignment, _main_file(root))
    return assignment


def load_edition(root: Path, edition: int | None) -> Assignment:
    """The assignment with this edition's numbers, whichever it names itself."""
    own = replace(_as_written(root, edition), edition=edition)
    base = _base(root, edition) if own.extends_built_in else None
    with _slips_of(root):
        assignment = _adjusted(own, base)
    check_assignment(assignment, _main_file(root), ())
    reworded = [name for name, changes in own.change.items() if "statement" in changes]
    if base and reworded and edition is not None:
        usual = _base(root, None).exercises
        with _slips_of(root):
            for name in reworded:
                if name in usual and name in assignment.exercises:
                    refuse_stale_numbers(assignment.exercises[name], usual[name])
    return _illustrated(assignment)


@contextmanager
def _slips_of(root: Path) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise slip(_main_file(root), error.text) from error


def _main_file(root: Path) -> Path:
    return root / "exercises" / "__init__.py"


def _base(root: Path, edition: int | None) -> Assignment:
    kept = root / BASE_FOLDER
    return load_edition(kept if kept.is_dir() else bundled_folder(), edition)


def _as_written(root: Path, edition: int | None) -> Assignment:
    modules = import_package(root, "exercises", edition)
    own = getattr(modules[0], "ASSIGNMENT", None)
    if not isinstance(own, Assignment):
        raise slip(_main_file(root), _NO_ASSIGNMENT)
    check_assignment(own, _main_file(root), modules)
    languages = own.languages or [lang for lang in LANGUAGES if getattr(own.title, lang)]
    return replace(own, folders=(root,), languages=tuple(languages))


def _adjusted(own: Assignment, base: Assignment | None) -> Assignment:
    """With `points`, `change`, `keep` and `drop` applied, and ids for the names of sets."""
    whole = extended(base, own, [i for i in own.drop if i in base.exercises]) if base else own
    for name in (*own.points, *own.change):
        if name not in whole.exercises:
            raise UserError(unknown_exercise(name, whole.exercises))
    sets: dict[str, list[str]] = {}
    for name, members in whole.sets.items():
        earlier = {**(base.sets if base else {}), **sets}
        sets[name] = expand(replace(whole, sets=earlier), members)
    whole = replace(whole, sets=sets)

    def adjusted(item: Exercise | Note) -> Exercise | Note:
        if isinstance(item, Note):
            return replace(item, about=expand(whole, item.about))
        item = replace(item, points=own.points.get(item.id, item.points))
        return changed(item, own.change[item.id]) if item.id in own.change else item

    # What a teacher adds to the built-in assignment is there to be kept.
    added = own.exercises if base else {}
    kept = [*expand(whole, own.keep), *added] if own.keep else list(whole.exercises)
    dropped = set(expand(whole, own.drop)) - whole.replaced
    if not (kept := [name for name in kept if name not in dropped]):
        raise UserError(_NOTHING_LEFT)
    sections = {title: list(map(adjusted, part)) for title, part in whole.sections.items() if part}
    return shortened(replace(whole, sections=sections, drop=()), kept)


def _illustrated(assignment: Assignment) -> Assignment:
    def shown(text: Text | None) -> Text | None:
        return text and with_pictures(with_every_digit(text), assignment.folders)

    def illustrated(item: Exercise | Note) -> Exercise | Note:
        if isinstance(item, Note):
            return replace(item, text=shown(item.text))
        statement = with_pictures(with_every_digit(item.statement), assignment.folders)
        return replace(item, statement=statement, details=shown(item.details))

    sections = {title: list(map(illustrated, part)) for title, part in assignment.sections.items()}
    return replace(assignment, sections=sections, introduction=shown(assignment.introduction))
