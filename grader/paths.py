"""Where the built-in assignment and the templates are."""

from pathlib import Path

# What a kit holds in place of `reference/`.
KEY_FILE = "key.bin"


def bundled_folder() -> Path:
    """The folder inside the installed package, or the repository's root in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "bundled" if (package / "bundled").is_dir() else package.parent
