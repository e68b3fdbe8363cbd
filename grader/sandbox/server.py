"""The fork server: imports the libraries once, then forks a contained child per submission.

Every child inherits this process's memory. So files and frames never pass through it: it learns
only the names of modules to import, and hands on pipes that it does not read.
"""

import gc
import json
import os
import signal
import socket
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from grader.sandbox import inside, libc, scratch
from grader.sandbox.channel import Channel
from grader.sandbox.sandbox import Sandbox

MESSAGE_SIZE = 2**16


def main(control_descriptor: str, folder: str, memory: str, abi: str, *hidden: str) -> None:
    control = socket.socket(fileno=int(control_descriptor))
    root = Path(folder)
    child = None
    try:
        gc.disable()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        inside.forget_checkout()
        import_module("grader.running.worker")
        sandbox = Sandbox(root / "scratch", [Path(name) for name in hidden], int(memory), int(abi))
        gc.freeze()
        gc.enable()
        while request := _next_request(control):
            (verb, *modules), pipes = request
            if verb == "preload":
                inside.preload(modules)
                libc.fill_heap_holes()
            elif verb == "fork":
                child = _fork(pipes, root / "scratch", sandbox, control)
                _reply(control, child)
            elif child is not None:
                status, child = _reap(child), None
                _reply(control, status)
    finally:
        if child is not None:
            _reap(child)
    # The grader kills this process when it is done. To be here means that it was killed itself.
    scratch.remove(root)


def _next_request(control: socket.socket) -> tuple[list[str], list[int]] | None:
    with suppress(ConnectionError):
        message, pipes, _, _ = socket.recv_fds(control, MESSAGE_SIZE, 2)
        if message:
            return json.loads(message), pipes
    return None


def _reply(control: socket.socket, number: int) -> None:
    with suppress(ConnectionError):
        control.send(b"%d" % number)


def _fork(pipes: list[int], folder: Path, sandbox: Sandbox, control: socket.socket) -> int:
    channel = Channel(*pipes)
    pid = os.fork()
    if pid == 0:
        control.close()
        inside.run_worker(channel, folder, sandbox.enter)
    channel.close()
    return pid


def _reap(pid: int) -> int:
    os.kill(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
