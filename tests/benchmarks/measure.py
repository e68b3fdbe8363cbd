"""Time a command on chosen cores, and watch the memory of its whole tree. Linux only."""

import os
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil


@dataclass(frozen=True)
class Done:
    seconds: float
    peak_bytes: int
    output: str


def run(command, cwd=None, cores=1, codes=(0,), memory=False):
    """Everyone gets compiled bytecode, one numerical thread, and its own tools first."""
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    env |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    env["PATH"] = f"{Path(command[0]).parent}{os.pathsep}{env['PATH']}"
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    peak = 0
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = psutil.Popen(
            [str(part) for part in command],
            cwd=cwd,
            env=env,
            stdout=log,
            stderr=subprocess.STDOUT,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        while memory and process.poll() is None:
            with suppress(psutil.Error):
                tree = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in tree))
            time.sleep(0.05)
        code = process.wait()
        seconds = time.perf_counter() - start
        log.seek(0)
        output = log.read()
    assert code in codes, output
    return Done(seconds, peak, output)
