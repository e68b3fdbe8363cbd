"""Share jobs among processes that each keep one warm worker, and that never outlive this one."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from itertools import chain
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeAlias, TypeVar

from grader.errors import UserError

Job = TypeVar("Job")
Start: TypeAlias = Callable[[], AbstractContextManager[Callable[[Job], None]]]

# A worker and its libraries take about 300 MB, and a student's code may take much more.
_MOST_BY_DEFAULT = 8
_SECONDS_TO_STOP = 10

_DIED = "a grading process stopped, perhaps for lack of memory: run again, with fewer --jobs"


def default_size() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, _MOST_BY_DEFAULT)


def run(start: Start[Job], jobs: Iterator[Job], size: int, on_done: Callable[[], None]) -> None:
    """Only a job or two per process is in memory at once, and no process starts without a job."""
    if size > 1:
        _run_in_processes(start, jobs, size, on_done)
    elif (first := next(jobs, None)) is not None:
        with start() as work:
            for job in chain([first], jobs):
                work(job)
                on_done()


def _run_in_processes(
    start: Start[Job], jobs: Iterator[Job], size: int, on_done: Callable[[], None]
) -> None:
    processes: list[BaseProcess] = []
    busy: list[Any] = []
    try:
        for job in jobs:
            if len(processes) < size:
                pipe = _start_process(start, processes)
            else:
                pipe = _await_one(busy)
                on_done()
            with suppress(OSError):  # A dead process is noticed when its reply is awaited.
                pipe.send(job)
            busy.append(pipe)
        while busy:
            with _await_one(busy) as pipe, suppress(OSError):
                pipe.send(None)
            on_done()
    except BaseException:
        for process in processes:
            process.terminate()
        raise
    finally:
        for process in processes:
            process.join(_SECONDS_TO_STOP)
            process.kill()


def _start_process(start: Start[Job], processes: list[BaseProcess]) -> Any:
    # A fork saves importing everything again. It is unsafe on macOS.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    ours, theirs = context.Pipe()
    with theirs:
        process = context.Process(target=_serve, args=(start, theirs))
        process.start()
        processes.append(process)
    return ours


def _await_one(busy: list[Any]) -> Any:
    pipe: Any = wait(busy)[0]
    busy.remove(pipe)
    try:
        error = pipe.recv()
    except (EOFError, OSError):
        raise RuntimeError(_DIED) from None
    if error:
        raise error
    return pipe


def _serve(start: Start[Job], pipe: Any) -> None:
    # Ctrl-C is the parent's to handle. SIG_IGN would be inherited by the students' processes.
    signal.signal(signal.SIGINT, lambda *_: None)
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
            pipe.send(error if portable else RuntimeError(f"{type(error).__name__}: {error}"))


def _exit_with_parent() -> None:
    """Even after `kill -9`. The runner then ends the student's process and removes its folder."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
