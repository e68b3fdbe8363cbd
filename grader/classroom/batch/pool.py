"""Share jobs among processes that each keep one warm grader, and that never outlive this one."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeAlias, TypeVar

from grader.errors import UserError, summary_of

Job = TypeVar("Job")
Start: TypeAlias = Callable[[], AbstractContextManager[Callable[[Job], None]]]

# A grader and its libraries take about 300 MB, and a student's code may take much more.
_MOST_BY_DEFAULT = 8
_SECONDS_TO_STOP = 10


def default_size() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, _MOST_BY_DEFAULT)


def run(
    start: Start[Job],
    jobs: Iterator[Job],
    size: int,
    on_done: Callable[[], None],
    after_crash: Callable[[Job], Job],
) -> None:
    """One job per process is in memory, and the next one. No process starts without a job."""
    if size > 1:
        with closing(_Pool(start, on_done, after_crash)) as pool:
            pool.run(jobs, size)
    elif (first := next(jobs, None)) is not None:
        with start() as work:
            for job in chain([first], jobs):
                work(job)
                on_done()


@dataclass
class _Pool(Generic[Job]):
    start: Start[Job]
    on_done: Callable[[], None]
    after_crash: Callable[[Job], Job]
    processes: list[BaseProcess] = field(default_factory=list)
    # By the pipe to its process.
    running: dict[Any, Job] = field(default_factory=dict)

    def run(self, jobs: Iterator[Job], size: int) -> None:
        for job in jobs:
            self._give(self._new_pipe() if len(self.running) < size else self._free_pipe(), job)
        while self.running:
            with self._free_pipe() as pipe, suppress(OSError):
                pipe.send(None)
        for process in self.processes:
            process.join(_SECONDS_TO_STOP)

    def close(self) -> None:
        for process in self.processes:
            process.terminate()
        for process in self.processes:
            process.join(_SECONDS_TO_STOP)
            process.kill()

    def _give(self, pipe: Any, job: Job) -> None:
        self.running[pipe] = job
        with suppress(OSError):  # A dead process is noticed when its reply is awaited.
            pipe.send(job)

    def _new_pipe(self) -> Any:
        # A fork saves importing everything again. It is unsafe on macOS.
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        ours, theirs = context.Pipe()
        with theirs, _ctrl_c_held():
            process = context.Process(target=_serve, args=(self.start, theirs))
            process.start()
            self.processes.append(process)
        return ours

    def _free_pipe(self) -> Any:
        while True:
            pipe: Any = wait(self.running)[0]
            job = self.running.pop(pipe)
            try:
                error = pipe.recv()
            except (EOFError, OSError):
                pipe.close()
                instead = self.after_crash(job)
                self._give(self._new_pipe(), instead)
                continue
            if error:
                raise error
            self.on_done()
            return pipe


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A new process inherits this, or a Ctrl-C while it starts would print its traceback."""
    _hold_ctrl_c(True)
    try:
        yield
    finally:
        _hold_ctrl_c(False)


def _hold_ctrl_c(is_held: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if is_held else signal.SIG_UNBLOCK, [signal.SIGINT])


def _serve(start: Start[Job], pipe: Any) -> None:
    # Ctrl-C is the parent's to handle. SIG_IGN would be inherited by the students' processes.
    signal.signal(signal.SIGINT, lambda *_: None)
    _hold_ctrl_c(False)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        with start() as work:
            while (job := pipe.recv()) is not None:
                work(job)
                pipe.send(None)
    except Exception as error:
        portable = isinstance(error, UserError | OSError)
        with suppress(OSError):
            pipe.send(error if portable else RuntimeError(summary_of(error)))


def _exit_with_parent() -> None:
    """Even after `kill -9`. The runner then ends the student's process and removes its folder."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
