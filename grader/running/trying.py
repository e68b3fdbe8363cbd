"""Run edited versions of a student's definitions, in the worker, and count their steps.

A count, unlike a clock, gives the same result on a busy machine.
"""

import pickle
import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from types import CodeType, FrameType
from typing import Any

import numpy as np

from grader.running.calls import callable_of, seed_globals
from grader.running.figures import own_figures
from grader.running.messages import OUT_OF_STEPS, Raised, Returned, Seen, Tried, Try
from grader.running.recorder import Recorder
from grader.values import wire

# A loop that doubles a list would fill the memory long before it ran out of steps.
_LINES_BETWEEN_WEIGHINGS = 12
_MOST_BYTES = 1_000_000
_MOST_INTEGER_BYTES = 4_000
_MOST_ARRAY_BYTES = 64_000_000
_MOST_NOTED = 200

_SORTS = {bool: "bool", int: "int", float: "float", str: "text", dict: "dict"}
_SORTS |= dict.fromkeys([list, tuple, set, range], "list")


class _OutOfSteps(BaseException):
    """Not an `Exception`, so that `except Exception` in a student's loop lets it through."""


def try_versions(
    request: Try,
    namespaces: Mapping[str, dict[str, Any]],
    recorder: Recorder,
    rewinds: Sequence[Callable[[], None]],
    tried: list[Tried],
) -> None:
    """`tried` is filled version by version, so that it names the culprit if time runs out."""
    steps = 0
    for version in request.versions:
        for rewind in rewinds:
            rewind()
        meter = _Meter(namespaces, request.wants_clues)
        with warnings.catch_warnings(action="ignore"):
            returned = _try(request, version, namespaces, recorder, meter)
        tried.append(Tried(returned, tuple(meter.lines_by_call), meter.calls, meter.seen()))
        steps += sum(meter.lines_by_call) + meter.calls
        if steps > request.most_steps:
            return


def _try(
    request: Try,
    version: tuple[str, ...],
    namespaces: Mapping[str, dict[str, Any]],
    recorder: Recorder,
    meter: "_Meter",
) -> tuple[Returned, ...]:
    call = request.call
    try:
        for number, (module, text) in enumerate(zip(request.modules, version, strict=True)):
            exec(_compiled(text, number), namespaces[module])
        function = callable_of(call, namespaces[""][call.name])
    except Exception:
        return ()
    if function is None:
        return ()
    observe = pickle.loads(call.observe) if call.observe else None
    returned: list[Returned] = []
    for case in request.cases:
        arguments = pickle.loads(_pickled(case.arguments))
        seed_globals(call.seed + case.number)
        with own_figures(None), observe(*arguments) if observe else nullcontext() as notes:
            result = recorder.record(partial(meter.call, case.most_lines, function, arguments))
        if meter.is_out:
            return (*returned, Returned(raised=Raised(OUT_OF_STEPS, "")))
        if len(result.value or b"") > len(case.arguments) * 20 + _MOST_BYTES / 10:
            result = Returned(raised=Raised(wire.WireError.__name__, "too large"))
        returned.append(result if notes is None else replace(result, observed=wire.encode(notes)))
    return tuple(returned)


@lru_cache(maxsize=256)
def _compiled(text: str, number: int) -> CodeType:
    return compile(text, f"<part {number}>", "exec", dont_inherit=True)


@lru_cache(maxsize=1024)
def _pickled(arguments: bytes) -> bytes:
    """Each call needs its own copy, and pickle is the quickest to make one."""
    return pickle.dumps(wire.decode_exact(arguments))


class _Meter:
    """Counts the student's lines and the libraries' calls, and stops a call that runs away."""

    def __init__(self, namespaces: Mapping[str, dict[str, Any]], wants_clues: bool) -> None:
        self.lines_by_call: list[int] = []
        self.calls, self.is_out = 0, False
        self._own = {id(namespace) for namespace in namespaces.values()}
        self._lines = self._most_lines = 0
        self._is_importing = False
        self._on_own = self._note if wants_clues else self._count
        self._ran: dict[str, set[int]] = {}
        self._sorts: dict[str, dict[str, str]] = {}
        self._raised_at: dict[str, int] = {}

    def call(self, most_lines: int, function: Callable[..., Any], arguments: Any) -> Any:
        self._lines, self._most_lines = 0, most_lines
        sys.settrace(self._enter)
        try:
            result = function(*arguments)
            # A generator's body runs only when it is read.
            return list(result) if type(result).__name__ == "generator" else result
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
            )
            for file, lines in self._ran.items()
            if file.startswith("<part ")
        )

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        if id(frame.f_globals) in self._own:
            return self._on_own
        # What is left to import depends on the submissions that came before, so it is free.
        if not self._is_importing:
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


def _sort_of(value: object) -> str:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, np.ndarray):
        return "array"
    if type(value).__name__ in ("DataFrame", "Series"):
        return "table"
    return next((sort for kind, sort in _SORTS.items() if isinstance(value, kind)), "other")
