"""The entry point of a fresh interpreter, whose channel arrives as its standard streams."""

import os
import sys
from functools import partial
from pathlib import Path

from grader.sandbox import inside, limits
from grader.sandbox.channel import Channel


def main(scratch: str, memory: str, *modules: str) -> None:
    channel = Channel(os.dup(0), os.dup(1))
    os.dup2(2, 1)  # A library that prints as it is imported must not write to the channel.
    if sys.platform != "win32":
        # A forked process that kept the pipes would hide this one's death from the supervisor.
        os.register_at_fork(after_in_child=channel.close)
    os.environ["GRADER_BACKEND"] = "spawn"
    inside.forget_checkout()
    inside.preload(modules)
    inside.run_worker(channel, Path(scratch), partial(limits.limit_this_process, int(memory)))
