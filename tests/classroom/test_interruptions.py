"""A batch that is stopped, or loses a process, ends as one that was not."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs the sandbox and signals")

OPTIONS = ("--only", "f_measure", "--seed", "3", "--timeout", "500", "--no-repairs")
ANSWER = "def f_measure(tp, fn, fp, beta):\n    return tp / (tp + fn + {})\n"
ENDLESS = "while True: pass\n"


def write_class(source):
    source.mkdir(parents=True, exist_ok=True)
    for number, name in enumerate(("ada", "bob", "cy", "zoe")):
        (source / f"{name}.py").write_text(ANSWER.format(number))


def published(out):
    files = (path for path in out.rglob("*") if path.is_file() and "private" not in path.parts)
    return {path.relative_to(out): path.read_bytes() for path in files if path.suffix != ".part"}


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def descendants(process):
    return [p for p in psutil.Process(process.pid).children(recursive=True) if not is_gone(p)]


@pytest.fixture(scope="module")
def uninterrupted(grader, tmp_path_factory):
    write_class((folder := tmp_path_factory.mktemp("whole")) / "in")
    grader("batch", "in", "--out", "out", *OPTIONS, "--jobs", 1, cwd=folder)
    return published(folder / "out")


@pytest.fixture
def stuck(tmp_path):
    """A batch that has graded all but its last student, who loops for ever."""
    write_class(tmp_path / "in")
    (tmp_path / "in" / "zoe.py").write_text(ENDLESS)
    (tmp_path / "tmp").mkdir()
    with subprocess.Popen(
        [sys.executable, "-m", "grader", "batch", "in", "--out", "out", *OPTIONS, "--jobs", "2"],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp"), "LC_ALL": "C.UTF-8"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        process_group=0,
    ) as batch:
        try:
            eventually(lambda: len(list(tmp_path.glob("out/private/records/*.msgpack"))) == 3)
            # A worker, its fork server and the student's process.
            eventually(lambda: len(descendants(batch)) == 3)
            yield batch
        finally:
            batch.kill()


@pytest.mark.parametrize("stop", ["Ctrl-C", "kill -9"])
def test_a_stopped_run_leaves_nothing_and_resumes(stop, stuck, uninterrupted, grader, tmp_path):
    def again():
        return grader("batch", "in", "--out", "out", *OPTIONS, "--jobs", 2, cwd=tmp_path)

    family = descendants(stuck)
    if stop == "Ctrl-C":
        os.killpg(stuck.pid, signal.SIGINT)
        (line,) = stuck.communicate()[0].splitlines()
        assert stuck.returncode == 130 and "Nothing is lost" in line
    else:
        second = again()
        assert second.returncode == 2 and "already writing" in second.stderr
        stuck.kill()
    eventually(lambda: all(map(is_gone, family)) and not any((tmp_path / "tmp").iterdir()))

    write_class(tmp_path / "in")
    assert "graded: 1. Unchanged: 3" in again().stdout
    assert published(tmp_path / "out") == uninterrupted


def kill_grading_process(batch):
    (process,) = eventually(lambda: [p for p in descendants(batch) if p.ppid() == batch.pid])
    process.kill()
    eventually(lambda: is_gone(process))


def test_a_lost_process_is_tried_again_then_flags_its_student_alone(stuck, tmp_path):
    kill_grading_process(stuck)
    eventually(lambda: len(descendants(stuck)) == 3)
    kill_grading_process(stuck)
    assert "Faults of the grader: 1 (zoe)" in stuck.communicate()[0]
    assert stuck.returncode == 3
    assert "zoe,zoe,,internal,," in (tmp_path / "out" / "grades.csv").read_text()
