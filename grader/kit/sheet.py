"""The sheet that a student fills in: each statement, then its answer or room for one."""

import ast
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import dedent
from typing import Literal

from grader.assignment import course_files
from grader.errors import UserError
from grader.kit.cells import Cell, as_notebook, as_script
from grader.kit.saving import save
from grader.model.exercises import Assignment, Choice, Exercise, Function, Note, Written
from grader.text import Language, Text

_SUFFIX = Text(
    fr="{file} : le nom doit finir par `.py` ou `.ipynb`.",
    en="{file}: the name must end in `.py` or `.ipynb`.",
)
_IN_NOTEBOOK = Text(
    fr="Remplacez chaque `raise NotImplementedError` et chaque `...` par votre réponse. Exécutez "
    "sa cellule, puis la cellule `grader.check` qui la suit. Pour une question rédigée, "
    "double-cliquez sur la cellule « Réponse » et écrivez sous sa première ligne.",
    en="Replace each `raise NotImplementedError` and each `...` with your answer. Run its cell, "
    "then the `grader.check` cell below it. For a written question, double-click the “Answer” "
    "cell and write under its first line.",
)
_IN_SCRIPT = Text(
    fr="Remplacez chaque `raise NotImplementedError` et chaque `...` par votre réponse, puis "
    "lancez `grader check` sur ce fichier.",
    en="Replace each `raise NotImplementedError` and each `...` with your answer, then run "
    "`grader check` on this file.",
)
_PATH = Text(
    fr="Le parcours **★ {name}** réunit les exercices ainsi marqués ({count}). Ajoutez "
    "`--only {name}` à `grader check` pour ne corriger qu'eux.",
    en="The **★ {name}** path is made of the exercises so marked ({count}). Add `--only {name}` to "
    "`grader check` to check them alone.",
)
_NOT_INSTALLED = Text(
    fr="Le correcteur n'est pas installé : suivez le README du kit, puis relancez le noyau.",
    en="The grader is not installed: follow the kit's README, then restart the kernel.",
)
_PICTURE = re.compile(r"!\[(?P<caption>[^\]]*)\]\(data:[^)]*\)")
_NO_PICTURE = Text(
    fr="[{caption}. Cette image est dans le notebook et dans statements.html.]",
    en="[{caption}. This picture is in the notebook and in statements.html.]",
)
_ANSWER = Text(fr="**Réponse `{id}`**", en="**Answer `{id}`**")
_DETAILS = Text(fr="Détails de la correction", en="Grading details")
_POINT = Text(fr="{points} point", en="{points} point")
_POINTS = Text(fr="{points} points", en="{points} points")
_LETTERS = Text(
    fr="les lettres des affirmations vraies, entre guillemets",
    en="the letters of the true statements, in quotes",
)
_IMPORT_GRADER = """\
try:
    import grader
except ImportError:

    class grader:
        def check(*args, **kwargs):
            print({message!r})"""


@dataclass(frozen=True)
class Answers:
    """Code, or a written answer's text, by exercise; and the imports that the code needs."""

    by_exercise: Mapping[str, str] = field(default_factory=dict)
    imports: str | None = None


def save_sheet(
    path: Path,
    assignment: Assignment,
    lang: Language,
    answers: Answers | None = None,
    *,
    installed: bool,
    force: bool,
) -> None:
    """Write the sheet, and the course's files beside it."""
    sheet = render_sheet(path, assignment, lang, answers, installed=installed)
    beside = {path.parent / name: content for name, content in course_files(assignment).items()}
    save({**beside, path: sheet}, force=force)


def render_sheet(
    path: Path,
    assignment: Assignment,
    lang: Language,
    answers: Answers | None = None,
    *,
    installed: bool = True,
) -> bytes:
    """The sheet in the format of `path`'s suffix. Without `answers`, it is the starter.

    Unless the assignment is the `installed` one, the notebook's checks give the way to its folder,
    or failing that its name: with neither, they would judge by the built-in assignment.
    """
    suffix = path.suffix.lower()
    if suffix not in (".py", ".ipynb"):
        raise UserError(_SUFFIX.fill(file=str(path)))
    options = f'lang="{lang}"'
    if not installed:
        folder = assignment.folders[-1]
        options += f", assignment={way_to(folder, path) or folder.name!r}"
    answers = answers or Answers()
    if suffix == ".py":
        cells = _cells(assignment, lang, answers, None)
        return as_script(_without_pictures(cell, lang) for cell in cells).encode()
    return as_notebook(_cells(assignment, lang, answers, options)).encode()


def _without_pictures(cell: Cell, lang: Language) -> Cell:
    def pointer(picture: re.Match[str]) -> str:
        return _NO_PICTURE.fill(caption=picture["caption"]).render(lang)

    return (
        replace(cell, source=_PICTURE.sub(pointer, cell.source))
        if cell.kind == "markdown"
        else cell
    )


