"""GitHub Actions: annotations on the student's lines, and a job summary."""

import json
import os
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from grader.model.exercises import Assignment
from grader.model.results import Excerpt, ExerciseResult, Result
from grader.report import wording
from grader.report.markup import plain
from grader.report.plain import describe, remarks
from grader.report.safety import one_line, printable, shorten
from grader.text import Language, Text

# GitHub's own limits: annotations of one level per step, and characters in each.
_MOST_ANNOTATIONS = 10
_LONGEST_MESSAGE = 4000
# Keeps the summary of a long assignment below the megabyte at which GitHub drops it.
_LONGEST_BLOCK = 3000

_HEADER = Text(fr="| Exercice | Résultat | Points |", en="| Exercise | Result | Points |")


def publish(result: Result, assignment: Assignment, lang: Language, path: Path) -> None:
    """`path` is the file or folder that was graded."""
    for annotation in _annotations(result, lang, path):
        click.echo(annotation)
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(summary).open("a", encoding="utf-8") as file:
            file.write("\n\n".join(_summary(result, assignment, lang)) + "\n")


def _annotations(result: Result, lang: Language, path: Path) -> Iterator[str]:
    if result.problem:
        yield _command("error", plain(result.problem, lang))
    internal = [exercise for exercise in result.exercises if exercise.status == "internal"]
    for exercise in (internal + wording.to_fix(result))[:_MOST_ANNOTATIONS]:
        title = f"{exercise.id} · {plain(wording.status(exercise), lang)}"
        place = _place(_faulty_lines(exercise), path)
        yield _command("error", describe(exercise, lang), **place, title=title)
    for skipped in result.skipped[:_MOST_ANNOTATIONS]:
        title = plain(wording.place(skipped.excerpt), lang)
        place = _place(skipped.excerpt, path)
        yield _command("warning", plain(skipped.reason, lang), **place, title=title)
    yield _command("notice", wording.score_line(result, lang))


def _command(level: str, message: str, **properties: str) -> str:
    def escaped(text: str, signs: str) -> str:
        return printable(text).translate({ord(sign): f"%{ord(sign):02X}" for sign in signs})

    listed = ",".join(
        f"{key}={escaped(one_line(value), '%:,')}" for key, value in properties.items()
    )
    text = escaped(shorten(message, _LONGEST_MESSAGE), "%\n")
    return f"::{level} {listed}".rstrip() + f"::{text}"


def _faulty_lines(exercise: ExerciseResult) -> Excerpt | None:
    if exercise.cause:
        return exercise.cause.excerpt
    if exercise.repair:
        return exercise.repair.changes[0].place
    if exercise.failure and exercise.failure.frames:
        return exercise.failure.frames[-1]
    return exercise.code


def _place(excerpt: Excerpt | None, path: Path) -> dict[str, str]:
    """The file as the repository names it, and the line where the excerpt is in one."""
    if excerpt is None:
        return {}
    file = (path / excerpt.file if path.is_dir() else path).absolute()
    root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).absolute()
    place = {"file": (file.relative_to(root) if file.is_relative_to(root) else file).as_posix()}
    if file.name != Path(excerpt.file).name or not file.is_file():
        return place
    line = excerpt.line if excerpt.cell is None else _line_in_notebook(excerpt, file)
    return place | {"line": str(line)} if line else place


def _line_in_notebook(excerpt: Excerpt, notebook: Path) -> int | None:
    """GitHub counts the lines of the JSON, in which Jupyter gives one to each line of code."""
    wanted = json.dumps(excerpt.code.strip().partition("\n")[0], ensure_ascii=False)[1:-1].encode()
    cell = 0
    for number, line in enumerate(notebook.read_bytes().splitlines(), 1):
        cell += line.lstrip().startswith(b'"cell_type"')
        if cell == excerpt.cell and line.lstrip(b' \t"').startswith(wanted):
            return number
    return None


def _summary(result: Result, assignment: Assignment, lang: Language) -> Iterator[str]:
    """Markdown, in which all that a student wrote is within a code block."""
    yield f"## {assignment.title.render(lang)}"
    yield f"**{wording.score_line(result, lang)}**"
    if said := "\n".join(remarks(result, lang)):
        yield _code_block(said)
    rows = [
        f"| `{e.id}` | {wording.SIGN[e.status]} {plain(wording.status(e), lang)} "
        f"| {wording.points(e, lang)} |"
        for e in result.exercises
    ]
    for exercise in wording.to_fix(result):
        title = wording.title(exercise, assignment).render(lang)
        yield f"### {wording.SIGN[exercise.status]} {title} (`{exercise.id}`)"
        yield _code_block(describe(exercise, lang, width=100))
    yield "\n".join([_HEADER.render(lang), "|---|---|--:|", *rows])


def _code_block(text: str) -> str:
    """Indented, since a text can close a fence."""
    return textwrap.indent(shorten(text, _LONGEST_BLOCK), "    ")
