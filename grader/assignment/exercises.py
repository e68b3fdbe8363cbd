"""Load the public half of an assignment, and pick exercises from it."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from grader.assignment.files import check_files, with_pictures
from grader.assignment.importing import import_package
from grader.assignment.slips import check_assignment, slip
from grader.errors import UserError
from grader.model.exercises import Assignment, Exercise, Note
from grader.paths import bundled_folder
from grader.text import LANGUAGES, Text

# Where a kit keeps the built-in assignment when its own one extends it.
BASE_FOLDER = "base"

_NO_EXERCISES = Text(
    fr="{folder} n'est pas un sujet : il manque exercises/__init__.py. `grader new` en crée un.",
    en="{folder} is not an assignment: it has no exercises/__init__.py. `grader new` makes one.",
)
_NO_ASSIGNMENT = Text(
    fr="ajoutez `ASSIGNMENT = Assignment(title=..., sections=...)`.",
    en="add `ASSIGNMENT = Assignment(title=..., sections=...)`.",
)
_UNKNOWN = Text(
    fr="Aucun exercice ne s'appelle `{name}`. Vouliez-vous dire `{nearest}` ?",
    en="No exercise is called `{name}`. Did you mean `{nearest}`?",
)


def load_assignment(folder: Path | str | None = None) -> Assignment:
    """The assignment in `folder`, or the built-in one."""
    root = bundled_folder() if folder is None else Path(folder).resolve()
    file = root / "exercises" / "__init__.py"
    if not file.is_file():
        raise UserError(_NO_EXERCISES.fill(folder=str(folder)))
    modules = import_package(root, "exercises")
    own = getattr(modules[0], "ASSIGNMENT", None)
    if not isinstance(own, Assignment):
        raise slip(file, _NO_ASSIGNMENT)
    check_assignment(own, file, modules)
    languages = own.languages or [lang for lang in LANGUAGES if getattr(own.title, lang)]
    own = replace(own, folders=(root,), languages=tuple(languages))
    if own.extends_built_in:
        kept_base = root / BASE_FOLDER
        own = _extend(load_assignment(kept_base if kept_base.is_dir() else None), own)
    for name in (*own.points, *own.drop):
        if name not in own.exercises:
            raise slip(file, unknown_exercise(name, own.exercises))
    check_files(own, file, in_kit=not (root / "reference").is_dir())
    return _adjust(own)


def select(assignment: Assignment, only: Iterable[str] | None = None) -> tuple[Exercise, ...]:
    """The exercises with these ids, or all of them, in the assignment's order."""
    names = list(only or assignment.exercises)
    for name in names:
        if name not in assignment.exercises:
            raise UserError(unknown_exercise(name, assignment.exercises))
    return tuple(exercise for name, exercise in assignment.exercises.items() if name in names)


def unknown_exercise(name: str, known: Collection[str]) -> Text:
    nearest = get_close_matches(name.lower(), known, n=1, cutoff=0)
    return _UNKNOWN.fill(name=name, nearest="".join(nearest))


def _extend(base: Assignment, own: Assignment) -> Assignment:
    added = [exercise for name, exercise in own.exercises.items() if name in base.exercises]
    if added:
        taken = Text(
            fr="`{name}` est déjà un exercice du sujet intégré : choisissez un autre nom.",
            en="`{name}` is already an exercise of the built-in assignment: pick another name.",
        )
        raise slip(own.folders[0] / "exercises" / "__init__.py", taken.fill(name=added[0].id))
    titles = dict.fromkeys([*base.sections, *own.sections])
    return replace(
        own,
        sections={t: [*base.sections.get(t, ()), *own.sections.get(t, ())] for t in titles},
        introduction=own.introduction or base.introduction,
        credit=own.credit or base.credit,
        imports="\n".join(dict.fromkeys(f"{base.imports}\n{own.imports}".splitlines())),
        preload=(*base.preload, *own.preload),
        files=(*base.files, *own.files),
        not_in_exams=(*base.not_in_exams, *own.not_in_exams),
        folders=(*base.folders, *own.folders),
    )


def _adjust(assignment: Assignment) -> Assignment:
    def shown(text: Text | None) -> Text | None:
        return text and with_pictures(text, assignment.folders)

    def adjusted(item: Exercise | Note) -> Exercise | Note:
        if isinstance(item, Note):
            return replace(item, text=shown(item.text))
        return replace(
            item,
            points=assignment.points.get(item.id, item.points),
            statement=with_pictures(item.statement, assignment.folders),
            details=shown(item.details),
        )

    sections = {
        title: [adjusted(i) for i in part if isinstance(i, Note) or i.id not in assignment.drop]
        for title, part in assignment.sections.items()
    }
    return replace(assignment, sections={title: part for title, part in sections.items() if part})
