import os
import signal
import subprocess
import sys
from itertools import takewhile
from threading import Timer

import pytest

from tests.kit.environments import TANGLED


@pytest.mark.parametrize("watched", ["answers.py", "."])
def test_each_save_is_graded_until_ctrl_c(tmp_path, watched):
    file = tmp_path / "answers.py"
    file.write_text("half = 0.1")
    command = ["check", watched, "--watch", "--only", "half", "--assignment", TANGLED]
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "grader", *command],
        cwd=tmp_path,
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        # A shell's background job inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        watchdog = Timer(120, process.kill)
        watchdog.start()

        def next_report():
            return "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))

        reports = [next_report()]
        for content in (b"%PDF-1.7\0", b"half = 1 / 2"):
            (tmp_path / "draft").write_bytes(content)
            (tmp_path / "draft").replace(file)
            reports.append(next_report())
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    watchdog.cancel()

    assert "Failed" in reports[0]
    assert "PDF" in reports[1]
    assert "Passed" in reports[2]
    assert (process.returncode, "Traceback" in rest) == (130, False)


def test_a_missing_file_is_not_waited_for(grader):
    assert grader("check", "gone.py", "--watch", "--assignment", TANGLED).returncode == 2
