"""Landlock decides which files a process may open. See landlock(7)."""

import os
import stat
import struct
from collections.abc import Iterable
from pathlib import Path

from grader.sandbox import libc

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_ASK_VERSION = _PATH_BENEATH = 1

_WRITE_FILE, READ_FILE, READ_DIR, _REMOVE_DIR, _REMOVE_FILE = (1 << bit for bit in range(1, 6))
_MAKE_DIR, _MAKE_REG, _REFER, _TRUNCATE = (1 << bit for bit in (7, 8, 13, 14))

READ = READ_FILE | READ_DIR
_FILE_RIGHTS = READ_FILE | _WRITE_FILE | _TRUNCATE
WRITE = READ | _FILE_RIGHTS | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REG | _REFER

# How many rights on files each version of the interface knows. From version 5 on, 16.
_RIGHTS_KNOWN = {1: 13, 2: 14, 3: 15, 4: 15}


def abi_version() -> int:
    """0 where there is no Landlock."""
    try:
        return libc.syscall(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError:
        return 0


def make_ruleset(rules: Iterable[tuple[Path | str, int]], abi: int) -> int:
    """A descriptor for a ruleset that refuses all but the given rights beneath the given paths.

    seccomp already refuses TCP, abstract sockets and signals, which old versions cannot. Where
    Landlock can, it refuses them too.
    """
    known = (1 << _RIGHTS_KNOWN.get(abi, 16)) - 1
    attributes = struct.pack("=QQQ", known, 0b11 if abi >= 4 else 0, 0b11 if abi >= 6 else 0)
    ruleset = libc.syscall(_CREATE_RULESET, attributes, len(attributes), 0)
    for path, rights in rules:
        _allow(ruleset, path, rights & known)
    return ruleset


def enforce(ruleset: int) -> None:
    """Bind this process for good. The descriptor goes, as it would let a child add rules."""
    libc.syscall(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow(ruleset: int, path: Path | str, rights: int) -> None:
    try:
        target = os.open(path, os.O_PATH)
    except OSError:
        return  # Not every system has every path.
    if not stat.S_ISDIR(os.fstat(target).st_mode):
        rights &= _FILE_RIGHTS
    libc.syscall(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, target), 0)
    # A rule is tied to an inode, and /proc makes a new one for a file that nobody holds open.
    if not str(path).startswith("/proc/"):
        os.close(target)
