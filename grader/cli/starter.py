from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_WRITTEN = Text(fr="Fichier à compléter : {file}", en="File to fill in: {file}")
_TOO_FAR = Text(
    fr="Ses cellules `grader.check` ont besoin du kit de `grader release`, ou d'une copie du "
    "dossier `{name}` à côté de lui.",
    en="Its `grader.check` cells need the kit from `grader release`, or a copy of the folder "
    "`{name}` beside it.",
)


@click.command("starter")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace PATH even if it holds something else.")
@options.only
@options.assignment
@options.lang
def command(
    path: Path, force: bool, only: list[str] | None, assignment_folder: Path | None, lang: Language
) -> None:
    """Write the file to fill in: PATH.py or PATH.ipynb."""
    from grader.assignment import load_assignment, shortened
    from grader.kit.sheet import save_sheet, way_to

    assignment = shortened(load_assignment(assignment_folder), only)
    save_sheet(path, assignment, lang, installed=assignment_folder is None, force=force)
    click.echo(_WRITTEN.fill(file=click.format_filename(path)).render(lang))
    folder = assignment.folders[-1]
    if assignment_folder and path.suffix.lower() == ".ipynb" and not way_to(folder, path):
        click.echo(_TOO_FAR.fill(name=folder.name).render(lang))
