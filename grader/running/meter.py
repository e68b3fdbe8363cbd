"""Count the steps of a call. A count, unlike a clock, gives the same result on a busy machine."""

import sys
from collections.abc import Callable, Iterable
from itertools import islice
from types import FrameType, GeneratorType
from typing import Any

import numpy as np

from grader.running.messages import Seen
from grader.sandbox import timer

# A loop that doubles a list would fill the memory long before it ran out of steps.
_LINES_BETWEEN_WEIGHINGS = 12
_MOST_BYTES = 1_000_000
_MOST_INTEGER_BYTES = 4_000
_MOST_ARRAY_BYTES = 64_000_000
_MOST_NOTED = 200
_MOST_LABELS = 12
_LONGEST_LABEL = 60
# The time limit's ticks come with the wall clock, so they must not be counted.
_TIMER = vars(timer)

_SORTS = {bool: "bool", int: "int", float: "float", str: "text", dict: "dict"}
_SORTS |= dict.fromkeys([list, tuple, set, range], "list")


class _OutOfSteps(BaseException):
    """Not an `Exception`, so that `except Exception` in a student's loop lets it through."""


class Meter:
    """Counts the student's lines and the libraries' calls, and stops a call that runs away."""

    def __init__(self, namespaces: Iterable[dict[str, Any]], wants_clues: bool) -> None:
        self.lines_by_call: list[int] = []
        self.calls, self.is_out = 0, False
        self._own = {id(namespace) for namespace in namespaces}
        self._lines = self._most_lines = 0
        self._is_importing = False
        self._on_own = self._note if wants_clues else self._count
        self._ran: dict[str, set[int]] = {}
        self._sorts: dict[str, dict[str, str]] = {}
        self._raised_at: dict[str, int] = {}
        self._labels: dict[str, None] = {}

    def call(self, most_lines: int, function: Callable[..., Any], arguments: Any) -> Any:
        self._lines, self._most_lines = 0, most_lines
        sys.settrace(self._enter)
        try:
            result = function(*arguments)
            # A generator's body runs only when it is read.
            return list(result) if isinstance(result, GeneratorType) else result
        finally:
            sys.settrace(None)
            self.lines_by_call.append(self._lines)

    def seen(self) -> tuple[Seen, ...]:
        return tuple(
            Seen(
                int(file.strip("<part >")),
                tuple(sorted(lines)),
                dict(list(self._sorts.get(file, {}).items())[:_MOST_NOTED]),
                self._raised_at.get(file, 0),
                tuple(self._labels)[:_MOST_LABELS],
            )
            for file, lines in self._ran.items()
            if file.startswith("<part ")
        )

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        if id(frame.f_globals) in self._own:
            return self._on_own
        # What is left to import depends on the submissions that came before, so it is free.
        if not self._is_importing and frame.f_globals is not _TIMER:
            self._is_importing = frame.f_code.co_name == "_find_and_load"
            if self._is_importing:
                return self._await_import
            self.calls += 1
        return None

    def _await_import(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._is_importing = event != "return"
        return self._await_import

    def _count(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._lines = lines = self._lines + 1
        if lines % _LINES_BETWEEN_WEIGHINGS == 0 and (
            lines > self._most_lines or any(map(_is_swollen, frame.f_locals.values()))
        ):
            self.is_out = True
            raise _OutOfSteps
        return self._on_own

    def _note(self, frame: FrameType, event: str, argument: Any) -> Any:
        file = frame.f_code.co_filename
        ran = self._ran.setdefault(file, set())
        if frame.f_lineno not in ran or event == "return":
            sorts = self._sorts.setdefault(file, {})
            sorts |= {name: _sort_of(v) for name, v in frame.f_locals.items() if v is not None}
            for value in frame.f_locals.values():
                self._labels |= dict.fromkeys(_labels_of(value))
        ran.add(frame.f_lineno or 0)
        if event == "exception":
            self._raised_at[file] = frame.f_lineno or 0
        return self._count(frame, event, argument)


def _is_swollen(value: Any) -> bool:
    kind = type(value)
    if kind is int:
        return bool(value.__sizeof__() > _MOST_INTEGER_BYTES)
    if kind is list or kind is tuple or kind is str:
        return bool(value.__sizeof__() > _MOST_BYTES)
    return kind is np.ndarray and value.nbytes > _MOST_ARRAY_BYTES


def _labels_of(value: Any) -> list[str]:
    if type(value) is not dict and type(value).__name__ != "DataFrame":
        return []
    labels = islice(value, _MOST_LABELS)
    return [s for s in labels if type(s) is str and len(s) <= _LONGEST_LABEL and s.isprintable()]


def _sort_of(value: object) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray):
        return "array"
    if type(value).__name__ in ("DataFrame", "Series"):
        return "table"
    return next((sort for kind, sort in _SORTS.items() if isinstance(value, kind)), "other")
