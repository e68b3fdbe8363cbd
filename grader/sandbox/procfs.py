"""What Linux says of a sandboxed child, which is always a single process."""

import os
from contextlib import suppress
from pathlib import Path

from grader.sandbox.child import Usage
from grader.sandbox.limits import FILE_SIZE

# Positions in /proc/PID/stat, counted from the field that follows the process's name.
_STATE, _THREADS, _RESIDENT_PAGES = 0, 17, 21
_ENDED, _AWAKE = (b"Z", b"X"), (b"R", b"D")


def cpu_clock(pid: int) -> int:
    """As clock_getcpuclockid(3), which Python does not offer."""
    return (~pid << 3) | 2


def usage(pid: int) -> Usage | None:
    process = f"/proc/{pid}"
    try:
        status = _status(process)
        if status[_STATE] in _ENDED:
            return None
        threads = int(status[_THREADS])
        return Usage(
            memory=int(status[_RESIDENT_PAGES]) * os.sysconf("SC_PAGE_SIZE"),
            threads=threads,
            awake=status[_STATE] in _AWAKE or (threads > 1 and _has_awake_thread(process)),
        )
    except (FileNotFoundError, ProcessLookupError):
        return None


def has_ended(pid: int) -> bool:
    """With all its threads: the main one may end alone."""
    try:
        status = _status(f"/proc/{pid}")
    except (FileNotFoundError, ProcessLookupError):
        return True
    return status[_STATE] in _ENDED and int(status[_THREADS]) <= 1


def _status(task: Path | str) -> list[bytes]:
    # It is read after every reply, where a file object would double the cost.
    descriptor = os.open(f"{task}/stat", os.O_RDONLY)
    try:
        return os.read(descriptor, 4096).rpartition(b")")[2].split()
    finally:
        os.close(descriptor)


def _has_awake_thread(process: str) -> bool:
    for task in Path(process, "task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):
            if _status(task)[_STATE] in _AWAKE:
                return True
    return False


def deleted_bytes(pid: int, scratch: Path) -> int:
    """A deleted file keeps its room for as long as it is open or mapped."""
    process, sizes = Path(f"/proc/{pid}"), {}
    # An exiting process's entries pass to root, and are then closed to an ordinary user.
    with suppress(PermissionError, FileNotFoundError, ProcessLookupError):
        maps, folder = (process / "maps").read_bytes(), os.fsencode(scratch)
        if folder in maps:
            deleted = (line for line in maps.splitlines() if line.endswith(b" (deleted)"))
            # Only root may learn the size of such a file, so assume the largest.
            sizes = {int(line.split()[4]): FILE_SIZE for line in deleted if folder in line}
        for descriptor in (process / "fd").iterdir():
            with suppress(FileNotFoundError):
                file = descriptor.stat()
                if file.st_nlink == 0:
                    sizes[file.st_ino] = file.st_size
    return sum(sizes.values())
