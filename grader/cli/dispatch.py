"""Find the sub-command that was asked for, and turn its errors into one line."""

from importlib import import_module

import click

from grader import __version__
from grader.cli import COMMANDS, FOR_STUDENTS, INTERRUPTED, is_interruption
from grader.cli.options import language_of
from grader.errors import UserError, is_debugging, our_fault
from grader.paths import KEY_FILE, bundled_folder
from grader.report.safety import printable
from grader.text import Text, joined, labelled

_HOW_TO_DEBUG = Text(fr="GRADER_DEBUG=1 affiche le détail.", en="GRADER_DEBUG=1 shows the details.")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if cmd_name not in FOR_STUDENTS and (bundled_folder() / KEY_FILE).is_file():
            cmd_name = "absent"
        command: click.Command = import_module(f"grader.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except Exception as error:
            if is_interruption(error):
                ctx.exit(INTERRUPTED)
            if is_debugging():
                raise
            message, code = _explain(error)
            click.echo(printable(" ".join(message.render(language_of(ctx)).splitlines())), err=True)
            ctx.exit(code)


def _explain(error: Exception) -> tuple[Text, int]:
    if isinstance(error, UserError):
        return error.text, 2
    if isinstance(error, OSError) and error.filename:
        return labelled(str(error.filename), str(error.strerror)), 2
    return joined(our_fault(error), _HOW_TO_DEBUG), 3


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="grader")
def group() -> None:
    """Grade a tutorial's answers, and explain the mistakes."""
