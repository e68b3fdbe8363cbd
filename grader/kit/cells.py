"""Write a list of cells as a notebook or as a script."""

import json
import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

_WIDTH = 88
# A line break inside a paragraph: the next line opens no list item, table row, fence or formula.
_SOFT_BREAK = re.compile(r"(?<=[^\n|])(?<!\$\$)(?<!\\\\)\n *(?![-*+] |\d+\. |\||\$\$|\s)")
_FENCED = re.compile(r"^( *```.*?^ *```)", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Cell:
    kind: Literal["markdown", "code"]
    source: str
    # What the cell is, for the reader of written answers: ("question", id), ("answer", id)...
    role: tuple[str, str] | None = None


def as_notebook(cells: Iterable[Cell]) -> str:
    """As nbformat would write it. Beside JupyterLab, that library takes seconds to import."""
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "cells": [
            {
                "cell_type": cell.kind,
                # Fixed ids, so that writing it again gives the same file.
                "id": f"cell-{number}",
                "metadata": {"grader": dict([cell.role])} if cell.role else {},
                "source": cell.source.splitlines(keepends=True),
                **({"execution_count": None, "outputs": []} if cell.kind == "code" else {}),
            }
            for number, cell in enumerate(cells, 1)
        ],
    }
    return json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def as_script(cells: Iterable[Cell]) -> str:
    parts = (
        f"{cell.source}\n\n\n" if cell.kind == "code" else "\n".join(_comment(cell.source)) + "\n\n"
        for cell in cells
    )
    return "".join(parts).rstrip() + "\n"


def _comment(markdown: str) -> Iterator[str]:
    heading = re.match(r"(#+) (.*)", markdown)
    if heading:
        rule = "# " + ("-" if len(heading[1]) > 2 else "=") * (_WIDTH - 2)
        yield from (rule, f"# {heading[2]}", rule)
        markdown = markdown[heading.end() :]
    for index, part in enumerate(_FENCED.split(markdown)):
        is_code = index % 2
        for line in (part if is_code else _SOFT_BREAK.sub(" ", part)).strip("\n").splitlines():
            if is_code or not line.strip() or line.startswith("|"):
                yield f"# {line}".rstrip()
            else:
                yield from _wrap(re.sub(r"\*\*(\S[^*`]*?)\*\*", r"\1", line))


def _wrap(paragraph: str) -> list[str]:
    marker = re.match(r"(- |\d+\. )?", paragraph)
    lines = textwrap.wrap(
        # French puts a space before these signs, where a line must not break.
        re.sub(r" (?=[;:?!%»])|(?<=«) ", "\0", paragraph),
        _WIDTH,
        initial_indent="# ",
        subsequent_indent="# " + " " * (marker.end() if marker else 0),
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]
