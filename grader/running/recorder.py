"""Run a piece of a student's code, and record what it returned, raised and printed."""

import io
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import FrameType
from typing import Any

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

    def _describe(self, error: BaseException) -> Raised:
        frames = [
            (name, line or 0)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if (name := self.own_filename(frame))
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

    def own_filename(self, frame: FrameType) -> str | None:
        if frame.f_globals is self.namespace:
            return _short(frame.f_code.co_filename)
        module = Path(str(frame.f_globals.get("__file__")))
        if self.folder and module.is_relative_to(self.folder):
            return _short(module.relative_to(self.folder).as_posix())
        return None


def _short(text: str) -> str:
    return text[: MAX_PRINTED // 2].encode(errors="replace").decode()
