"""The process in which a submission runs: starting it, containing it, talking to it, ending it."""

from grader.sandbox.channel import Channel
from grader.sandbox.child import Child
from grader.sandbox.deaths import Died, MachineFault, Overran
from grader.sandbox.launcher import Launcher, can_sandbox
from grader.sandbox.limits import little_memory
from grader.sandbox.timer import OutOfTime, soft_limit

__all__ = [
    "Channel",
    "Child",
    "Died",
    "Launcher",
    "MachineFault",
    "OutOfTime",
    "Overran",
    "can_sandbox",
    "little_memory",
    "soft_limit",
]
