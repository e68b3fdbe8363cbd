"""Catch an author's slips on loading, and say in which file they are and how to fix them."""

import inspect
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from types import ModuleType

from grader.errors import UserError
from grader.model.exercises import Assignment, Choice, Exercise, Function, Note, Value
from grader.model.judges import Close, Rules
from grader.text import Text, labelled

_IN_EXERCISE = Text(fr="dans `{name}`, {fix}", en="in `{name}`, {fix}")
_SECTIONS = Text(
    fr='`sections` s\'écrit `{Text(fr="Titre"): [EXERCICE, ...]}`, et ne peut pas être vide.',
    en='write `sections` as `{Text(en="Title"): [EXERCISE, ...]}`; it cannot be empty.',
)
_NOT_TEXT = Text(
    fr='`{field}` doit être un `Text(fr="...")`.', en='`{field}` must be a `Text(en="...")`.'
)
_POINTS = Text(
    fr="les points doivent être un nombre positif ou nul.",
    en="points must be a number, zero or more.",
)
_TWICE = Text(
    fr="deux exercices s'appellent `{name}` : renommez-en un.",
    en="two exercises are called `{name}`: rename one.",
)
_NAME = Text(
    fr="l'identifiant doit être un nom Python, tel que `mon_exercice`.",
    en="the id must be a Python name, such as `my_exercise`.",
)
_SIGNATURE = Text(
    fr="la signature s'écrit `nom(a, b)`, sans annotation ni valeur par défaut.",
    en="write the signature as `name(a, b)`, with no annotations or defaults.",
)
_CASES = Text(
    fr="`cases` doit être une fonction de `rng` : passez-la sans l'appeler.",
    en="`cases` must be a function of `rng`: pass it without calling it.",
)
_DRIVE = Text(
    fr="`drive` doit être une fonction de la réponse et d'un cas : passez-la sans l'appeler.",
    en="`drive` must be a function of the answer and a case: pass it without calling it.",
)
_FORBIDDEN = Text(
    fr='`forbidden` est une liste de noms, telle que `["sorted"]`.',
    en='`forbidden` is a list of names, such as `["sorted"]`.',
)
_JUDGE = Text(
    fr="`judge` doit être `Close(...)`, ou pour une fonction `Rules([regle, ...])`.",
    en="`judge` must be `Close(...)`, or for a function `Rules([rule, ...])`.",
)
_OPTIONS = Text(
    fr='`options` s\'écrit `{"a": Text(...), "b": Text(...)}`, en minuscules.',
    en='write `options` as `{"a": Text(...), "b": Text(...)}`, in lower case.',
)
_NOT_NAMES = Text(
    fr='`{field}` doit être une liste de noms entre guillemets : `["...", "..."]`.',
    en='`{field}` must be a list of names in quotes: `["...", "..."]`.',
)
_NOT_IN_FILES = Text(
    fr="`{name}` est dans `not_in_exams`, mais pas dans `files`.",
    en="`{name}` is in `not_in_exams`, but not in `files`.",
)
_SETS = Text(
    fr='`sets` s\'écrit `{"core": ["id", ...]}`, avec des noms sans espace ni virgule.',
    en='write `sets` as `{"core": ["id", ...]}`, with no space or comma in a name.',
)
_CHANGE = Text(
    fr='`change` s\'écrit `{"id": {"statement": Text(...), "within": 0.01}}`.',
    en='write `change` as `{"id": {"statement": Text(...), "within": 0.01}}`.',
)
_EDITION = Text(
    fr="`edition` doit être un entier, tel que 2027.", en="`edition` must be an int, such as 2027."
)
_NOTE = Text(
    fr='une note s\'écrit `Note(Text(fr="..."), code="...", about=["id"])`.',
    en='write a note as `Note(Text(en="..."), code="...", about=["id"])`.',
)


def slip(file: Path | str, fix: Text) -> UserError:
    return UserError(labelled(str(file), fix))


def place_of(function: object) -> str:
    """The file and line of one of the author's functions, or of a class's first method."""
    if isinstance(function, type):
        function = next(filter(inspect.isfunction, vars(function).values()), function)
    code = getattr(getattr(function, "func", function), "__code__", None)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else repr(function)


