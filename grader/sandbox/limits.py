"""What a submission's process may use. docs/security.md states the same figures."""

import mmap
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import resource

MB = 2**20
MEMORY = 2048 * MB
THREADS = 200
OPEN_FILES = 256
FILE_SIZE = 64 * MB
SCRATCH_BYTES = 128 * MB
SCRATCH_FILES = 2000
FRAME_SIZE = 128 * MB

# Libraries and thread stacks reserve addresses that they never touch.
_UNTOUCHED_ADDRESSES = 512 * MB
_FOR_EDITED_CODE = 256 * MB
_CONTAINER_MEMORY_FILES = (
    "/sys/fs/cgroup/memory.max",
    "/sys/fs/cgroup/memory/memory.limit_in_bytes",
)


def sleep_allowance(seconds: float) -> float:
    """How long code with `seconds` of CPU time may stay asleep or blocked."""
    return max(seconds, 1.0)


def memory_cap() -> int:
    """`MEMORY`, or half of what a small machine or container has."""
    sizes = [2 * MEMORY]
    if sys.platform == "linux":
        sizes.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
        for name in _CONTAINER_MEMORY_FILES:
            with suppress(OSError, ValueError):
                sizes.append(int(Path(name).read_bytes()))
    return min(sizes) // 2


def limit_this_process(memory: int) -> None:
    """Set the limits that the kernel enforces by itself. The supervisor watches the others."""
    if sys.platform == "win32":
        return
    wanted = {
        resource.RLIMIT_FSIZE: FILE_SIZE,
        resource.RLIMIT_NOFILE: OPEN_FILES,
        # Linux ignores a limit of 0 when cores go to a crash reporter, but honours 1.
        resource.RLIMIT_CORE: 1,
    }
    if sys.platform == "linux":
        wanted[resource.RLIMIT_AS] = _mapped_bytes() + memory + _UNTOUCHED_ADDRESSES
        with suppress(OSError):
            # If the machine runs out of memory all the same, this process goes first.
            Path("/proc/self/oom_score_adj").write_bytes(b"1000")
    for kind, value in wanted.items():
        ceiling = resource.getrlimit(kind)[1]
        limit = value if ceiling == resource.RLIM_INFINITY else min(value, ceiling)
        resource.setrlimit(kind, (limit, limit))


@contextmanager
def little_memory() -> Iterator[None]:
    """For edited code, where filling gigabytes by accident would take seconds each time."""
    if sys.platform != "linux":
        yield
        return
    usual = resource.getrlimit(resource.RLIMIT_AS)
    with suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_AS, (_mapped_bytes() + _FOR_EDITED_CODE, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, usual)


def _mapped_bytes() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[0]) * mmap.PAGESIZE
