"""The process in which a submission runs: starting it, containing it, talking to it, ending it."""

from grader.runner.process.channel import Channel
from grader.runner.process.child import Child
from grader.runner.process.deaths import Died, Overran
from grader.runner.process.launcher import Launcher, can_sandbox
from grader.runner.process.timer import OutOfTime, soft_limit

__all__ = [
    "Channel",
    "Child",
    "Died",
    "Launcher",
    "OutOfTime",
    "Overran",
    "can_sandbox",
    "soft_limit",
]
