"""Call a student's function on its cases, and record what each call gave."""

import inspect
import io
import random
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from grader.running.messages import MAX_FRAMES, MAX_PRINTED, Raised, Returned
from grader.values import wire


class _Screen(io.RawIOBase):
    """Keeps the start of what is printed, and drops the rest."""

    def __init__(self) -> None:
        self.start = b""

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stays open, for code that wraps `sys.stdout` in a stream of its own and keeps it."""

    def write(self, data: Any) -> int:
        if len(self.start) < MAX_PRINTED:
            self.start += bytes(data[: MAX_PRINTED - len(self.start)])
        return len(data)


class Recorder:
    """Runs a student's code. `let_through` is the exception that stops the whole run."""

    def __init__(
        self, namespace: dict[str, Any], folder: Path | None, let_through: type[BaseException]
    ) -> None:
        self.namespace = namespace
        self.folder = folder
        self.let_through = let_through

    def record(self, action: Callable[[], object]) -> Returned:
        screen, value, raised = _Screen(), None, None
        stream = io.TextIOWrapper(screen, "utf-8", "replace", write_through=True)  # type: ignore[type-var]
        try:
            with redirect_stdout(stream):
                result = action()
                value = None if result is None else wire.encode(result)
        except self.let_through:
            raise
        except BaseException as error:
            raised = self._describe(error)
        return Returned(value, raised, screen.start.decode(errors="replace"))

    def record_calls(
        self, call: Callable[..., object], cases: bytes, seed: int
    ) -> Iterator[Returned]:
        size = 0
        for index, case in enumerate(wire.decode(cases)):
            seed_globals(seed + index)
            returned = self.record(partial(call, *case))
            size += len(returned.value or b"")
            too_large = Returned(raised=Raised(wire.WireError.__name__, "too large"))
            yield too_large if size > wire.MAX_BYTES else returned

    def _describe(self, error: BaseException) -> Raised:
        frames = [
            (name, line or 0)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if (name := self._own_filename(frame))
        ]
        message = ""
        with suppress(Exception):
            message = str(error)
        name = error.name if isinstance(error, NameError) else None
        return Raised(
            _short(type(error).__name__),
            _short(message),
            tuple(dict.fromkeys(frames))[-MAX_FRAMES:],
            _short(name) if isinstance(name, str) else None,
        )

    def _own_filename(self, frame: FrameType) -> str | None:
        if frame.f_globals is self.namespace:
            return _short(frame.f_code.co_filename)
        module = Path(str(frame.f_globals.get("__file__")))
        if self.folder and module.is_relative_to(self.folder):
            return _short(module.relative_to(self.folder).as_posix())
        return None


def is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, type)


def seed_globals(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


def adapt(function: Callable[..., Any], parameters: Sequence[str]) -> Callable[..., Any] | None:
    """Call by name if it has all our parameters, else by position. None if neither can work."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        return function
    named = {name for name, p in signature.parameters.items() if p.kind != p.POSITIONAL_ONLY}

    def by_name(*case: object) -> Any:
        return function(**dict(zip(parameters, case, strict=True)))

    try:
        if named.issuperset(parameters):
            signature.bind(**dict.fromkeys(parameters))
            return by_name
        signature.bind(*parameters)
    except TypeError:
        return None
    return function


@contextmanager
def watching(modules: Sequence[str]) -> Iterator[list[str]]:
    """Yields a list that gets the first of these modules whose code runs, imports aside."""
    called: list[str] = []
    prefixes = tuple(f"{module}." for module in modules)

    def on_call(frame: FrameType, event: str, argument: object) -> None:
        module = f"{frame.f_globals.get('__name__')}."
        if not called and module.startswith(prefixes):
            callers = (caller.f_code.co_filename for caller, _ in traceback.walk_stack(frame))
            if not any(name.startswith("<frozen importlib") for name in callers):
                called.append(next(p for p in prefixes if module.startswith(p)).rstrip("."))

    if not modules:
        yield called
        return
    sys.settrace(on_call)
    threading.settrace(on_call)
    try:
        yield called
    finally:
        sys.settrace(None)
        threading.settrace(None)


def _short(text: str) -> str:
    return text[: MAX_PRINTED // 2].encode(errors="replace").decode()
