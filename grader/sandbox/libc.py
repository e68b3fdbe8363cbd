"""The few Linux calls that Python does not wrap."""

import ctypes
import os
from functools import cache

_PR_SET_PDEATHSIG, _PR_GET_SECCOMP, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 21, 22, 38
_SECCOMP_MODE_FILTER = 2
_SIGKILL = 9
_CAPABILITY_VERSION_3 = 0x20080522
_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 1 << 1, 1 << 2

# Together, 800 kB.
_SMALLEST_BLOCKS = 25_000


class _FilterProgram(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def syscall(number: int, *arguments: object) -> int:
    return _call("syscall", number, *arguments)


def die_with_parent() -> None:
    _call("prctl", _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)


def has_seccomp() -> bool:
    return bool(_library().prctl(_PR_GET_SECCOMP) >= 0)


def install_filter(instructions: bytes) -> None:
    program = _FilterProgram(len(instructions) // 8, instructions)
    _call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.byref(program), 0, 0)


def drop_privileges() -> None:
    """Root keeps only its way past file permissions, since Python may be in a user's home.

    Landlock binds it all the same.
    """
    header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
    sets = (ctypes.c_uint32 * 6)()
    _call("capget", header, sets)
    kept = sets[0] & (_CAP_DAC_OVERRIDE | _CAP_DAC_READ_SEARCH)
    _call("capset", header, (ctypes.c_uint32 * 6)(kept, kept))
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def fill_heap_holes() -> None:
    """Imports leave thousands. A fork that allocated in them would copy a page for each."""
    allocate = _library().malloc
    for _ in range(_SMALLEST_BLOCKS):
        allocate(1)


def _call(name: str, *arguments: object) -> int:
    words = (ctypes.c_long(value) if isinstance(value, int) else value for value in arguments)
    result = int(getattr(_library(), name)(*words))
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}({arguments[0]}): {os.strerror(code)}")
    return result


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
