"""Write a file whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path
from secrets import token_hex

from grader.errors import UserError
from grader.text import Text

# What `kill -9` in the middle of a write leaves behind.
LEFTOVERS = ".*.part"

_HELD = Text(
    fr="{file} est ouvert dans un autre programme, comme Excel, ou protégé en écriture. "
    "Fermez-le, puis relancez la commande.",
    en="{file} is open in another program, such as Excel, or is write-protected. "
    "Close it, then run the command again.",
)


def check_replaceable(path: Path) -> None:
    """Windows refuses to move a file that is open, even onto itself."""
    if path.is_file():
        move(path, path, held=path)


def move(source: Path, target: Path, *, held: Path) -> None:
    """`held` is the one of the two that a person may have open."""
    try:
        source.replace(target)
    except PermissionError as error:
        raise UserError(_HELD.fill(file=str(held))) from error


def write(path: Path, content: bytes | Iterable[bytes], *, durable: bool = False) -> None:
    """A `durable` file also survives a power cut, at the cost of waiting for the disk."""
    draft = path.with_name(f".{token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        move(draft, path, held=path)
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, OSError) and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
