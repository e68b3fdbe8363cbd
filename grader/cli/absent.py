"""What stands in for each of the instructor's commands in a students' kit."""

import click

from grader.cli import options
from grader.errors import UserError
from grader.text import Language, Text

_IN_A_KIT = Text(
    fr="Cette commande est celle de l'enseignant : il lui faut le correcteur complet et les "
    "solutions (le dossier `reference/`), que le kit des étudiants ne contient pas.",
    en="This is an instructor's command: it needs the full grader and the solutions (the "
    "`reference/` folder), which the students' kit does not hold.",
)


@click.command(
    hidden=True,
    add_help_option=False,
    context_settings={"ignore_unknown_options": True, "allow_extra_args": True},
)
@options.lang
def command(lang: Language) -> None:
    raise UserError(_IN_A_KIT)
