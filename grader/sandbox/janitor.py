"""Outlives the grader, even after `kill -9`, to end its fresh interpreter and remove its folder."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

from grader.sandbox import scratch


def main(folder: str) -> None:
    pid = 0
    for line in sys.stdin:  # Ends when the grader does.
        pid = int(line)
    if pid:
        kill_group(pid, 1)
        time.sleep(0.2)  # It may be writing still, and Windows frees a folder late.
    scratch.remove(Path(folder))


def kill_group(pid: int, windows_status: int) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, windows_status)
        else:
            os.killpg(pid, signal.SIGKILL)
