"""Values: how they travel (`wire`), how they are compared, and how they are shown."""

from collections.abc import Mapping
from typing import Any

from grader.values.comparing import Comparison
from grader.values.kinds import kind_of
from grader.values.printing import Printer, Style

_IMPORTS = {"numpy": "import numpy as np", "pandas": "import pandas as pd"}


def comparison(within: float | Mapping[Any, float], relative: float, **options: Any) -> Comparison:
    return Comparison(lambda cls: kind_of(cls).differ, within, relative, **options)


def show(value: Any, style: Style = "result") -> str:
    return _printer(style).show(value)


def source_of(value: Any) -> str:
    """A Python expression that builds the value, whole and exact, after `imports_for(value)`."""
    return show(value, "source")


def imports_for(value: Any) -> list[str]:
    """The lines that `source_of(value)` needs, such as `import numpy as np`."""
    printer = _printer("source")
    printer.show(value)
    return [_IMPORTS.get(module, f"import {module}") for module in sorted(printer.modules)]


def _printer(style: Style) -> Printer:
    return Printer(lambda cls: kind_of(cls).show, style)
