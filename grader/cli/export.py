from pathlib import Path
from typing import Any

import click

from grader.cli import options
from grader.text import Language, Text

_FILE = click.Path(path_type=Path, dir_okay=False)
_WARNING = Text(fr="Attention : {line}", en="Warning: {line}")
_SUMMARY = Text(
    fr="{graded} copie(s) sur {submissions} notée(s) sur {maximum} :",
    en="{graded} of {submissions} submission(s) graded out of {maximum}:",
)


@click.command("export")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--moodle", type=_FILE, help="The Moodle grading worksheet to fill in.")
@click.option("--canvas", type=_FILE, help="The Canvas gradebook to fill in.")
@click.option("--column", metavar="TITLE", help="The assignment's column in the gradebook.")
@click.option("--roster", type=_FILE, help="The list of students. Default: the batch's.")
@click.option(
    "--scale",
    metavar="MAX",
    help="Grade out of MAX. Default: the worksheet's or gradebook's maximum, else the points.",
)
@click.option("--step", default="0.01", metavar="STEP", show_default=True, help="Round to this.")
@click.option("--due", metavar="DATE", help="The due date, such as '2026-03-14 23:59'.")
@click.option(
    "--penalty", metavar="N[%]", help="Points, or percent of the scale, lost per late day begun."
)
@click.option("--extensions", type=_FILE, help="A list of students with their own due dates.")
@click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    callback=lambda _, __, value: value and value.upper(),
    help="How to read a date such as 03/04/2026.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    help="Where to write. Default: DIR/export.",
)
@options.assignment
@options.lang
def command(folder: Path, assignment_folder: Path | None, lang: Language, **choices: Any) -> None:
    """Write a batch's grades and feedback for a spreadsheet, Moodle or Canvas."""
    from grader.assignment import load_assignment
    from grader.classroom.export.exporting import Request, export
    from grader.classroom.storage.store import Store

    store = Store(folder)
    assignment = load_assignment(assignment_folder or store.settings.assignment)
    done = export(store, assignment, Request(**choices), lang)
    counts = {"graded": done.graded, "submissions": done.submissions}
    click.echo(_SUMMARY.fill(**counts, maximum=float(done.maximum)).render(lang))
    for file in done.files:
        click.echo(f"  {file}")
    for line in done.cautions.lines(lang, shorten=True):
        click.echo(_WARNING.fill(line=line).render(lang), err=True)
