from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text, labelled

_COLUMNS = (
    Text(fr="exercice", en="exercise"),
    Text(fr="points", en="points"),
    Text(fr="justes", en="right"),
    Text(fr="fausses", en="wrong"),
    Text(fr="failles", en="holes"),
)
_WARNING = Text(fr="attention", en="warning")
_TOO_WIDE = Text(
    fr="Votre tolérance confond peut-être ces réponses. Resserrez-la, ou acceptez-le en ajoutant "
    '`"forget": ["nom-de-l-erreur"]` à son `change`.',
    en="Your tolerance may be what confuses these answers. Narrow it, or accept that by adding "
    '`"forget": ["the-mistake"]` to its `change`.',
)
_SUMMARY = Text(
    fr="{right} réponses justes et {wrong} fausses, sur {seeds} graine(s) : {holes} faille(s).",
    en="{right} right and {wrong} wrong answers, on {seeds} seed(s): {holes} hole(s).",
)


@click.command("validate")
@click.option(
    "--seeds", type=click.IntRange(1), default=3, show_default=True, help="How many seeds to try."
)
@options.seed
@options.only
@options.assignment
@options.lang
def command(
    seeds: int,
    seed: int | None,
    only: list[str] | None,
    assignment_folder: Path | None,
    lang: Language,
) -> None:
    """Prove the assignment sound. Exits with 1 if it has a hole."""
    from grader.assignment import load_assignment, load_references, select
    from grader.assignment.extending import WITHIN
    from grader.validation.editions import compare_editions
    from grader.validation.languages import untranslated
    from grader.validation.programs import audit
    from grader.validation.sheets import sheet_holes

    assignment = load_assignment(assignment_folder)
    references, exercises = load_references(assignment), select(assignment, only)
    width = max(len(exercise.id) for exercise in exercises) + 2

    def echo_row(name: str, *cells: object) -> None:
        click.echo(name.ljust(max(width, 10)) + "".join(f"{cell:>9}" for cell in cells))

    echo_row(*(column.render(lang) for column in _COLUMNS))
    audits = []
    for exercise in exercises:
        seed_range = range(seed or 0, (seed or 0) + seeds)
        audits.append(row := audit(assignment, exercise, references[exercise.id], seed_range))
        echo_row(row.id, f"{exercise.points:g}", row.right, row.wrong, len(row.holes))

    headings = (assignment.title, assignment.introduction, assignment.credit, *assignment.sections)
    holes = [("exercises", hole) for hole in untranslated(headings, assignment.languages)]
    holes += [(row.id, hole) for row in audits for hole in row.holes]
    warnings = [(row.id, warning) for row in audits for warning in row.warnings]
    if not holes:
        editions = compare_editions(assignment, exercises)
        warnings += editions.warnings
        holes += editions.holes
        holes += sheet_holes(assignment, only, seed, lang)
    click.echo()
    for name, hole in holes:
        click.echo(f"{name}: {hole.render(lang)}")
    for row in audits:
        if row.holes and WITHIN in assignment.change.get(row.id, ()):
            click.echo(f"{row.id}: {_TOO_WIDE.render(lang)}")
    for name, warning in warnings:
        click.echo(f"{name}: {labelled(_WARNING, warning).render(lang)}")
    right, wrong = sum(row.right for row in audits), sum(row.wrong for row in audits)
    click.echo(_SUMMARY.fill(right=right, wrong=wrong, seeds=seeds, holes=len(holes)).render(lang))
    raise click.exceptions.Exit(1 if holes else 0)
