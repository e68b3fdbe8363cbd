"""Everything that contains a forked child, prepared once in the server."""

import os
from collections.abc import Sequence
from pathlib import Path

from grader.sandbox import landlock, libc, limits, seccomp
from grader.sandbox.readable import read_rules

# scikit-learn finds its thread pools in `maps`; joblib and psutil read the others.
_READABLE_IN_PROC = (
    *("/proc/self/maps", "/proc/self/stat", "/proc/self/statm"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat"),
)


class Sandbox:
    """A child is bound by two rulesets, and may open only what both allow.

    The long one is shared, so it cannot name a child's own folder in /proc and allows them all.
    A short one, made by each child, narrows /proc down.
    """

    def __init__(self, scratch: Path, hidden: Sequence[Path], memory: int, abi: int) -> None:
        # Other graders' scratch folders are beside ours, in the temporary folder.
        rules = list(read_rules(hidden, temporary=scratch.parent.parent))
        rules += [(scratch, landlock.WRITE), (Path(os.devnull), landlock.WRITE)]
        self._shared = landlock.make_ruleset([*rules, ("/proc", landlock.READ_FILE)], abi)
        tops = {"/" + "".join(path.parts[1:2]) for path, _ in rules} - {"/", "/proc"}
        self._own_rules = [(top, landlock.WRITE) for top in tops]
        self._own_rules += [(name, landlock.READ_FILE) for name in _READABLE_IN_PROC]
        self._filter = seccomp.make_filter(os.uname().machine)
        self._memory = memory
        self._abi = abi
        self._server = os.getpid()

    def enter(self) -> None:
        """Called in the child, while it has one thread and before it has seen the submission."""
        limits.limit_this_process(self._memory)
        libc.drop_privileges()
        libc.die_with_parent()
        if os.getppid() != self._server:
            raise RuntimeError("the fork server is gone")
        landlock.enforce(landlock.make_ruleset(self._own_rules, self._abi))
        landlock.enforce(self._shared)
        seccomp.enforce(self._filter)
