"""Starts each submission's process, on the back end that the platform allows."""

import os
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, Self

from grader.sandbox import limits, scratch
from grader.sandbox.child import Child, Process
from grader.sandbox.deaths import MachineFault
from grader.sandbox.inside import READY


def can_sandbox() -> bool:
    if sys.platform != "linux" or os.environ.get("GRADER_BACKEND") == "spawn":
        return False
    from grader.sandbox import landlock, seccomp

    return landlock.abi_version() > 0 and seccomp.is_supported()


class _BackEnd(Protocol):
    def preload(self, modules: Sequence[str]) -> None: ...

    def start(self) -> Process: ...

    def log(self) -> str: ...

    def close(self) -> None: ...


class Launcher:
    """Runs one child at a time, for one thread.

    A submission never reads what is in `hidden`, even inside the Python installation.
    """

    def __init__(self, hidden: Sequence[Path], sandbox: bool = True) -> None:
        self.sandboxed = sandbox and can_sandbox()
        self._hidden = [path.resolve() for path in hidden]
        self._memory = limits.memory_cap()
        self._modules: Sequence[str] = ()
        self._child: Child | None = None
        # Whether a back end is running. If it cannot start now, `start` tries again and says why.
        self._is_open = False
        with suppress(OSError, MachineFault):
            self._open()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def preload(self, modules: Sequence[str]) -> None:
        """Have these trusted modules imported before the next child's clock starts. No waiting."""
        self._modules = tuple(modules)
        if self._is_open:
            self._back_end.preload(modules)

    def start(self, files: Mapping[str, bytes]) -> Child:
        """Close the last child and start one whose folder holds `files` and nothing else."""
        if self._child:
            self._child.close()
        if self._is_open:
            try:
                return self._start(files)
            except (OSError, RuntimeError):
                self.close()
        try:
            self._open()
            return self._start(files)
        except OSError as error:
            raise MachineFault(f"the submission's process could not start: {error}") from error

    def close(self) -> None:
        if not self._is_open:
            return
        self._is_open = False
        try:
            if self._child:
                self._child.close()
        finally:
            self._back_end.close()
            scratch.remove(self._root)

    def _open(self) -> None:
        self._root = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        # Every child gets this same folder, emptied, so that one Landlock ruleset serves them all.
        self._scratch = self._root / "scratch"
        try:
            self._scratch.mkdir()
            self._back_end = self._new_back_end()
        except BaseException:
            scratch.remove(self._root)
            raise
        self._is_open = True
        self._back_end.preload(self._modules)

    def _new_back_end(self) -> _BackEnd:
        if self.sandboxed:
            from grader.sandbox.forked import ForkServer

            return ForkServer(self._root, self._hidden, self._memory)
        from grader.sandbox.fresh import FreshInterpreters

        return FreshInterpreters(self._root, self._memory)

    def _start(self, files: Mapping[str, bytes]) -> Child:
        scratch.empty(self._scratch)
        scratch.fill(self._scratch, files)
        given = scratch.measure(self._scratch, sys.maxsize)
        process = self._back_end.start()
        try:
            self._await_ready(process)
        except BaseException:
            process.channel.close()
            process.reap()
            raise
        self._child = Child(process, self._scratch, given, self._memory)
        return self._child

    def _await_ready(self, process: Process) -> None:
        try:
            greeting = process.channel.receive()
        except Exception as error:
            greeting = f"{error!r} {self._back_end.log()}".encode()
        if greeting != READY:
            raise MachineFault(f"the submission's process could not start: {greeting.decode()}")
