"""Write calls and values the way a student would type them, and never at great length."""

from itertools import islice
from typing import Any

import numpy as np

from grader.model.exercises import Function
from grader.model.judges import Case
from grader.values.wire import Labelled

_WHOLE_ARRAY = 64
_ARRAY_IN_RESULT = 12
_LONGEST = 1500


def show_call(exercise: Function, case: Case) -> str:
    """A call that can be pasted into Python, unless an array is too large to print."""
    arguments = [
        f"{name}={show_value(value, exact=True)}"
        for name, value in zip(exercise.parameters, case, strict=True)
    ]
    if sum(map(len, arguments)) < 60:
        return f"{exercise.id}({', '.join(arguments)})"
    return f"{exercise.id}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def show_value(value: Any, exact: bool = False) -> str:
    shown = _show(value, exact, depth=0)
    return shown if len(shown) <= _LONGEST else shown[:_LONGEST] + "…"


def _show(value: Any, exact: bool, depth: int) -> str:
    if depth > 3:
        return "…"
    if isinstance(value, Labelled):
        value = value.array
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray):
        # A call is shown to be pasted; a result, to be read at a glance.
        if not 0 < value.size <= (_WHOLE_ARRAY if exact or not depth else _ARRAY_IN_RESULT):
            return f"<array {' × '.join(map(str, value.shape))}>"
        return f"np.array({_show(value.tolist(), exact, 0)})"
    if isinstance(value, float):
        return repr(float(f"{value:.{8 if exact else 6}g}"))
    if isinstance(value, dict):
        pairs = islice(value.items(), 12)
        items = [f"{_show(k, exact, depth + 1)}: {_show(v, exact, depth + 1)}" for k, v in pairs]
        return "{" + ", ".join(items + ["…"] * (len(value) > 12)) + "}"
    if isinstance(value, list | tuple):
        most = _WHOLE_ARRAY if len(value) <= _WHOLE_ARRAY else 3
        items = [_show(item, exact, depth + 1) for item in value[:most]]
        inside = ", ".join(items + ["…"] * (len(value) > most))
        return f"[{inside}]" if isinstance(value, list) else f"({inside}{',' * (len(value) == 1)})"
    return repr(value[:200] if isinstance(value, str) else value)
