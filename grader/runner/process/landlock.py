"""Landlock: which files a process may open. See the kernel's userspace-api/landlock."""

import ctypes


def abi_version() -> int:
    """0 where the kernel has no Landlock."""
    return max(int(ctypes.CDLL(None).syscall(444, None, 0, 1)), 0)
