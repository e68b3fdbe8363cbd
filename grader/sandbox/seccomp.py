"""A seccomp filter for all that Landlock leaves open: sockets, signals, processes, metadata.

A refused call fails with an error, which Python turns into an exception that a student can read.
"""

import errno
import os
import struct
import sys
from itertools import groupby

from grader.sandbox import libc
from grader.sandbox.deaths import FROM_OUTSIDE
from grader.sandbox.syscalls import ALLOWED, ARCHITECTURES, AUDIT_ARCH, CONDITIONAL

# Classic BPF, run on struct seccomp_data. A block is a run of instructions that always returns.
_LOAD, _AND, _EQUAL, _GREATER, _RETURN = 0x20, 0x54, 0x15, 0x25, 0x06
_NUMBER_OFFSET, _ARCH_OFFSET, _ARGUMENTS_OFFSET = 0, 4, 16
_INSTRUCTION = struct.Struct("=HBBI")

# From clone3 on, calls are said not to exist, so that the C library falls back on older ones.
_FIRST_RECENT_CALL = 435

# The filter is built once in the server, and each child puts its own pid in place of this.
_OWN_PID = 0x7ADE_B0DE

# CLONE_VM, _FS, _FILES, _SIGHAND and _THREAD; and the flags that the C library adds to them.
_THREAD, _THREAD_EXTRAS = 0x0001_0F00, 0x017C_0000
_PR_SET_NAME, _PR_GET_NAME = 15, 16
_FIONBIO, _FIONCLEX, _FIOCLEX = 0x5421, 0x5450, 0x5451
# F_DUPFD to F_SETLKW, and F_DUPFD_CLOEXEC. F_SETOWN would aim signals at another process.
_PLAIN_FCNTLS = (*range(8), 1030)
_SOCK_STREAM, _SOCK_TYPE_MASK, _AF_UNIX = 1, 0xF, 1
_MAP_SHARED_ANONYMOUS = 0x21
_RLIMIT_CPU, _RLIMIT_CORE = 0, 4
_DIE_OF_SIGSYS = 0x8000_0000


def is_supported() -> bool:
    return os.uname().machine in ARCHITECTURES and sys.maxsize > 2**32 and libc.has_seccomp()


def make_filter(machine: str) -> bytes:
    column = ARCHITECTURES.index(machine)
    allow, refuse = _return(0x7FFF_0000), _fail(errno.EPERM)
    numbers = ALLOWED | CONDITIONAL
    by_name = dict.fromkeys(ALLOWED, allow) | _conditions(allow, refuse)
    blocks = {numbers[name][column]: block for name, block in by_name.items()}
    program = _load(_ARCH_OFFSET) + _jump(_EQUAL, AUDIT_ARCH[column], if_true=1) + refuse
    program += _load(_NUMBER_OFFSET)
    # One test per run of numbers with the same fate, as a short filter is quicker to install.
    for block, run in groupby(range(_FIRST_RECENT_CALL), lambda n: blocks.get(n, refuse)):
        program += _jump(_GREATER, max(run), if_true=_length(block)) + block
    return program + _fail(errno.ENOSYS)


def enforce(program: bytes) -> None:
    libc.install_filter(program.replace(_operand(_OWN_PID), _operand(os.getpid())))


def _conditions(allow: bytes, refuse: bytes) -> dict[str, bytes]:
    def open_flags(position: int) -> bytes:
        # Before its third version, Landlock lets a file be truncated unless opened for writing.
        truncating = (os.O_TRUNC | os.O_RDONLY, os.O_TRUNC | os.O_ACCMODE)
        return _if(position, truncating, refuse, allow, mask=os.O_TRUNC | os.O_ACCMODE)

    def signal_at(position: int) -> bytes:
        own = _if(position, FROM_OUTSIDE, _return(_DIE_OF_SIGSYS), allow)
        return _if(0, (_OWN_PID,), own, refuse)

    # A limit of CPU time may be read but not set, as the kernel enforces it with SIGKILL.
    only_read = _if(2, (0,), _if(2, (0,), allow, refuse, upper_half=True), refuse)
    own_limit = _if(1, (_RLIMIT_CORE,), refuse, _if(1, (_RLIMIT_CPU,), only_read, allow))
    return {
        "open": open_flags(1),
        "openat": open_flags(2),
        "clone": _if(0, (_THREAD,), allow, refuse, mask=~_THREAD_EXTRAS),
        "kill": signal_at(1),
        "tkill": signal_at(1),
        "tgkill": signal_at(2),
        # Its own limits, except the one that keeps the system's crash reporter away.
        "prlimit64": _if(0, (0,), own_limit, refuse),
        "prctl": _if(0, (_PR_SET_NAME, _PR_GET_NAME), allow, refuse),
        "ioctl": _if(1, (_FIONBIO, _FIONCLEX, _FIOCLEX), allow, _fail(errno.ENOTTY)),
        "fcntl": _if(1, _PLAIN_FCNTLS, allow, refuse),
        # asyncio needs a pair. A datagram pair could be made to write to any local socket.
        "socketpair": _if(
            0, (_AF_UNIX,), _if(1, (_SOCK_STREAM,), allow, refuse, mask=_SOCK_TYPE_MASK), refuse
        ),
        # Such memory can be kept while unmapped, where no limit would count it.
        "mmap": _if(3, (_MAP_SHARED_ANONYMOUS,), refuse, allow, mask=_MAP_SHARED_ANONYMOUS),
    }


def _if(
    position: int,
    values: tuple[int, ...],
    then: bytes,
    otherwise: bytes,
    mask: int = -1,
    upper_half: bool = False,
) -> bytes:
    """Test 32 bits of an argument. The kernel reads the upper half of a pointer alone."""
    block = _load(_ARGUMENTS_OFFSET + 8 * position + (4 if upper_half else 0))
    block += _INSTRUCTION.pack(_AND, 0, 0, mask & 0xFFFF_FFFF)
    for tests_left, value in zip(reversed(range(len(values))), values, strict=True):
        block += _jump(_EQUAL, value, if_true=tests_left + _length(otherwise))
    return block + otherwise + then


def _load(offset: int) -> bytes:
    return _INSTRUCTION.pack(_LOAD, 0, 0, offset)


def _jump(test: int, value: int, if_true: int) -> bytes:
    return _INSTRUCTION.pack(test, if_true, 0, value)


def _operand(value: int) -> bytes:
    return struct.pack("=I", value)


def _return(action: int) -> bytes:
    return _INSTRUCTION.pack(_RETURN, 0, 0, action)


def _fail(code: int) -> bytes:
    return _return(0x0005_0000 | code)


def _length(block: bytes) -> int:
    return len(block) // _INSTRUCTION.size
