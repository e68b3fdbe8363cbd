"""Digests of all that decides a result besides the student's files."""

import os
import site
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, fields, replace
from hashlib import sha256
from pathlib import Path

import grader
from grader.assignment import course_files, load_references, select
from grader.classroom.batch.effects import library_settings
from grader.classroom.batch.reach import Untraceable, digest_of
from grader.classroom.storage.store import Settings
from grader.model.exercises import Assignment, Exercise
from grader.model.reference import Reference
from grader.paths import bundled_folder

# The fields of an assignment that only its pages show, and those that its exercises already hold.
# Any other one counts for every exercise.
_ONLY_SHOWN = ("title", "introduction", "credit", "languages", "not_in_exams", "sets")
_IN_EXERCISES = (
    "sections",
    "edition",
    "extends_built_in",
    "keep",
    "drop",
    "points",
    "change",
    "folders",
    "replaced",
)
# The fields of an exercise that cannot decide whether a function passes.
_WORDING = ("title", "statement", "details", "sheet")


@dataclass(frozen=True)
class Rules:
    # The engine, the libraries, the options and the course's files.
    common: str
    # By id: the exercise, its solutions and mistakes, and all that those call or read.
    exercises: tuple[tuple[str, str], ...]
    # By id: the part of that on which a right answer's result rests, once the cases are drawn.
    passing: Mapping[str, str]
    # What changes a page but no result.
    layout: str


def rules_of(settings: Settings, assignment: Assignment) -> Rules:
    """To be called before any case is drawn, as that may fill the assignment's caches."""
    files = [assignment_files(folder) for folder in assignment.folders]

    def traced(*roots: object) -> str:
        try:
            return digest_of(*roots)
        except Untraceable:
            return digest_of(files)

    references = load_references(assignment)
    chosen = select(assignment, settings.only)
    passing = {e.id: traced(_for_passing(e, references[e.id])) for e in chosen}
    exercises = tuple(
        (e.id, traced(passing[e.id], [getattr(e, n) for n in _WORDING], references[e.id].mistakes))
        for e in chosen
    )
    names = [field.name for field in fields(assignment)]
    shared = [getattr(assignment, n) for n in names if n not in (*_ONLY_SHOWN, *_IN_EXERCISES)]
    # The ids decide which of a student's files is graded, and where a written answer ends.
    ids = sorted((name, type(exercise)) for name, exercise in assignment.exercises.items())
    data = [item for own in files for item in own.items() if not item[0].endswith(".py")]
    data += course_files(assignment).items()
    code = [text for own in files for name, text in own.items() if name.endswith(".py")]
    effects = [effect for text in code for effect in library_settings(text)]
    options = replace(settings, assignment=None, roster=None, finished=True, format1_rules="")
    around = (_engine(), _libraries(), _loose_modules(), effects)
    common = digest_of(around, repr(options), traced(shared), ids, data)
    sections = [(title, [e.id for e in part]) for title, part in assignment.by_section.items()]
    rubrics = [reference.rubric for reference in references.values()]
    layout = traced([getattr(assignment, name) for name in _ONLY_SHOWN], sections, rubrics)
    return Rules(common, exercises, passing, layout)


def _for_passing(exercise: Exercise, reference: Reference) -> object:
    """Mistakes only explain a failure, but a rule may fail an answer on their signs."""
    wordless = copy(exercise)
    vars(wordless).update(dict.fromkeys(_WORDING))
    signs = [(mistake.slug, mistake.signs) for mistake in reference.mistakes if mistake.signs]
    return wordless, replace(reference, mistakes=(), rubric=None), signs


def assignment_files(folder: Path) -> dict[str, bytes]:
    return dict(_read(folder, [folder / "exercises", folder / "reference"]))


def _engine() -> str:
    """The version number does not move with every change to a checkout."""
    package, bundled = Path(grader.__file__).resolve().parent, bundled_folder()
    code = _read(package, [path for path in package.iterdir() if path != bundled])
    checksum = sha256()
    for name, content in (*code, *_read(bundled, [bundled / "templates"])):
        checksum.update(os.fsencode(name) + sha256(content).digest())
    return checksum.hexdigest()


def _libraries() -> list[str]:
    """With their versions. One that gets installed may be what a student's file was missing."""
    found = {sys.version}
    for folder in sys.path:
        with suppress(OSError):
            found |= {path.name for path in Path(folder).glob("*.dist-info")}
    return sorted(found)


def _loose_modules() -> dict[str, bytes]:
    """What the assignment imported from elsewhere than an installed package."""
    installed = (sys.prefix, sys.base_prefix, site.getusersitepackages(), *grader.__path__)
    files = {
        name: getattr(module, "__file__", None) for name, module in sorted(sys.modules.items())
    }
    return {
        name: Path(file).read_bytes()
        for name, file in files.items()
        if file
        and not (name.startswith("__") or file.startswith(installed))
        and Path(file).is_file()
    }


def _read(root: Path, paths: Iterable[Path]) -> Iterator[tuple[str, bytes]]:
    for file in sorted(file for path in paths for file in (path, *path.rglob("*"))):
        if file.is_file() and not file.name.startswith(".") and file.parent.name != "__pycache__":
            yield file.relative_to(root).as_posix(), file.read_bytes()
