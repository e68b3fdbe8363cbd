import sys
from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_READY = Text(
    fr="Ouvrez {address}\nChaque note est enregistrée aussitôt. Ctrl-C pour terminer.",
    en="Open {address}\nEach mark is saved at once. Ctrl-C to finish.",
)


@click.command("review")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--hide-names", is_flag=True, help="Start with the students' names hidden.")
@click.option("--port", type=click.IntRange(0, 65_535), default=0, help="Default: any free one.")
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@options.assignment
@options.lang
def command(
    folder: Path,
    hide_names: bool,
    port: int,
    no_browser: bool,
    assignment_folder: Path | None,
    lang: Language,
) -> None:
    """Mark a batch's written answers, and override marks, in a local web page."""
    from grader.assignment import load_assignment, load_references
    from grader.classroom.review.server import serve
    from grader.classroom.review.views import Review
    from grader.classroom.storage.store import Store

    store = Store(folder)
    assignment = load_assignment(assignment_folder or store.settings.assignment)
    rubrics = {name: r.rubric for name, r in load_references(assignment).items() if r.rubric}

    def announce(address: str) -> None:
        address += "?names=hidden" if hide_names else ""
        click.echo(_READY.fill(address=address).render(lang))
        if not no_browser and sys.stdout.isatty():
            click.launch(address)

    def warn(text: Text) -> None:
        click.echo(text.render(lang), err=True)

    serve(Review(store, assignment, rubrics, lang), port, announce, warn)
