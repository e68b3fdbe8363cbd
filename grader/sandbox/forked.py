"""The sandboxed back end, as the supervisor sees it: the fork server and its children."""

import json
import os
import signal
import socket
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.sandbox import landlock, procfs
from grader.sandbox.channel import Channel
from grader.sandbox.child import Usage
from grader.sandbox.deaths import MachineFault
from grader.sandbox.interpreter import start_python


class ForkServer:
    def __init__(self, root: Path, hidden: Sequence[Path], memory: int) -> None:
        self.scratch = root / "scratch"
        self._log = root / "log"
        self._preloaded: set[str] = set()
        self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._control.settimeout(None)
        arguments = [theirs.fileno(), root, memory, landlock.abi_version(), *hidden]
        with theirs, self._log.open("wb") as log:
            self._server = start_python(
                "server",
                [str(argument) for argument in arguments],
                self.scratch,
                cwd=root,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=log,
            )

    def preload(self, modules: Sequence[str]) -> None:
        if new := [name for name in modules if name not in self._preloaded]:
            self._preloaded.update(new)
            with suppress(OSError):  # A dead server is noticed at the next start.
                self._control.send(json.dumps(["preload", *new]).encode())

    def start(self) -> "ForkedProcess":
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        ours, theirs = Channel(our_input, our_output), Channel(their_input, their_output)
        try:
            return ForkedProcess(self.ask("fork", their_input, their_output), ours, self)
        except BaseException:
            ours.close()
            raise
        finally:
            theirs.close()

    def ask(self, verb: str, *descriptors: int) -> int:
        try:
            socket.send_fds(self._control, [json.dumps([verb]).encode()], descriptors)
            return int(self._control.recv(32))
        except (OSError, ValueError):
            raise MachineFault(f"the fork server stopped. {self.log()}") from None
        except BaseException:
            self.close()  # After Ctrl-C, its reply would be taken for that of the next request.
            raise

    def is_alive(self) -> bool:
        return self._server.poll() is None

    def log(self) -> str:
        return self._log.read_text(errors="replace")[-2000:]

    def close(self) -> None:
        self._server.kill()
        self._server.wait()
        self._control.close()


class ForkedProcess:
    """The server reaps it only when asked, so until then its pid cannot name another process."""

    def __init__(self, pid: int, channel: Channel, server: ForkServer) -> None:
        self.channel = channel
        self._pid = pid
        self._server = server
        self._cpu = 0.0

    def cpu_seconds(self) -> float:
        with suppress(OSError):
            self._cpu = time.clock_gettime(procfs.cpu_clock(self._pid))
        return self._cpu

    def usage(self) -> Usage | None:
        return procfs.usage(self._pid)

    def has_ended(self) -> bool:
        return procfs.has_ended(self._pid)

    def deleted_bytes(self) -> int:
        return procfs.deleted_bytes(self._pid, self._server.scratch)

    def kill(self) -> None:
        if self._server.is_alive():  # If not, the kernel has killed the child with it.
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGKILL)

    def reap(self) -> int:
        return self._server.ask("reap")
