"""Pick exercises by id, by the name of a set or by kind, and shorten an assignment to them."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from grader.errors import UserError
from grader.model.exercises import Assignment, Choice, Exercise, Function, Note, Value, Written
from grader.text import Text

_KINDS = {"choices": Choice, "values": Value, "functions": Function, "written": Written}

_UNKNOWN = Text(
    fr="Aucun exercice ne s'appelle `{name}`. Vouliez-vous dire `{nearest}` ?",
    en="No exercise is called `{name}`. Did you mean `{nearest}`?",
)
_NONE_LEFT = Text(
    fr="`{names}` ne désigne aucun exercice de ce sujet. `grader list` les donne tous.",
    en="`{names}` names no exercise of this assignment. `grader list` shows them all.",
)


def select(assignment: Assignment, only: Iterable[str] | None = None) -> tuple[Exercise, ...]:
    """The exercises that these names stand for, or all of them, in the assignment's order."""
    names = list(only or assignment.exercises)
    ids = expand(assignment, names)
    if not ids:
        raise UserError(_NONE_LEFT.fill(names=",".join(names)))
    return tuple(assignment.exercises[name] for name in ids)


def expand(assignment: Assignment, names: Iterable[str]) -> list[str]:
    """Ids, in order. A name is an exercise's id, or else a set's name, or else a kind's."""
    exercises, ids = assignment.exercises, set()
    for name in names:
        if name in exercises:
            ids.add(name)
        elif name in assignment.sets:
            ids.update(assignment.sets[name])
        elif name in _KINDS:
            ids.update(e.id for e in exercises.values() if isinstance(e, _KINDS[name]))
        else:
            raise UserError(unknown_exercise(name, [*exercises, *assignment.sets, *_KINDS]))
    return [name for name in exercises if name in ids]


def unknown_exercise(name: str, known: Collection[str]) -> Text:
    nearest = get_close_matches(name.lower(), known, n=1, cutoff=0)
    return _UNKNOWN.fill(name=name, nearest="".join(nearest))


def shortened(assignment: Assignment, only: Iterable[str] | None) -> Assignment:
    """The assignment with these exercises alone, and the notes that go with them."""
    kept = {exercise.id for exercise in select(assignment, only)}
    if kept == assignment.exercises.keys():
        return assignment
    sections = {
        title: list(_kept_items(assignment, part, kept))
        for title, part in assignment.sections.items()
    }
    return replace(
        assignment,
        sections={title: part for title, part in sections.items() if part},
        sets={name: [i for i in ids if i in kept] for name, ids in assignment.sets.items()},
        drop=(*assignment.drop, *(name for name in assignment.exercises if name not in kept)),
    )


def for_an_exam(assignment: Assignment) -> Assignment:
    """The assignment less the files that are `not_in_exams`, and the notes that would read them."""

    def is_usable(item: Exercise | Note) -> bool:
        code = item.code if isinstance(item, Note) else ""
        code = code if isinstance(code, str) else code.fr + code.en
        return not any(name in code for name in assignment.not_in_exams)

    return replace(
        assignment,
        sections={t: list(filter(is_usable, part)) for t, part in assignment.sections.items()},
        files=[name for name in assignment.files if name not in assignment.not_in_exams],
    )


def _kept_items(
    assignment: Assignment, section: Sequence[Exercise | Note], kept: set[str]
) -> Iterator[Exercise | Note]:
    def ids(items: Sequence[Exercise | Note]) -> list[str]:
        return [item.id for item in items if not isinstance(item, Note)]

    for index, item in enumerate(section):
        if not isinstance(item, Note):
            if item.id in kept:
                yield item
            continue
        about = item.about or ids(section[index:]) or ids(section)
        # A section of notes alone, such as a foreword, goes with the whole assignment.
        if not about or kept.intersection(about):
            yield item
