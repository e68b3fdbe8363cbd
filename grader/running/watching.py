"""Notice, while an answer runs, a call that its exercise forbids."""

import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any


@contextmanager
def watching_libraries(modules: Sequence[str]) -> Iterator[list[str]]:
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


@contextmanager
def watching_calls(
    names: Sequence[str], is_students: Callable[[FrameType], object]
) -> Iterator[list[str]]:
    """Yields a list that gets each of these functions that the student's own code calls.

    The grader reads the code for them too. This finds the name that was built as the code ran.
    """
    called: list[str] = []

    def on_event(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call":
            name, caller = function.__name__, frame
        elif event == "call" and frame.f_back and not is_students(frame):
            name, caller = frame.f_code.co_name, frame.f_back
        else:
            return
        if name in names and not called and is_students(caller):
            called.append(name)

    if not names:
        yield called
        return
    earlier = sys.getprofile()
    sys.setprofile(on_event)
    try:
        yield called
    finally:
        sys.setprofile(earlier)
