"""The entry point of a fresh interpreter, whose channel arrives as its standard streams."""

import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grader.sandbox import inside, limits
from grader.sandbox.channel import Channel
from grader.sandbox.deaths import FROM_OUTSIDE


def main(scratch: str, memory: str, *modules: str) -> None:
    channel = Channel(os.dup(0), os.dup(1))
    os.dup2(2, 1)  # A library that prints as it is imported must not write to the channel.
    if sys.platform != "win32":
        # A forked process that kept the pipes would hide this one's death from the supervisor.
        os.register_at_fork(after_in_child=channel.close)
        _tell_suicides_apart()
    os.environ["GRADER_BACKEND"] = "spawn"
    inside.forget_checkout()
    inside.preload(modules)
    inside.run_worker(channel, Path(scratch), partial(limits.limit_this_process, int(memory)))


def _tell_suicides_apart() -> None:
    """What the sandbox's filter does, for the usual ways in which Python code signals itself."""
    own, kill = os.getpid(), os.kill

    def watched(send: Callable[..., None], is_own: Callable[..., bool]) -> Callable[..., None]:
        def checked(*arguments: int) -> None:
            *target, number = arguments
            if number in FROM_OUTSIDE and os.getpid() == own and is_own(*target):
                kill(own, signal.SIGSYS)
            send(*arguments)

        return checked

    os.kill = watched(os.kill, lambda pid: pid in (0, own, -own))
    os.killpg = watched(os.killpg, lambda group: group in (0, own))
    signal.raise_signal = watched(signal.raise_signal, lambda: True)
    signal.pthread_kill = watched(signal.pthread_kill, lambda _: True)
