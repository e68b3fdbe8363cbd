"""The package that students install: the engine, `exercises/` and a frozen key."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from grader.assignment import beside_course_files, load_assignment, load_references
from grader.assignment.exercises import BASE_FOLDER, SCOPE_FILE, Scope
from grader.assignment.files import MEDIA_TYPES
from grader.errors import UserError
from grader.key.drawing import draw_entry
from grader.key.frozen import freeze
from grader.key.held_out import draw_held_out, held_out_name
from grader.kit.saving import save
from grader.model.exercises import Assignment, Choice, Function, Value, Written
from grader.model.key import KeyEntry
from grader.model.reference import Reference
from grader.paths import KEY_FILE, bundled_folder
from grader.text import Text

# `new` holds the solutions of the example that every new assignment starts from.
_INSTRUCTORS_TEMPLATES = ("classroom", "kit", "new", "review")

_NOT_ALONE = Text(
    fr="Un kit ne contient que `exercises/` (sans ses données, pour un examen), qui ne se charge "
    "pas ainsi : lisez les fichiers dans `cases`, pas à l'import. {cause}",
    en="A kit holds `exercises/` alone (less its data, for an exam), which does not load that "
    "way: read files inside `cases`, not on import. {cause}",
)


@dataclass(frozen=True, kw_only=True)
class KitOptions:
    seed: int
    exam: bool
    # The exercises whose expected values are left out: in an exam, all of them.
    withheld: Collection[str]
    from_scratch: bool
    strict: bool


def package_files(assignment: Assignment, options: KitOptions) -> dict[str, bytes]:
    references = _without_withheld(load_references(assignment), options.withheld)
    *base, own = assignment.folders
    bundle = _read(own / "exercises", "exercises")
    for folder in base:
        bundle |= _read(folder / "exercises", f"{BASE_FOLDER}/exercises")
    if options.exam:
        # A data set holds the labels that the students are asked to predict.
        bundle = {name: text for name, text in bundle.items() if _in_exam(name, assignment)}
    bundle[SCOPE_FILE] = msgspec.json.encode(Scope(list(assignment.exercises), options.exam))
    entries: dict[str, KeyEntry] = {}
    with _as_shipped(bundle) as shipped, beside_course_files(shipped):
        for name, exercise in (shipped if options.exam else assignment).exercises.items():
            if not isinstance(exercise, Written):
                entries |= _entries(exercise, references[name], options)
    bundle[KEY_FILE] = freeze(options.seed, entries)
    bundle |= _read(bundled_folder() / "templates", "templates", _INSTRUCTORS_TEMPLATES)
    engine = _read(Path(__file__).parents[1], "grader", ("bundled", "classroom"))
    return engine | {f"grader/bundled/{name}": content for name, content in bundle.items()}


def _without_withheld(
    references: Mapping[str, Reference], withheld: Collection[str]
) -> dict[str, Reference]:
    """One exercise's known mistake may be to answer another, which would give that one away."""
    secret = [s.function for n in references if n in withheld for s in references[n].solutions]
    return {
        name: replace(known, mistakes=tuple(m for m in known.mistakes if m.function not in secret))
        for name, known in references.items()
    }


def _entries(
    exercise: Function | Value | Choice, reference: Reference, options: KitOptions
) -> dict[str, KeyEntry]:
    if exercise.id in options.withheld:
        return {exercise.id: _exam_entry(exercise, reference, options.seed)}
    entry = draw_entry(exercise, reference, options.seed)
    entries = {exercise.id: replace(entry, strict=options.strict)}
    if isinstance(exercise, Function):
        for number, held_out in enumerate(draw_held_out(exercise, reference, options.seed)):
            entries[held_out_name(exercise.id, number)] = held_out
    return entries


def _in_exam(path: str, assignment: Assignment) -> bool:
    name = path.partition("exercises/")[2]
    is_needed = name in assignment.files or name.lower().endswith((".py", ".md", *MEDIA_TYPES))
    return is_needed and name not in assignment.not_in_exams


def _exam_entry(exercise: Function | Value | Choice, reference: Reference, seed: int) -> KeyEntry:
    """The cases alone; and none, if they are cut from a data set that the kit leaves out."""
    try:
        return KeyEntry(draw_entry(exercise, reference, seed).cases)
    except OSError:
        return KeyEntry(())


@contextmanager
def _as_shipped(bundle: Mapping[str, bytes]) -> Iterator[Assignment]:
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        save({folder / file: content for file, content in bundle.items()}, force=True)
        try:
            shipped = load_assignment(folder)
        except UserError as error:
            raise UserError(_NOT_ALONE.fill(cause=error.text)) from error
        yield shipped


def _read(folder: Path, prefix: str, left_out: Collection[str] = ()) -> dict[str, bytes]:
    paths = sorted(path.relative_to(folder).parts for path in folder.rglob("*") if path.is_file())
    return {
        "/".join((prefix, *parts)): folder.joinpath(*parts).read_bytes()
        for parts in paths
        if parts[0] not in left_out
        and not any(part.startswith(".") or part == "__pycache__" for part in parts)
    }
