from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_WRITTEN = Text(fr="Corrigé : {file}", en="Solution: {file}")


@click.command("solution")
@click.argument("path", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace PATH even if it holds something else.")
@options.assignment
@options.lang
def command(path: Path, force: bool, assignment_folder: Path | None, lang: Language) -> None:
    """Write the starter, filled in: PATH.py or PATH.ipynb."""
    from grader.assignment import course_files, load_assignment
    from grader.kit.saving import save
    from grader.kit.sheet import render_sheet
    from grader.kit.solution import reference_answers

    assignment = load_assignment(assignment_folder)
    answers = reference_answers(assignment, lang)
    sheet = render_sheet(path, assignment, lang, answers, installed=assignment_folder is None)
    beside = {path.parent / name: data for name, data in course_files(assignment).items()}
    save({path: sheet, **beside}, force=force)
    click.echo(_WRITTEN.fill(file=click.format_filename(path)).render(lang))
