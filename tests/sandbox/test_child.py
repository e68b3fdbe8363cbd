"""Every excess here is bounded, so that it is harmless if its limit fails."""

import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from grader.sandbox import Died, Overran, deaths, limits

MB = limits.MB
SWALLOWING = "for _ in range(200):\n try: {}\n except BaseException: pass"


def test_the_soft_limit_stops_a_statement_and_spares_the_child(launch, run, sandbox):
    with launch(sandbox=sandbox).start({}) as child:
        assert run(child, "for _ in range(10**9): pass", 0.1) == "OutOfTime"
        assert 0.09 < child.cpu_seconds() < 1
        caught = "try:\n for _ in range(10**9): pass\nexcept BaseException: result = 1"
        assert run(child, caught, 0.1) == "OutOfTime"
        assert run(child, "threading.Event().wait(60)", 0.1) == "OutOfTime"
        assert run(child, "time.sleep(0.3); result = 2", 0.1) == 2


@pytest.mark.parametrize(
    "code", ["sum(range(3 * 10**9))", SWALLOWING.format("time.sleep(1)")], ids=["in C", "asleep"]
)
def test_code_that_ignores_the_soft_limit_is_killed(launch, run, sandbox, code):
    with launch(sandbox=sandbox).start({}) as child:
        pid = run(child, "result = os.getpid()")
        with pytest.raises(Overran):
            run(child, code, 0.1)
        assert not psutil.pid_exists(pid)
        assert (child.cpu_seconds() > 1) == code.startswith("sum")


@pytest.mark.skipif(sys.platform != "linux", reason="pins processes to a core")
def test_waiting_for_a_busy_core_is_not_held_against_a_child(launch, run, sandbox):
    work = """
def work(end=time.process_time() + 0.06):
    while time.process_time() < end: pass
thread = threading.Thread(target=work); thread.start(); thread.join(); result = 'done'
"""
    core = {min(os.sched_getaffinity(0))}
    with launch(sandbox=sandbox).start({}) as child:
        pid = run(child, "result = os.getpid()")
        os.sched_setaffinity(pid, core)
        os.setpriority(os.PRIO_PROCESS, pid, 19)
        with subprocess.Popen([sys.executable, "-S", "-c", "sum(range(10**9))"]) as hog:
            try:
                os.sched_setaffinity(hog.pid, core)
                assert run(child, work, 0.1) == "done"
            finally:
                hog.kill()


ENDINGS = {
    "os._exit(0)": "exited Python (status 0)",
    "ctypes.string_at(0)": "segmentation fault",
    "os.abort()": "signal 6",
    "os.closerange(0, 256)": "cut its link",
    "os.write(channel._outgoing, b'x'); time.sleep(20)": "wrote to a descriptor",
    "os.write(channel._outgoing, b'\\xf9grader\\x01' + b'\\xff' * 8)": "more than 128 MB of data",
    "kept = b'x' * 300 * 2**20": "more than 200 MB of memory",
    "threading.stack_size(2**17)\n"
    "for _ in range(250): threading.Thread(target=time.sleep, args=[20]).start()": "200 threads",
    "for i in range(3): open(str(i), 'wb').truncate(60 * 2**20)": "128 MB or 2000 files",
    "for i in range(2100): open(str(i), 'wb').close()": "128 MB or 2000 files",
}


def test_each_ending_is_named_and_the_next_child_starts_clean(launch, run, sandbox, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY", 200 * MB)
    launcher = launch(sandbox=sandbox)
    for code, reason in ENDINGS.items():
        with launcher.start({}) as child:
            assert run(child, "result = os.listdir()") == []
            with pytest.raises(Died) as death:
                run(child, code)
            assert reason in str(death.value), code
            with pytest.raises(Died):
                child.send(b"")


def test_the_kernel_refuses_one_huge_block_or_file(launch, run, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY", 200 * MB)
    with launch().start({}) as child:
        assert run(child, "bytes(2**30)") == "MemoryError"
        assert run(child, "open('big', 'wb').truncate(65 * 2**20)") == "OSError"


@pytest.mark.skipif(sys.platform != "linux", reason="control groups")
@pytest.mark.parametrize(("limit", "cap"), [(768 * MB, 384 * MB), ("max", 500 * MB)])
def test_a_small_container_lowers_the_memory_cap(monkeypatch, tmp_path, limit, cap):
    (tmp_path / "memory.max").write_text(f"{limit}\n")
    monkeypatch.setattr(limits, "_CONTAINER_MEMORY_FILES", [tmp_path / "memory.max"])
    monkeypatch.setattr(limits, "MEMORY", 500 * MB)
    assert limits.memory_cap() == cap


HIDING = """
import probe
kept = []
for i in range(3):
    file = open('file', 'w+b'); file.truncate(60 * 2**20); os.remove('file')
    {}
time.sleep(20)
"""


@pytest.mark.parametrize(
    "keep", ["kept.append(file)", "probe.call('mmap', None, 4096, 1, 1, file.fileno(), None)"]
)
def test_deleted_files_count_while_they_are_held(launch, run, keep):
    with launch().start({}) as child, pytest.raises(Died) as death:
        run(child, HIDING.format(keep))
    assert death.value.reason == deaths.DISK


def test_a_deep_and_locked_tree_is_removed(launch, run):
    nest = """
result = os.getcwd()
os.mkdir('locked', 0o300); open('locked/file', 'w').close()
for _ in range(1200): os.mkdir('folder'); os.chdir('folder')
time.sleep(20)
"""
    with launch().start({}) as child:
        folder = Path(run(child, "result = os.getcwd()"))
        with pytest.raises(Died):
            run(child, nest)
    assert list(folder.iterdir()) == []


def test_sending_to_a_child_that_does_not_read_ends(launch, run, monkeypatch):
    monkeypatch.setattr("grader.sandbox.child._SEND_SECONDS", 0.1)
    with launch().start({}) as child:
        run(child, "channel.receive = lambda: time.sleep(60)")
        with pytest.raises(Died) as death:
            child.send(bytes(MB))
    assert death.value.reason == deaths.DEAF


def test_large_frames_cross_whole(launch, run, sandbox):
    text = "0123456789" * 300_000
    with launch(sandbox=sandbox).start({}) as child:
        assert run(child, f"result = {text!r}[::-1]") == text[::-1]