def check_assignment(assignment: Assignment, file: Path, modules: Sequence[ModuleType]) -> None:
    for field in ("title", "introduction", "credit"):
        if not isinstance(getattr(assignment, field) or assignment.title, Text):
            raise slip(file, _NOT_TEXT.fill(field=field))
    if not _are_sections(assignment.sections) or not (
        assignment.exercises or assignment.extends_built_in
    ):
        raise slip(file, _SECTIONS)
    if not all(map(_are_points, assignment.points.values())):
        raise slip(file, _POINTS)
    if fix := _fix_for_settings(assignment):
        raise slip(file, fix)
    exercises = [exercise for part in assignment.by_section.values() for exercise in part]
    for name, count in Counter(exercise.id for exercise in exercises).items():
        if count > 1:
            raise slip(file, _TWICE.fill(name=name))
    for exercise in exercises:
        if fix := _fix_for(exercise):
            homes = [m.__file__ for m in modules if any(v is exercise for v in vars(m).values())]
            raise slip((homes and homes[-1]) or file, _IN_EXERCISE.fill(name=exercise.id, fix=fix))


def _fix_for_settings(assignment: Assignment) -> Text | None:
    for field in ("keep", "drop", "files", "not_in_exams"):
        if not _are_names(getattr(assignment, field)):
            return _NOT_NAMES.fill(field=field)
    for name in assignment.not_in_exams:
        if name not in assignment.files and not assignment.extends_built_in:
            return _NOT_IN_FILES.fill(name=name)
    sets, changes = assignment.sets, assignment.change
    if not isinstance(sets, Mapping) or not all(
        isinstance(name, str) and name.replace("-", "_").isidentifier() and _are_names(members)
        for name, members in sets.items()
    ):
        return _SETS
    if not isinstance(changes, Mapping) or not all(
        isinstance(change, Mapping) for change in changes.values()
    ):
        return _CHANGE
    if type(assignment.edition) not in (int, type(None)):
        return _EDITION
    for note in (i for part in assignment.sections.values() for i in part if isinstance(i, Note)):
        is_typed = isinstance(note.text, Text | None) and isinstance(note.code, Text | str)
        if not (is_typed and _are_names(note.about)):
            return _NOTE
    return None


def _are_names(names: object) -> bool:
    if isinstance(names, str) or not isinstance(names, Collection):
        return False
    return all(isinstance(name, str) for name in names)


def _are_sections(sections: object) -> bool:
    return isinstance(sections, Mapping) and all(
        isinstance(title, Text)
        and isinstance(part, Sequence)
        and all(isinstance(item, Exercise | Note) for item in part)
        for title, part in sections.items()
    )


def _are_points(points: object) -> bool:
    return isinstance(points, int | float) and points >= 0


def _fix_for(exercise: Exercise) -> Text | None:
    for field in ("title", "statement", *(["details"] if exercise.details else [])):
        if not isinstance(getattr(exercise, field), Text):
            return _NOT_TEXT.fill(field=field)
    if not exercise.id.isidentifier():
        return _NAME
    if not _are_points(exercise.points):
        return _POINTS
    if isinstance(exercise, Function | Value) and exercise.drive and not callable(exercise.drive):
        return _DRIVE
    if isinstance(exercise, Function):
        is_plain = "(" in exercise.signature and all(map(str.isidentifier, exercise.parameters))
        if not (is_plain or exercise.drive):
            return _SIGNATURE
        if isinstance(exercise.forbidden, str):
            return _FORBIDDEN
        if not callable(exercise.cases):
            return _CASES
        match exercise.judge:
            case Close() | Rules(rules=[_, *_]):
                return None
        return _JUDGE
    if isinstance(exercise, Value) and not isinstance(exercise.judge, Close):
        return _JUDGE
    if isinstance(exercise, Choice) and not (
        isinstance(exercise.options, Mapping)
        and all(
            len(letter) == 1 and letter.islower() and isinstance(option, Text)
            for letter, option in exercise.options.items()
        )
    ):
        return _OPTIONS
    return None
