"""A small working assignment for an author to start from."""

from pathlib import Path

from jinja2 import Template

from grader.model.exercises import Assignment
from grader.paths import bundled_folder
from grader.text import Language, Text


def scaffold(folder: Path, lang: Language) -> dict[Path, bytes]:
    def text(fr: str, en: str) -> str:
        return f'{lang}="{Text(fr, en).render(lang)}"'

    root = bundled_folder() / "templates" / "new"
    return {
        folder / path.relative_to(root).with_suffix(""): (
            Template(path.read_text("utf-8"), keep_trailing_newline=True).render(text=text).encode()
        )
        for path in sorted(root.rglob("*.jinja"))
    }


def copy_of(assignment: Assignment, folder: Path) -> dict[Path, bytes]:
    root = assignment.folders[-1]
    paths = (path for half in ("exercises", "reference") for path in (root / half).rglob("*"))
    return {
        folder / path.relative_to(root): path.read_bytes()
        for path in paths
        if path.is_file() and "__pycache__" not in path.parts
    }
