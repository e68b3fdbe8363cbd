import getpass
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_READY = Text(
    fr="Ouvrez {address}\nChaque note est enregistrée aussitôt. Ctrl-C pour terminer.",
    en="Open {address}\nEach mark is saved at once. Ctrl-C to finish.",
)


def _user_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError, ImportError):  # A container's user may have no name.
        return "?"


@click.command("review")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--marker", metavar="NAME", help="Who signs the marks. Default: your user name.")
@click.option("--hide-names", is_flag=True, help="Start with the students' names hidden.")
@click.option("--port", type=click.IntRange(0, 65_535), default=0, help="Default: any free one.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option(
    "--import-marks",
    "copies",
    multiple=True,
    metavar="COPY",
    type=click.Path(path_type=Path),
    help="Take in the marks of a colleague's copy of DIR, and exit.",
)
@click.option("--restore-marks", is_flag=True, help="Bring back the marks' backup, and exit.")
@click.option("--reset-marks", is_flag=True, help="Set every mark aside, and exit.")
@options.assignment
@options.lang
def command(
    folder: Path,
    marker: str | None,
    hide_names: bool,
    port: int,
    no_browser: bool,
    copies: tuple[Path, ...],
    restore_marks: bool,
    reset_marks: bool,
    assignment_folder: Path | None,
    lang: Language,
) -> None:
    """Mark a batch's written answers, and override marks, in a local web page."""
    from grader.classroom.review import upkeep
    from grader.classroom.review.marking import LONGEST_NAME
    from grader.classroom.review.server import serve
    from grader.classroom.review.session import Options, current_review
    from grader.report.safety import one_line, printable

    def say(texts: Iterable[Text]) -> None:
        for text in texts:
            click.echo(printable(text.render(lang)))

    def announce(address: str) -> None:
        address += "?names=hidden" if hide_names else ""
        click.echo(_READY.fill(address=address).render(lang))
        if not no_browser and sys.stdout.isatty():
            click.launch(address)

    def warn(text: Text) -> None:
        click.echo(printable(text.render(lang)), err=True)

    if restore_marks and reset_marks:
        raise click.UsageError("Give --restore-marks or --reset-marks, not both.")
    signature = one_line(marker or "")[:LONGEST_NAME] or _user_name()
    chosen = Options(folder, assignment_folder, lang, signature)
    review = current_review(chosen)
    if restore_marks:
        say(upkeep.restore(review))
    if reset_marks:
        say(upkeep.reset(review))
    review.marks.check()
    if not (copies or restore_marks or reset_marks):
        serve(chosen, port, announce, warn)
        return
    try:
        for copy in copies:
            say(upkeep.bring_in(review, copy))
    finally:
        upkeep.rewrite_pages(review)
