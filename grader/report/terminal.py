"""The summary that `check` prints. The score comes last, where the eye lands."""

import shutil
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from grader.model.exercises import Assignment
from grader.model.results import Result, Status
from grader.report import wording
from grader.report.markup import plain
from grader.report.plain import describe, remarks
from grader.report.safety import one_line, printable, shorten
from grader.text import Language, Text

_COLOUR: dict[Status, str | None] = {
    "passed": "green",
    "partial": "yellow",
    "failed": "red",
    "error": "red",
    "timeout": "red",
    "missing": None,
    "review": "cyan",
    "internal": "magenta",
}
_PAGE = Text(fr="Retour détaillé : {page}", en="Full feedback: {page}")


def print_summary(
    result: Result, assignment: Assignment, lang: Language, page: Path | None
) -> None:
    # A log or a pipe gets whole lines.
    width = max(shutil.get_terminal_size().columns - 1, 60) if sys.stdout.isatty() else None
    heading = f"{plain(assignment.title, lang)} · {result.file}"
    blocks = [
        [click.style(_line(heading), bold=True) + f" (--seed {result.seed})"],
        _exercise_lines(result, lang, width),
        _first_fix(result, lang, width),
        remarks(result, lang),
        _closing(result, lang, page),
    ]
    click.echo("\n\n".join(filter(None, map("\n".join, blocks))))


def _line(text: str, width: int | None = None) -> str:
    return printable(shorten(one_line(text), max(width, 12) if width is not None else 2000))


def _exercise_lines(result: Result, lang: Language, width: int | None) -> Iterator[str]:
    rows = [
        (e.id, plain(wording.status(e), lang), wording.points(e, lang)) for e in result.exercises
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for exercise, row in zip(result.exercises, rows, strict=True):
        name, status, points = map(str.ljust, row, widths)
        colour, said = _COLOUR[exercise.status], ""
        if wording.needs_fixing(exercise) or exercise.status == "internal":
            said = plain(wording.gist(exercise), lang)
        elif exercise.notes:
            said = plain(exercise.notes[0], lang)
        said = _line(said, width and width - sum(widths) - 8)
        sign = click.style(wording.SIGN[exercise.status], fg=colour, bold=True)
        yield f"{sign} {name}  {click.style(status, fg=colour)}  {points}  {said}".rstrip()


def _first_fix(result: Result, lang: Language, width: int | None) -> Iterator[str]:
    for exercise in wording.to_fix(result)[:1]:
        yield click.style(f"{plain(wording.FIX_FIRST, lang)} · {exercise.id}", bold=True)
        yield textwrap.indent(describe(exercise, lang, width and min(width, 100) - 2), "  ")


def _closing(result: Result, lang: Language, page: Path | None) -> Iterator[str]:
    yield click.style(wording.score_line(result, lang), bold=True)
    if page:
        yield printable(plain(_PAGE.fill(page=str(page)), lang))
