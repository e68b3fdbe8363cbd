"""A student's PDF without its scripts, which a browser's viewer would run whatever we ask."""

import io
import logging
import re
import subprocess
import sys
from typing import Any

# Every script is under one of the first two keys. The others could hide those from a search.
_MAY_HOLD_SCRIPT = re.compile(rb"/(?:JS|XFA|First|Encrypt)\b|/\w{0,8}#")
_ACTIVE_KEYS = ("/JS", "/XFA", "/AA", "/OpenAction", "/JavaScript", "/EmbeddedFiles", "/EF")
_SECONDS = 30


def without_scripts(content: bytes) -> bytes | None:
    """None if it cannot be read. A damaged file may stall the reader, hence the other process."""
    if not _MAY_HOLD_SCRIPT.search(content):
        return content
    command = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired:
        return None
    return None if done.returncode else done.stdout


def _rewritten(content: bytes) -> bytes:
    from pypdf import PdfWriter
    from pypdf.generic import IndirectObject

    writer = PdfWriter(clone_from=io.BytesIO(content))
    waiting: list[Any] = [writer.root_object]
    visited = set()
    while waiting:
        item = waiting.pop()
        if isinstance(item, IndirectObject):
            item = item.get_object()
        if id(item) in visited:
            continue
        visited.add(id(item))
        if isinstance(item, dict):
            for key in _ACTIVE_KEYS:
                item.pop(key, None)
            waiting += item.values()
        elif isinstance(item, list):
            waiting += item
    rewritten = io.BytesIO()
    writer.write(rewritten)
    return rewritten.getvalue()


if __name__ == "__main__":
    logging.disable()
    sys.stdout.buffer.write(_rewritten(sys.stdin.buffer.read()))
