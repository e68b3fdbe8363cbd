"""The soft time limit, inside the child. It spares a restart; nothing else relies on it."""

import os
import signal
import sys
import threading
import time
from contextlib import AbstractContextManager
from functools import cache
from types import FrameType

from grader.sandbox.limits import sleep_allowance

_TICK = 0.1
# Less than one turn on a core, so a process that is only waiting for its turn is not asleep.
_ASLEEP_BELOW = 0.001


class OutOfTime(BaseException):
    """Not an `Exception`, so that `except Exception` in a student's loop lets it through."""


def soft_limit(seconds: float) -> AbstractContextManager[None]:
    """Raise `OutOfTime` in the main thread after `seconds` of CPU time, or as long asleep."""
    return _SoftLimit(seconds)


class _SoftLimit:
    def __init__(self, seconds: float) -> None:
        self._last_cpu = time.process_time()
        self._cpu_deadline = self._last_cpu + seconds
        self._sleep_left = sleep_allowance(seconds)
        self._running = self._expired = False

    def __enter__(self) -> None:
        self._running = True
        signal.signal(_ticker().signal, self._on_tick)
        _ticker().switch(on=True)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._running = False
        _ticker().switch(on=False)
        if self._expired and kind is not OutOfTime:
            raise OutOfTime  # The student's code caught the first one.

    def _on_tick(self, _: int, frame: FrameType | None) -> None:
        # Raising inside __enter__ or __exit__ would leave the ticker on.
        if not self._running or (frame is not None and frame.f_globals is globals()):
            return
        cpu = time.process_time()
        if cpu - self._last_cpu < _ASLEEP_BELOW:
            self._sleep_left -= _TICK
        self._last_cpu = cpu
        if cpu > self._cpu_deadline or self._sleep_left < 0:
            self._expired = True
            raise OutOfTime


class _Ticker:
    """Sends the main thread a signal at every tick, while switched on."""

    def __init__(self) -> None:
        self._on = False
        # Every fresh interpreter ticks as Windows must, so that this way is tested everywhere.
        self._by_thread = sys.platform == "win32" or os.environ.get("GRADER_BACKEND") == "spawn"
        self.signal = signal.SIGINT if self._by_thread else signal.SIGALRM
        if self._by_thread:
            threading.Thread(target=self._tick, args=(threading.get_ident(),), daemon=True).start()

    def switch(self, on: bool) -> None:
        self._on = on
        if not self._by_thread:
            signal.setitimer(signal.ITIMER_REAL, _TICK if on else 0, _TICK)

    def _tick(self, main_thread: int) -> None:
        never = threading.Event()
        while not never.wait(_TICK):
            if not self._on:
                continue
            if sys.platform == "win32":
                signal.raise_signal(self.signal)  # There, SIGINT alone cuts a sleep short.
            else:
                signal.pthread_kill(main_thread, self.signal)


_ticker = cache(_Ticker)
