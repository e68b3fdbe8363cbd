"""Grade again each time the submission is saved."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import click

from grader.errors import UserError
from grader.report.safety import printable
from grader.text import Language, Text

_POLL_SECONDS = 0.25
_WAITING = Text(
    fr="Enregistrez pour relancer la correction. Ctrl-C pour quitter.",
    en="Save to grade again. Ctrl-C to quit.",
)


def watch(path: Path, regrade: Callable[[], object], lang: Language) -> None:
    """Call `regrade` now and after each change, until Ctrl-C."""
    path.stat()
    while True:
        graded = _stamps(path)
        click.clear()
        try:
            regrade()
        except UserError as error:
            click.echo(printable(error.text.render(lang)), err=True)
        click.echo(f"\n{_WAITING.render(lang)}")
        # An editor may save in several steps: wait until two looks in a row agree.
        earlier = latest = graded
        while latest in (graded, {}) or latest != earlier:
            time.sleep(_POLL_SECONDS)
            earlier, latest = latest, _stamps(path)


def _stamps(path: Path) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for file in _code_files(path) if path.is_dir() else [path]:
        with suppress(OSError):
            stat = file.stat()
            stamps[file] = stat.st_mtime_ns, stat.st_size
    return stamps


def _code_files(root: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(root):
        is_environment = "pyvenv.cfg" in names
        inner[:] = [name for name in inner if not (is_environment or name.startswith("."))]
        yield from (Path(folder, n) for n in names if n.lower().endswith((".py", ".ipynb")))