def way_to(folder: Path, sheet: Path) -> str | None:
    """A relative path, unless it would spell out the absolute one, or the author's home."""
    start, home = sheet.resolve().parent, Path(os.path.expanduser("~"))  # noqa: PTH111
    enters_home = folder.is_relative_to(home) and not start.is_relative_to(home)
    if enters_home or folder.parts[:2] != start.parts[:2]:
        return None
    return Path(os.path.relpath(folder, start)).as_posix()


def _cells(
    assignment: Assignment, lang: Language, answers: Answers, check_options: str | None
) -> Iterator[Cell]:
    in_notebook = check_options is not None
    paths = (_PATH.fill(name=name, count=len(ids)) for name, ids in assignment.paths.items())
    opening = (_IN_NOTEBOOK if in_notebook else _IN_SCRIPT, *paths, assignment.introduction)
    paragraphs = (text.render(lang).strip() for text in (*opening, assignment.credit) if text)
    yield Cell("markdown", "\n\n".join([f"# {assignment.title.render(lang)}", *paragraphs]))
    if imports := (answers.imports or assignment.imports).strip():
        yield Cell("code", imports)
    if in_notebook:
        yield Cell("code", _IMPORT_GRADER.format(message=_NOT_INSTALLED.render(lang)))
    for title, exercises in assignment.sections.items():
        yield _ours("markdown", f"## {title.render(lang)}", ("section", ""), in_notebook)
        for exercise in exercises:
            if isinstance(exercise, Note):
                yield from _note(exercise, lang, in_notebook)
                continue
            statement = _statement(exercise, assignment, lang, in_notebook)
            yield _ours("markdown", statement, ("question", exercise.id), in_notebook)
            answer = answers.by_exercise.get(exercise.id)
            if isinstance(exercise, Written):
                yield _written(exercise, answer or "...", lang, in_notebook)
                continue
            yield Cell("code", answer or _stub(exercise, lang))
            if in_notebook:
                yield Cell("code", f'grader.check("{exercise.id}", {check_options})')


def _ours(
    kind: Literal["markdown", "code"], source: str, role: tuple[str, str], in_notebook: bool
) -> Cell:
    """A cell that is no part of an answer. Its last line says so too, as metadata gets lost."""
    mark = f"grader: {' '.join(role).strip()}"
    if in_notebook:
        source += f"\n\n<!-- {mark} -->" if kind == "markdown" else f"\n# {mark}"
    return Cell(kind, source, role)


def _note(note: Note, lang: Language, in_notebook: bool) -> Iterator[Cell]:
    if note.text:
        yield _ours("markdown", note.text.render(lang).strip(), ("note", ""), in_notebook)
    if code := note.code if isinstance(note.code, str) else note.code.render(lang):
        code = dedent(code).strip()
        yield _ours("code", code if in_notebook else _as_python(code), ("note", ""), in_notebook)


def _as_python(code: str) -> str:
    """A notebook's `%magic` and `!command` lines would stop a script."""
    try:
        ast.parse(code)
    except SyntaxError:
        return re.sub(r"(?m)^(?=[%!])", "# ", code)
    return code


def _statement(
    exercise: Exercise, assignment: Assignment, lang: Language, in_notebook: bool
) -> str:
    singular = exercise.points < 2 if lang == "fr" else exercise.points == 1
    points = (_POINT if singular else _POINTS).fill(points=exercise.points).render(lang)
    label = ", ".join(filter(None, [exercise.sheet, points, *assignment.stars(exercise.id)]))
    parts = [
        f"### {exercise.title.render(lang)} ({label})",
        exercise.statement.render(lang).strip(),
    ]
    if isinstance(exercise, Choice):
        options = exercise.options.items()
        parts.append("\n".join(f"- **({key})** {text.render(lang)}" for key, text in options))
    if exercise.details:
        title, details = _DETAILS.render(lang), exercise.details.render(lang).strip()
        folded = f"<details><summary>{title}</summary>\n\n{details}\n\n</details>"
        parts.append(folded if in_notebook else f"[{title}]\n\n{details}")
    return "\n\n".join(parts)


def _stub(exercise: Exercise, lang: Language) -> str:
    if isinstance(exercise, Function):
        if exercise.starter:
            return dedent(exercise.starter).strip("\n")
        docstring = _quoted(exercise.title.render(lang))
        if "(" not in exercise.signature:
            refusal = "def __init__(self, *args, **kwargs):\n        raise NotImplementedError"
            return f"class {exercise.id}:\n    {docstring}\n\n    {refusal}"
        return f"def {exercise.signature}:\n    {docstring}\n    raise NotImplementedError"
    hint = f"  # {_LETTERS.render(lang)}" if isinstance(exercise, Choice) else ""
    return f"{exercise.id} = ...{hint}"


def _written(exercise: Written, text: str, lang: Language, in_notebook: bool) -> Cell:
    if in_notebook:
        first_line = _ANSWER.fill(id=exercise.id).render(lang)
        return Cell("markdown", f"{first_line}\n\n{text}", role=("answer", exercise.id))
    return Cell("code", f"{exercise.id} = {_quoted(text)}")


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return f'"""{escaped}"""'
