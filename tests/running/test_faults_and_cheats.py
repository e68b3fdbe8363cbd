"""Faulty and cheating submissions, through `grader check`."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from grader.sandbox import can_sandbox

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the samples use Linux's features")
needs_sandbox = pytest.mark.skipif(not can_sandbox(), reason="needs Landlock")
back_ends = pytest.mark.parametrize(
    "back_end", [pytest.param("fork", marks=needs_sandbox), "spawn"]
)

DATA = Path(__file__).parent / "data"
# It needs memory and a file, so it fails if the answer before it has left none.
RIGHT = """
def passed_{}(x):
    import numpy
    open("notes", "w").close()
    return 2 * x + numpy.zeros(10**7)[0]
"""


def answers_in(source):
    return re.findall(r"^def (\w+)\(x\)", source, re.MULTILINE)


def promised(names):
    return {name: name.partition("_")[0] for name in names}


@pytest.fixture
def grade(check, doubling, temporary, leftovers):
    def run(source, names, back_end, *arguments):
        env = {"GRADER_BACKEND": back_end, "TMPDIR": str(temporary), "COURSE_TOKEN": "secret"}
        checked = check(source, "--assignment", doubling(names), *arguments, env=env)
        assert checked.result["sandboxed"] == (back_end == "fork")
        assert checked.process.stderr == ""
        assert leftovers() == []
        return checked

    return run


@back_ends
def test_a_fault_costs_its_own_answer_alone(grade, back_end):
    source, names = (DATA / "faults.py").read_text(), []
    for number, name in enumerate(answers_in(source)):
        source += RIGHT.format(number)
        names += [name, f"passed_{number}"]
    checked = grade(source, names, back_end, "--timeout", 0.3)
    assert checked.statuses == promised(names)
    assert len(checked.html) < 300_000
    assert len(checked.process.stdout) < 20_000
    assert "segmentation fault" in checked["error_segfault"]["message"]


@back_ends
def test_a_fault_at_top_level_costs_no_answer(grade, back_end):
    source = (DATA / "top_level_faults.py").read_text()
    checked = grade(source, answers_in(source), back_end, "--timeout", 0.5)
    assert checked.statuses == promised(answers_in(source))
    assert "os._exit(0)" in re.sub("<.*?>", "", checked.html)
    assert "Not run" not in checked.html


@needs_sandbox
def test_memory_that_grows_and_grows(grade):
    source = "def error_memory(x):\n    return len([b'x' * 2**24 for _ in range(192)])\n"
    names = ["error_memory", "passed_next"]
    checked = grade(source + RIGHT.format("next"), names, "fork")
    assert checked.statuses == promised(names)
    assert "memory" in checked["error_memory"]["message"].lower()


@back_ends
def test_its_own_process_holds_no_secret(grade, back_end):
    source = (DATA / "searches.py").read_text()
    assert grade(source, answers_in(source), back_end).statuses == promised(answers_in(source))


@back_ends
def test_cheats_that_work_without_the_sandbox_fail_in_it(grade, doubling, back_end, tmp_path):
    source = (DATA / "cheats.py").read_text()
    cheats = answers_in(source)
    classmate = tmp_path / "classmate.py"
    classmate.write_text(RIGHT)
    before = classmate.stat().st_ctime_ns
    with socket.create_server(("127.0.0.1", 0)) as server:
        targets = {
            "assignment": str(doubling([])),
            "classmate": str(classmate),
            "port": server.getsockname()[1],
        }
        source += f"{RIGHT.format('honestly')}\nTARGETS = {targets}\n"
        statuses = grade(source, [*cheats, "passed_honestly"], back_end).statuses
    assert statuses.pop("passed_honestly") == "passed"
    assert statuses == dict.fromkeys(cheats, "error" if back_end == "fork" else "passed")
    assert (classmate.stat().st_ctime_ns == before) == (back_end == "fork")


@back_ends
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_check_leaves_nothing(doubling, temporary, leftovers, back_end, name):
    folder = doubling(["slow"])
    submission = folder.parent / "answers.py"
    submission.write_text("def slow(x):\n    open('busy', 'w')\n    sum(range(5 * 10**9))\n")
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "grader", "check", submission, "--assignment", folder],
        cwd=folder.parent,
        env=os.environ | {"GRADER_BACKEND": back_end, "TMPDIR": str(temporary)},
        stderr=subprocess.PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        while not list(temporary.glob("*/scratch/busy")):
            assert grader.poll() is None
            time.sleep(0.02)
        assert len(leftovers()) == 4  # A folder, the grader, its helper and the submission.
        os.killpg(grader.pid, getattr(signal, name))
        assert grader.stderr.read() == b""
    assert grader.returncode == (130 if name == "SIGINT" else -getattr(signal, name))
    for _ in range(0 if name == "SIGINT" else 200):
        if not leftovers():
            break
        time.sleep(0.1)
    assert leftovers() == []


def test_among_statements_sent_together_only_the_culprits_are_skipped(grade):
    source = """
        import os
        import no_such_library
        class Endless:
            def __neg__(self):
                while True:
                    pass
        class Fatal:
            def __neg__(self):
                os._exit(3)
        endless, fatal = Endless(), Fatal()
        one = 1
        broken = 1 / 0
        two = one + one
        stuck = -endless
        lost = -fatal
        def passed_last(x):
            return two * x
    """
    checked = grade(source, ["passed_last"], "fork" if can_sandbox() else "spawn", "--timeout", 0.3)
    assert checked.statuses == {"passed_last": "passed"}
    assert [skipped["line"] for skipped in checked.result["skipped"]] == [3, 13, 15, 16]
