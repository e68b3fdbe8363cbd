"""Where the built-in assignment, the templates and the cache are."""

import os
from pathlib import Path

# What a kit holds in place of `reference/`.
KEY_FILE = "key.bin"


def bundled_folder() -> Path:
    """The folder inside the installed package, or the repository's root in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent


def cache_folder() -> Path:
    """Kept between runs, and safe to delete. It holds nothing of an assignment or a student."""
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return Path(os.path.expanduser(base), "imbalanced-grader").absolute()  # noqa: PTH111
