"""matplotlib lists the machine's fonts once. Only trusted imports may write that list."""

import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


def lend_cache(scratch: Path) -> None:
    """If the submission is the first to import matplotlib, it gets a copy of the list."""
    sys.meta_path.insert(0, _CopyOnImport(os.environ["MPLCONFIGDIR"], scratch))


@dataclass(frozen=True)
class _CopyOnImport:
    shared: str
    scratch: Path

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name != "matplotlib":
            return
        own = self.scratch / ".matplotlib"
        os.environ["MPLCONFIGDIR"] = str(own)
        with suppress(OSError):
            own.mkdir()
            for font_list in Path(self.shared).glob("fontlist-*.json"):
                shutil.copyfile(font_list, own / font_list.name)
