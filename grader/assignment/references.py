"""Collect what `reference/` holds, by exercise."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from grader.assignment.extending import FORGET
from grader.assignment.files import beside_course_files
from grader.assignment.importing import import_package
from grader.assignment.selecting import unknown_exercise
from grader.assignment.slips import slip
from grader.errors import UserError
from grader.model.exercises import Assignment, Exercise, Written
from grader.model.reference import IN_MODULE, Program, Reference, Rubric, program_of
from grader.text import Text

_NO_REFERENCE = Text(
    fr="Cette commande a besoin des solutions (le dossier `reference/`), qui ne sont pas ici : "
    "le kit des étudiants ne les contient pas.",
    en="This command needs the solutions (the `reference/` folder), which are not here: "
    "the students' kit does not hold them.",
)
_NO_SOLUTION = Text(
    fr='`{name}` n\'a pas de solution : ajoutez une fonction décorée de `@solution("{name}")`.',
    en='`{name}` has no solution: add a function decorated with `@solution("{name}")`.',
)
_NO_RUBRIC = Text(
    fr='`{name}` n\'a pas de barème : ajoutez `R = Rubric("{name}", criteria=..., model=...)`.',
    en='`{name}` has no rubric: add `RUBRIC = Rubric("{name}", criteria=..., model=...)`.',
)
_REPLACED = Text(
    fr="`{name}` remplace l'exercice intégré, et il lui faut donc sa propre solution ou son "
    "propre barème. Pour ne changer que ses mots ou sa tolérance, utilisez `change`.",
    en="`{name}` replaces the built-in exercise, so it needs a solution or a rubric of its own. "
    "To alter its words or its tolerance alone, use `change`.",
)
_UNLISTED = Text(
    fr="{unknown} S'il est nouveau, ajoutez-le aux `sections` de exercises/__init__.py.",
    en="{unknown} If it is new, list it in the `sections` of exercises/__init__.py.",
)
_NO_MISTAKE = Text(
    fr="dans `change`, `{name}` n'a pas d'erreur `{slug}` à oublier. Il a : {known}.",
    en="in `change`, `{name}` has no mistake `{slug}` to forget. It has: {known}.",
)
_BARE_DECORATOR = Text(
    fr="donnez au décorateur de `{name}` l'identifiant de l'exercice : `@solution(\"id\")`.",
    en='give the decorator of `{name}` the exercise\'s id, as in `@solution("id")`.',
)


def has_reference(assignment: Assignment) -> bool:
    return any((folder / "reference").is_dir() for folder in assignment.folders)


def load_references(assignment: Assignment) -> dict[str, Reference]:
    """Every exercise's reference. In a kit, a `UserError` says that they are missing."""
    if not has_reference(assignment):
        raise UserError(_NO_REFERENCE)
    found: dict[str, list[Program[..., Any] | Rubric]] = defaultdict(list)
    for folder in assignment.folders:
        with beside_course_files(assignment):
            items = list(_items(folder, assignment.edition))
        for file, item in items:
            if item.exercise not in (*assignment.exercises, *assignment.drop):
                unknown = unknown_exercise(str(item.exercise), assignment.exercises)
                raise slip(file, _UNLISTED.fill(unknown=unknown))
            is_outdated = item.exercise in assignment.replaced and folder != assignment.folders[-1]
            if not is_outdated and item not in found[item.exercise]:
                found[item.exercise].append(item)
    home = assignment.folders[-1] / "reference"
    for name in sorted(assignment.replaced.intersection(assignment.exercises)):
        if not found[name]:
            raise slip(home, _REPLACED.fill(name=name))
    references = {name: _gather(e, found[name], home) for name, e in assignment.exercises.items()}
    for name in references.keys() & assignment.change.keys():
        references[name] = _without(references[name], name, assignment)
    return references


def _without(reference: Reference, name: str, assignment: Assignment) -> Reference:
    """Less the mistakes that the teacher's `change` forgets, as a wider tolerance accepts them."""
    forgotten = assignment.change[name].get(FORGET, ())
    slugs = sorted({program.slug for program in reference.mistakes})
    for slug in forgotten:
        if slug not in slugs:
            unknown = _NO_MISTAKE.fill(name=name, slug=slug, known=", ".join(slugs) or "-")
            raise slip(assignment.folders[-1] / "exercises" / "__init__.py", unknown)
    return replace(
        reference, mistakes=tuple(m for m in reference.mistakes if m.slug not in forgotten)
    )


def _items(folder: Path, edition: int | None) -> Iterator[tuple[str, Program[..., Any] | Rubric]]:
    for module in import_package(folder, "reference", edition):
        # Those that still have their name come first, since the first solution is the reference.
        for name, value in sorted(vars(module).items(), key=lambda item: item[0] == IN_MODULE):
            if getattr(value, "__module__", "") == Program.__module__ and (
                getattr(value, "__name__", "") == "decorate"
            ):
                raise slip(str(module.__file__), _BARE_DECORATOR.fill(name=name))
            for item in map(program_of, value if isinstance(value, list | tuple) else [value]):
                if isinstance(item, Program | Rubric):
                    yield str(module.__file__), item


def _gather(exercise: Exercise, items: list[Program[..., Any] | Rubric], home: Path) -> Reference:
    def programs(role: str) -> list[Program[..., Any]]:
        return [item for item in items if isinstance(item, Program) and item.role == role]

    solutions = sorted(programs("solution"), key=lambda p: p.function.__name__ != exercise.id)
    rubric = next((item for item in items if isinstance(item, Rubric)), None)
    if not (rubric if isinstance(exercise, Written) else solutions):
        fix = _NO_RUBRIC if isinstance(exercise, Written) else _NO_SOLUTION
        raise slip(home, fix.fill(name=exercise.id))
    facts = next(iter(programs("facts")), None)
    return Reference(tuple(solutions), tuple(programs("mistake")), facts, rubric)
