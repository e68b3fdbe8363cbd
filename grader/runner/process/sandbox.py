"""Everything that contains a forked child, prepared once in the server."""

from collections.abc import Sequence
from pathlib import Path

from grader.runner.process import limits


class Sandbox:
    def __init__(self, scratch: Path, hidden: Sequence[Path], memory: int, abi: int) -> None:
        self._memory = memory

    def enter(self) -> None:
        limits.limit_this_process(self._memory)
