from pathlib import Path

import click

from grader.cli import options
from grader.text import Language, Text

_WRITTEN = Text(fr="Kit des étudiants, dans {folder} :", en="The students' kit, in {folder}:")


@click.command("release")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--exam", is_flag=True, help="Leave out every expected value.")
@click.option("--force", is_flag=True, help="Replace the kit's files if DIR has others.")
@options.from_scratch
@options.seed
@options.assignment
@options.lang
def command(
    folder: Path,
    exam: bool,
    force: bool,
    from_scratch: bool,
    seed: int | None,
    assignment_folder: Path | None,
    lang: Language,
) -> None:
    """Write the students' kit, which holds no solution."""
    from grader.assignment import load_assignment
    from grader.key import DEFAULT_SEED
    from grader.kit.release import release

    names = release(
        folder,
        load_assignment(assignment_folder),
        lang,
        seed=DEFAULT_SEED if seed is None else seed,
        exam=exam,
        from_scratch=from_scratch,
        force=force,
    )
    click.echo(_WRITTEN.fill(folder=click.format_filename(folder)).render(lang))
    click.echo("\n".join(f"  {name}" for name in names))
