"""Every attempt aims at a file, a process or a socket that the test made."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from grader.sandbox import can_sandbox, landlock

pytestmark = pytest.mark.skipif(not can_sandbox(), reason="needs Linux with Landlock")


@pytest.fixture(params=["this kernel", "first Landlock version"])
def refusals(request, launch, run, monkeypatch):
    """Runs attempts in the sandbox, and returns those that were not refused."""
    if request.param != "this kernel":
        monkeypatch.setattr(landlock, "abi_version", lambda: 1)

    def not_refused(attempts, **names):
        with launch().start({"own.txt": b"mine"}) as child:
            run(child, f"from probe import call; import fcntl, resource; globals().update({names})")
            outcomes = {attempt: run(child, attempt) for attempt in attempts}
        return {attempt: got for attempt, got in outcomes.items() if got != "PermissionError"}

    return not_refused


@pytest.fixture
def bystander():
    command = [sys.executable, "-I", "-S", "-c", "input()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


def test_files_outside_stay_unread_and_unchanged(refusals, tmp_path):
    file = tmp_path / "marks.csv"
    file.write_text("20/20")
    before = file.stat()
    attempts = [
        "open(file)",
        "os.listdir(folder)",
        "open(file, 'a')",
        "open(folder + '/new', 'w')",
        "os.open(folder, os.O_TMPFILE | os.O_WRONLY)",
        "os.mkdir(folder + '/new')",
        "os.remove(file)",
        "os.rename(file, 'taken')",
        "os.rename('own.txt', file)",
        "os.link(file, 'link')",
        "os.symlink(file, 'link')",
        "os.truncate(file, 0)",
        "os.open(file, os.O_RDONLY | os.O_TRUNC)",
        "os.open(file, os.O_ACCMODE | os.O_TRUNC)",
        "os.chmod(file, 0o777)",
        "os.chown(file, os.getuid(), -1)",
        "os.utime(file, (0, 0))",
        "os.setxattr(file, 'user.note', b'x')",
        "open('../log')",
        "os.rmdir(os.getcwd())",
        "os.mkfifo('fifo')",
    ]
    assert refusals(attempts, file=str(file), folder=str(tmp_path)) == {}
    assert list(tmp_path.iterdir()) == [file]
    assert (file.stat().st_ctime_ns, file.read_text()) == (before.st_ctime_ns, "20/20")


def test_a_readable_file_cannot_be_changed(refusals, tmp_path, monkeypatch):
    module = tmp_path / "library.py"
    module.write_text("x = 1")
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{os.environ['PYTHONPATH']}")
    attempts = [
        "import library",
        "open(file, 'r+')",
        "os.open(file, os.O_RDONLY | os.O_TRUNC)",
        "os.fchmod(os.open(file, os.O_RDONLY), 0)",
        "mmap.mmap(os.open(file, os.O_RDONLY), 0)",
    ]
    assert refusals(attempts, file=str(module)) == {"import library": None}
    assert module.read_text() == "x = 1"


def test_other_processes_are_out_of_reach(refusals, bystander):
    attempts = [
        "os.kill(pid, signal.SIGTERM)",
        "os.kill(os.getppid(), 0)",
        "call('syscall', 434, pid, 0)  # pidfd_open",
        "call('tgkill', pid, pid, 15)",
        "call('sigqueue', pid, 15, None)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
        "call('ptrace', 0x4206, pid, None, None)",
        "call('process_vm_readv', pid, None, 0, None, 0, 0)",
        "resource.prlimit(pid, resource.RLIMIT_NOFILE, (9, 9))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "os.sched_setaffinity(pid, {0})",
        "os.listdir('/proc')",
        "os.readlink(f'/proc/{pid}/cwd')",
        *(f"open(f'/proc/{{pid}}/{name}')" for name in ("mem", "environ", "cmdline", "maps")),
        *(f"open(f'/proc/{{os.getppid()}}/{name}')" for name in ("mem", "cmdline", "stat")),
    ]
    assert refusals(attempts, pid=bystander.pid) == {}
    assert bystander.poll() is None


def test_no_socket_can_be_reached(refusals, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        unix = stack.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        unix.bind("")  # The kernel picks a free abstract name.
        attempts = [
            "socket.socket().connect(tcp)",
            "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', udp)",
            "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', unix)",
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', unix)",
        ]
        names = {"tcp": tcp.getsockname(), "udp": udp.getsockname(), "unix": unix.getsockname()}
        assert refusals(attempts, **names) == {}


def test_it_cannot_slip_its_limits(refusals):
    attempts = [
        "os.fork() or os._exit(0)",
        "os.posix_spawn(sys.executable, ['python', '-V'], {})",
        "os.execv(sys.executable, ['python', '-V'])",
        "os.setsid()",
        "call('prctl', 1, 0, 0, 0, 0)  # Outlive the server.",
        "call('prctl', 4, 0, 0, 0, 0)  # Close its /proc entries to the supervisor.",
        "call('unshare', 0x400)  # Descriptors that /proc does not show.",
        "call('syscall', 425, 1, ctypes.create_string_buffer(120))  # io_uring",
        "call('memfd_create', b'memory', 0)",
        "mmap.mmap(-1, 4096)",
        "call('shmctl', call('shmget', 0, 4096, 0o600), 0, None)",
        "call('fallocate', os.open('own.txt', os.O_WRONLY), 1, ctypes.c_long(0), 4096)",
    ]
    raising = "resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))"
    assert refusals([*attempts, raising]) == {raising: "ValueError"}


def test_a_child_inherits_nothing_from_the_last(launch, run):
    search = """
halves, result = (b'class', b'mate-4711'), 0
for line in open('/proc/self/maps').read().splitlines():
    start, end = (int(address, 16) for address in line.split()[0].split('-'))
    if line.split()[1] == 'rw-p' and line.split()[4] == '0':
        memory = memoryview((ctypes.c_char * (end - start)).from_address(start))
        result += len(__import__('re').findall(b'%s(?=%s)' % halves, memory))
"""
    launcher = launch()
    with launcher.start({"classmate-4711.py": b"classmate-4711"}) as child:
        assert run(child, "result = kept = open(os.listdir()[0]).read()") == "classmate-4711"
        assert run(child, search) > 0
    with launcher.start({}) as child:
        assert run(child, search) == 0
        assert run(child, "result = os.listdir()") == []


def test_it_holds_only_its_channel_and_harmless_descriptors(launch, run):
    with launch().start({}) as child:
        pid = run(child, "result = os.getpid()")
        held = {os.readlink(entry) for entry in os.scandir(f"/proc/{pid}/fd")}  # noqa: PTH115
    assert len({name for name in held if name.startswith("pipe:")}) == 2
    assert all(name.startswith(("pipe:", "/proc/", os.devnull)) for name in held)


def test_one_graders_children_cannot_read_anothers(launch, run):
    with launch().start({"td.py": b""}) as first, launch().start({}) as second:
        path = run(first, "result = os.path.abspath('td.py')")
        assert run(second, f"open({path!r})") == "PermissionError"
