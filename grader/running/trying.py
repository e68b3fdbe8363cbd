"""Run edited versions of a student's definitions, in the worker."""

import pickle
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, lru_cache, partial, wraps
from types import CodeType, FrameType
from typing import Any

from grader.running.calls import callable_of, seed_globals
from grader.running.figures import own_figures
from grader.running.messages import OUT_OF_STEPS, Raised, Returned, Tried, Try
from grader.running.meter import Meter
from grader.running.recorder import Recorder
from grader.sandbox import OutOfTime
from grader.values import wire

_LARGEST_RESULT = 100_000
_TIMES_THE_ARGUMENTS = 50
# No version starts later than this share of a request's time, so that one that runs out of time
# has only itself to blame.
_LATEST_START = 0.1


class Trying:
    """Serves one request. `namespaces` are the student's modules, with "" for the graded file."""

    def __init__(self, request: Try, namespaces: Mapping[str, dict[str, Any]]) -> None:
        self._request, self._namespaces = request, namespaces
        self._recorder = _Untraced(namespaces[""], None, OutOfTime)
        self._observe = pickle.loads(request.call.observe) if request.call.observe else None

    def run(self, rewinds: Sequence[Callable[[], None]], tried: list[Tried]) -> None:
        """`tried` is filled version by version, so that it names the culprit if time runs out."""
        latest = time.process_time() + _LATEST_START * self._request.seconds
        for version in self._request.versions:
            for rewind in rewinds:
                rewind()
            meter = Meter(self._namespaces.values(), self._request.wants_clues)
            with warnings.catch_warnings(action="ignore"):
                function = self._define(version)
                returned = tuple(self._call(function, meter)) if function else ()
            tried.append(Tried(returned, tuple(meter.lines_by_call), meter.calls, meter.seen()))
            if time.process_time() > latest:
                return

    def _define(self, version: tuple[str, ...]) -> Callable[..., Any] | None:
        call = self._request.call
        try:
            for number, module in enumerate(self._request.modules):
                exec(_compiled(version[number], number), self._namespaces[module])
            answer = self._namespaces[""][call.name]
        except Exception:
            return None
        return callable_of(call, answer) if call.drive else self._latest

    @cached_property
    def _latest(self) -> Callable[..., Any] | None:
        """No edit changes the parameters, and matching them with ours is slow: it is done once."""
        namespace, name = self._namespaces[""], self._request.call.name
        forward = wraps(namespace[name])(lambda *args, **named: namespace[name](*args, **named))
        return callable_of(self._request.call, forward)

    def _call(self, function: Callable[..., Any], meter: Meter) -> Iterator[Returned]:
        for number, encoded, most_lines in self._request.cases:
            case = pickle.loads(_pickled(encoded))
            seed_globals(self._request.call.seed + number)
            with (
                own_figures(None),
                self._observe(*case) if self._observe else nullcontext() as notes,
            ):
                returned = self._recorder.record(partial(meter.call, most_lines, function, case))
            if meter.is_out:
                yield Returned(raised=Raised(OUT_OF_STEPS, ""))
                return
            if len(returned.value or b"") > _LARGEST_RESULT + _TIMES_THE_ARGUMENTS * len(encoded):
                returned = Returned(raised=Raised(wire.WireError.__name__, "too large"))
            yield returned if notes is None else replace(returned, observed=wire.encode(notes))


class _Untraced(Recorder):
    """Nobody reads an edited version's traceback."""

    def own_filename(self, frame: FrameType) -> None:
        return None


@lru_cache(maxsize=256)
def _compiled(text: str, number: int) -> CodeType:
    return compile(text, f"<part {number}>", "exec", dont_inherit=True)


@lru_cache(maxsize=1024)
def _pickled(arguments: bytes) -> bytes:
    """Each call needs its own copy, and pickle is the quickest to make one."""
    return pickle.dumps(wire.decode_exact(arguments))
