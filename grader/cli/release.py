import shlex
from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_WRITTEN = Text(fr="Kit des étudiants, dans {folder} :", en="The students' kit, in {folder}:")
_SAME_OPTIONS = Text(
    fr="Pour noter ce que ce kit demande, donnez à `grader batch` les mêmes options : {options}",
    en="To mark what this kit asks for, give `grader batch` the same options: {options}",
)
_WITHHELD = Text(
    fr="Les autograders du kit ne notent pas les exercices de `--withhold` : seul `grader batch` "
    "le fait.",
    en="The kit's autograders do not mark the exercises of `--withhold`: only `grader batch` does.",
)


@click.command("release")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--exam", is_flag=True, help="Leave out every expected value.")
@click.option(
    "--withhold",
    multiple=True,
    callback=options.split_ids,
    metavar="ID[,ID...]",
    help="Leave out the expected values of these exercises, or of all `choices` or `values`.",
)
@click.option("--force", is_flag=True, help="Replace the kit's files if DIR has others.")
@options.only
@options.from_scratch
@options.strict
@options.seed
@options.assignment
@options.lang
def command(
    folder: Path,
    exam: bool,
    withhold: list[str] | None,
    force: bool,
    only: list[str] | None,
    from_scratch: bool,
    strict: bool,
    seed: int | None,
    assignment_folder: Path | None,
    lang: Language,
) -> None:
    """Write the students' kit, which holds no solution."""
    from grader.assignment import load_assignment, select, shortened
    from grader.key import DEFAULT_SEED
    from grader.kit.package import KitOptions
    from grader.kit.release import release

    whole = load_assignment(assignment_folder)
    assignment = shortened(whole, only)
    withheld = [exercise.id for exercise in select(whole, withhold)] if withhold else []
    kit = KitOptions(
        seed=DEFAULT_SEED if seed is None else seed,
        exam=exam,
        withheld=list(whole.exercises) if exam else withheld,
        from_scratch=from_scratch,
        strict=strict,
    )
    names = release(folder, assignment, lang, kit, force=force)
    click.echo(_WRITTEN.fill(folder=click.format_filename(folder)).render(lang))
    click.echo("\n".join(f"  {name}" for name in names))
    shared = ["--assignment", click.format_filename(assignment_folder)] if assignment_folder else []
    shared += ["--only", ",".join(only)] if only else []
    shared += [flag for flag, on in (("--from-scratch", from_scratch), ("--strict", strict)) if on]
    if shared:
        click.echo(_SAME_OPTIONS.fill(options=shlex.join(shared)).render(lang))
    if assignment.exercises.keys() & withheld and not exam:
        click.echo(_WITHHELD.render(lang))
