"""The back end without a sandbox, for any platform: a fresh interpreter per submission."""

import os
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from grader.sandbox.channel import Channel
from grader.sandbox.child import Usage
from grader.sandbox.deaths import CUT_OFF_STATUS
from grader.sandbox.interpreter import start_python
from grader.sandbox.janitor import kill_group

# Looking for descendants reads the whole process table.
_CENSUS_SECONDS = 0.25
# Not every platform says whether a process is asleep, and CPU time moves in coarse steps.
_ASLEEP_AFTER_SECONDS = 0.5


class FreshInterpreters:
    def __init__(self, root: Path, memory: int) -> None:
        self._root = root
        self._memory = memory
        self._modules: Sequence[str] = ()
        self._janitor = start_python(
            "janitor",
            [str(root)],
            root / "scratch",
            cwd=root.parent,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def preload(self, modules: Sequence[str]) -> None:
        self._modules = tuple(modules)

    def start(self) -> "FreshProcess":
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        ours, theirs = Channel(our_input, our_output), Channel(their_input, their_output)
        try:
            with (self._root / "log").open("wb") as log:
                python = start_python(
                    "fresh_main",
                    [str(self._root / "scratch"), str(self._memory), *self._modules],
                    self._root / "scratch",
                    cwd=self._root,
                    stdin=their_input,
                    stdout=their_output,
                    stderr=log,
                )
        except BaseException:
            ours.close()
            raise
        finally:
            theirs.close()
        self.tell_janitor(python.pid)
        return FreshProcess(python, ours, self)

    def tell_janitor(self, pid: int) -> None:
        """Name the process to kill if the grader dies, or 0 for none."""
        assert self._janitor.stdin is not None
        with suppress(OSError):
            self._janitor.stdin.write(b"%d\n" % pid)

    def log(self) -> str:
        return (self._root / "log").read_text(errors="replace")[-2000:]

    def close(self) -> None:
        self._janitor.kill()
        self._janitor.communicate()


class FreshProcess:
    def __init__(
        self, python: "subprocess.Popen[bytes]", channel: Channel, owner: FreshInterpreters
    ) -> None:
        self.channel = channel
        self._python = python
        self._owner = owner
        self._main = psutil.Process(python.pid)
        self._cpu = {self._main: 0.0}
        self._last_census = self._last_progress = 0.0
        self._last_cpu = 0.0

    def cpu_seconds(self) -> float:
        if not self._last_census:
            self._take_census()  # In a Windows virtual environment, Python itself is a descendant.
        for process in list(self._cpu):
            with suppress(psutil.Error):
                self._cpu[process] = max(self._cpu[process], sum(process.cpu_times()[:2]))
        return sum(list(self._cpu.values()))

    def usage(self) -> Usage | None:
        now = time.monotonic()
        if now - self._last_census > _CENSUS_SECONDS:
            self._take_census()
        if (cpu := self.cpu_seconds()) > self._last_cpu:
            self._last_cpu, self._last_progress = cpu, now
        memory = threads = 0
        for process in list(self._cpu):
            with suppress(psutil.Error):
                # Forked processes share most of their memory, so a sum would count it many times.
                memory = max(memory, process.memory_info().rss)
                threads += process.num_threads()
        awake = now - self._last_progress < _ASLEEP_AFTER_SECONDS
        return Usage(memory, threads, awake) if memory else None

    def has_ended(self) -> bool:
        try:
            return self._main.status() == psutil.STATUS_ZOMBIE
        except psutil.Error:
            return True

    def deleted_bytes(self) -> int:
        return 0  # Without a sandbox it may write anywhere, so there is no point in looking.

    def kill(self) -> None:
        self._take_census()
        kill_group(self._python.pid, CUT_OFF_STATUS)
        for process in list(self._cpu):
            with suppress(psutil.Error):
                process.kill()

    def reap(self) -> int:
        self.kill()
        self._owner.tell_janitor(0)
        return self._python.wait()

    def _take_census(self) -> None:
        self._last_census = time.monotonic()
        with suppress(psutil.Error):
            for process in self._main.children(recursive=True):
                self._cpu.setdefault(process, 0.0)
