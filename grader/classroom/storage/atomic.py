"""Write a file whole or not at all."""

import os
from collections.abc import Iterable
from pathlib import Path
from secrets import token_hex

# What `kill -9` in the middle of a write leaves behind.
LEFTOVERS = ".*.part"


def write(path: Path, content: bytes | Iterable[bytes], *, durable: bool = False) -> None:
    """A `durable` file also survives a power cut, at the cost of waiting for the disk."""
    draft = path.with_name(f".{token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except BaseException as error:
        draft.unlink(missing_ok=True)
        if isinstance(error, OSError) and error.filename in (None, str(draft)):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
