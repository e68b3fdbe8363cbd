from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_WRITTEN = Text(fr="Fichier à compléter : {file}", en="File to fill in: {file}")


@click.command("starter")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace PATH even if it holds something else.")
@options.assignment
@options.lang
def command(path: Path, force: bool, assignment_folder: Path | None, lang: Language) -> None:
    """Write the file to fill in: PATH.py or PATH.ipynb."""
    from grader.assignment import course_files, load_assignment
    from grader.kit.saving import save
    from grader.kit.sheet import render_sheet

    assignment = load_assignment(assignment_folder)
    sheet = render_sheet(path, assignment, lang, installed=assignment_folder is None)
    beside = {path.parent / name: data for name, data in course_files(assignment).items()}
    save({path: sheet, **beside}, force=force)
    click.echo(_WRITTEN.fill(file=click.format_filename(path)).render(lang))
