from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_WRITTEN = Text(
    fr="Sujet créé dans {folder}. Vérifiez-le avec : grader validate --assignment {folder}",
    en="Assignment written in {folder}. Check it with: grader validate --assignment {folder}",
)


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace its files even if they hold something else.")
@options.assignment
@options.lang
def command(folder: Path, force: bool, assignment_folder: Path | None, lang: Language) -> None:
    """Write a small working assignment in DIR, or a copy of the one that --assignment names."""
    from grader.assignment import load_assignment
    from grader.kit.saving import save
    from grader.kit.scaffold import copy_of, scaffold

    if assignment_folder:
        save(copy_of(load_assignment(assignment_folder), folder), force=force)
    else:
        save(scaffold(folder, lang), force=force)
    click.echo(_WRITTEN.fill(folder=click.format_filename(folder)).render(lang))
