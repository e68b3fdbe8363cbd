"""The supervisor's handle on a running submission. Nothing that the child says is trusted."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Protocol, Self

from grader.sandbox import deaths, limits, scratch
from grader.sandbox.channel import Channel, FrameTooLarge, NotAFrame
from grader.sandbox.deaths import Died, MachineFault, Overran
from grader.text import Text

_TICK = 0.05
_SLOW_CHECK_TICKS = 4
_GRACE_SECONDS = 1.0
_SEND_SECONDS = 5.0
_DYING_TICK = 0.005


@dataclass(frozen=True)
class Usage:
    memory: int
    threads: int
    # Running, waiting for a core or waiting for the disk.
    awake: bool


class Process(Protocol):
    """What a back end provides."""

    channel: Channel

    def cpu_seconds(self) -> float: ...

    def usage(self) -> Usage | None:
        """None once the main thread has ended."""

    def has_ended(self) -> bool:
        """Whether the whole process has."""

    def deleted_bytes(self) -> int:
        """The room taken by files that were deleted but are still held. Slow to find out."""

    def kill(self) -> None: ...

    def reap(self) -> int:
        """Kill the process, wait for its end and return its exit status."""


@dataclass
class _Wait:
    """What is left of the time for one exchange.

    Sleep and wall time are counted in ticks, so that a suspended grader spends neither.
    """

    cpu_deadline: float
    sleep_left: float
    wall_left: float

    def is_over_after_tick(self, cpu: float, awake: bool) -> bool:
        self.wall_left -= _TICK
        self.sleep_left -= 0 if awake else _TICK
        return cpu > self.cpu_deadline or min(self.sleep_left, self.wall_left) < 0


class Child:
    """A thread watches the limits and kills the process, which ends any wait on the channel."""

    def __init__(self, process: Process, folder: Path, given: scratch.DiskUse, memory: int) -> None:
        self._process = process
        self._folder = folder
        self._most_bytes = given.size + limits.SCRATCH_BYTES
        self._most_files = given.files + limits.SCRATCH_FILES
        self._most_memory = memory
        self._wait: _Wait | None = None
        self._fate: Exception | None = None
        self._start_cpu = process.cpu_seconds()
        self._final_cpu: float | None = None
        self._closed = False
        # Whether it was gone before we killed it.
        self._ended_first = self._killed = False
        self._ending = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, frame: bytes) -> None:
        try:
            with self._exchange(_SEND_SECONDS):
                self._process.channel.send(frame)
        except Overran:
            raise Died(deaths.DEAF) from None

    def receive(self, seconds: float) -> bytes:
        """The next frame. `seconds` is the soft limit; shortly past it, the child is killed."""
        with self._exchange(seconds):
            frame = self._process.channel.receive()
        # Checked here too, or an answer that is quick to pass a cap would leave the next to pay.
        usage = self._process.usage()
        if (excess := self._excess(usage, deleted_bytes=0) if usage else None) or self._fate:
            raise self._end(excess)
        return frame

    def check_room(self, *, has_failed: bool, blames_disk: bool) -> None:
        """Raise `MachineFault` if the temporary folder lacks the room that a submission is owed.

        What the submission says can be forged, so it only decides how closely we look.
        """
        outer = self._folder.parent
        free = scratch.free_bytes(outer)
        is_full = (has_failed or not free) and not scratch.takes_a_file(outer)
        # The file that did not fit may have been removed since.
        if blames_disk and not is_full:
            is_full = free + scratch.measure(self._folder, self._most_files).size < self._most_bytes
        if is_full:
            raise MachineFault(f"the temporary folder {outer.parent} is full")

    def cpu_seconds(self) -> float:
        if self._final_cpu is not None:
            return self._final_cpu
        return self._process.cpu_seconds() - self._start_cpu

    def close(self) -> None:
        """Kill the process and all that it started, and empty its folder."""
        if not self._closed:
            self._closed = True
            self._end()
            with suppress(OSError):  # The launcher tries again before it starts another child.
                scratch.empty(self._folder)

    @contextmanager
    def _exchange(self, seconds: float) -> Iterator[None]:
        if self._ending.is_set():
            raise self._end()
        self._wait = _Wait(
            cpu_deadline=self.cpu_seconds() + seconds + _GRACE_SECONDS,
            sleep_left=limits.sleep_allowance(seconds) + 2 * _GRACE_SECONDS,
            wall_left=60 + 30 * seconds,
        )
        try:
            yield
        except NotAFrame:
            raise self._end(deaths.JUNK) from None
        except FrameTooLarge:
            raise self._end(deaths.OVERSIZED) from None
        except (EOFError, OSError):
            self._await_own_end()
            raise self._end() from None
        finally:
            self._wait = None

    def _await_own_end(self) -> None:
        """A dying process closes its pipes just before it ends. A live one may close them too."""
        for _ in range(round(_GRACE_SECONDS / _DYING_TICK)):
            if self._process.has_ended():
                if not self._killed:
                    self._ended_first = True
                return
            time.sleep(_DYING_TICK)

    def _kill(self) -> None:
        self._killed = True
        self._process.kill()

    def _end(self, reason: Text | None = None) -> Exception:
        """End the process if need be, and return the exception that says why it ended."""
        if not self._ending.is_set():
            self._ending.set()
            self._watcher.join()
            self._final_cpu = self.cpu_seconds()
            try:
                status = self._process.reap()
                self._fate = self._fate or self._cause(reason, status)
            except RuntimeError as our_fault:
                self._fate = our_fault
            finally:
                self._process.channel.close()
        return self._fate or Died(deaths.CUT_OFF)

    def _cause(self, reason: Text | None, status: int) -> Exception:
        if self._ended_first and not reason and -status in deaths.FROM_OUTSIDE:
            return MachineFault(f"the process was killed from outside, by signal {-status}")
        return Died(reason or deaths.describe_exit(status))

    def _watch(self) -> None:
        try:
            for tick in count(1):
                if self._ending.wait(_TICK):
                    return
                usage = self._process.usage()
                deleted_bytes = 0 if tick % _SLOW_CHECK_TICKS else self._process.deleted_bytes()
                self._fate = self._breach(usage, deleted_bytes) if usage else None
                if usage is None:
                    self._await_own_end()
                if usage is None or self._fate:
                    self._kill()
                    return
        except Exception as error:  # Never leave a submission running unwatched.
            self._fate = RuntimeError(f"the submission could not be watched: {error!r}")
            self._kill()

    def _breach(self, usage: Usage, deleted_bytes: int) -> Exception | None:
        if excess := self._excess(usage, deleted_bytes):
            return Died(excess)
        wait = self._wait
        if wait and wait.is_over_after_tick(self.cpu_seconds(), usage.awake):
            return Overran()
        return None

    def _excess(self, usage: Usage, deleted_bytes: int) -> Text | None:
        if usage.memory > self._most_memory:
            return deaths.MEMORY.fill(size=self._most_memory // limits.MB)
        if usage.threads > limits.THREADS:
            return deaths.THREADS
        used = scratch.measure(self._folder, self._most_files)
        if used.files > self._most_files or used.size + deleted_bytes > self._most_bytes:
            return deaths.DISK
        return None
