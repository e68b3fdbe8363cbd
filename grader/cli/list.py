from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text, format_number

_TOTAL = Text(fr="{count} exercices, {points} points", en="{count} exercises, {points} points")


@click.command("list")
@options.only
@options.assignment
@options.lang
def command(only: list[str] | None, assignment_folder: Path | None, lang: Language) -> None:
    """List the exercises, with their points."""
    from grader.assignment import load_assignment, shortened

    assignment = shortened(load_assignment(assignment_folder), only)
    width = max(map(len, assignment.exercises))
    for title, exercises in assignment.by_section.items():
        click.secho(title.render(lang), bold=True)
        for exercise in exercises:
            points = format_number(exercise.points, lang)
            label = "  ".join([exercise.title.render(lang), *assignment.stars(exercise.id)])
            click.echo(f"  {exercise.id:<{width}} {points:>4}  {label}")
    total = sum(exercise.points for exercise in assignment.exercises.values())
    click.echo(_TOTAL.fill(count=len(assignment.exercises), points=total).render(lang))
