"""What the machine does to a worker is tried again, and is never the student's zero."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from shutil import which

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs signals and mounts")

# It says which process it is in, then leaves the time to kill that process.
WAITS = """
import os, time
def first(x):
    if not os.path.exists("pid"):
        with open("pid", "w") as file:
            file.write(str(os.getpid()))
        time.sleep(2)
    return 2 * x
"""
WRITES = """
def first(x):
    with open("cache", "wb") as file:
        file.write(bytes(2_000_000))
    return 2 * x
"""


def command(tmp_path, assignment, code):
    (tmp_path / "answers.py").write_text(code)
    options = ["--assignment", assignment, "--json", tmp_path / "result.json", "--lang", "en"]
    return [sys.executable, "-m", "grader", "check", "answers.py", *options]


def outcome(tmp_path):
    (exercise,) = json.loads((tmp_path / "result.json").read_bytes())["exercises"]
    return exercise["status"], exercise["message"]


@pytest.mark.parametrize(
    ("backend", "number", "kills", "status"),
    [
        ("default", "SIGKILL", 1, "passed"),
        ("spawn", "SIGTERM", 1, "passed"),
        ("default", "SIGKILL", 3, "internal"),
    ],
)
def test_a_worker_killed_from_outside(
    doubling, temporary, tmp_path, backend, number, kills, status
):
    environment = {**os.environ, "TMPDIR": str(temporary), "GRADER_BACKEND": backend}
    arguments, killed = command(tmp_path, doubling(["first"]), WAITS), set()
    with subprocess.Popen(arguments, cwd=tmp_path, env=environment) as check:
        while len(killed) < kills and check.poll() is None:
            time.sleep(0.05)
            with suppress(OSError, ValueError, StopIteration, psutil.Error):
                pid = int(next(temporary.glob("*/scratch/pid")).read_text())
                if pid in {p.pid for p in psutil.Process(check.pid).children(recursive=True)}:
                    os.kill(pid, getattr(signal, number))
                    killed.add(pid)
    assert (len(killed), outcome(tmp_path)[0]) == (kills, status)


def test_an_answer_that_kills_its_own_process_is_at_fault(check_twice, doubling):
    code = "import os\ndef first(x): os.kill(os.getpid(), 9)\ndef second(x): return 2 * x"
    checked = check_twice(code, "--assignment", doubling(["first", "second"]))
    assert checked.statuses == {"first": "error", "second": "passed"}
    assert "killed its own process" in checked["first"]["message"]


def test_a_full_temporary_folder(doubling, temporary, tmp_path):
    # The mount is seen by this command alone, and goes with it.
    script = 'mount -t tmpfs -o size=1m tmpfs "$TMPDIR" && exec "$@"'
    small = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    environment = {**os.environ, "TMPDIR": str(temporary)}
    if not which("unshare") or subprocess.run([*small, "true"], env=environment).returncode:
        pytest.skip("needs to mount a small file system")
    arguments = command(tmp_path, doubling(["first"]), WRITES)
    assert subprocess.run([*small, *arguments], cwd=tmp_path, env=environment).returncode == 3
    status, message = outcome(tmp_path)
    assert status == "internal" and f"{temporary} is full" in message
