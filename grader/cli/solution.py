from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_WRITTEN = Text(fr="Corrigé : {file}", en="Solution: {file}")


@click.command("solution")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace PATH even if it holds something else.")
@options.only
@options.assignment
@options.lang
def command(
    path: Path, force: bool, only: list[str] | None, assignment_folder: Path | None, lang: Language
) -> None:
    """Write the starter, filled in: PATH.py or PATH.ipynb."""
    from grader.assignment import load_assignment, shortened
    from grader.kit.sheet import save_sheet
    from grader.kit.solution import reference_answers

    assignment = shortened(load_assignment(assignment_folder), only)
    answers = reference_answers(assignment, lang)
    save_sheet(path, assignment, lang, answers, installed=assignment_folder is None, force=force)
    click.echo(_WRITTEN.fill(file=click.format_filename(path)).render(lang))
