"""Runs the filter by hand, since a machine can install only that of its own architecture."""

import struct
import sys

import pytest

from grader.sandbox import seccomp
from grader.sandbox.syscalls import ARCHITECTURES, AUDIT_ARCH

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's constants")

# read, openat, clone, socket, execve and ptrace, from the kernel's tables.
NUMBERS = {"x86_64": (0, 257, 56, 41, 59, 101), "aarch64": (63, 56, 220, 198, 221, 117)}
PTHREAD_FLAGS, FORK_FLAGS = 0x3D0F00, 0x1200011


def allows(program, arch, number, *arguments):
    data = struct.pack("=II8x6Q", number, arch, *arguments, *[0] * (6 - len(arguments)))
    instructions = list(struct.iter_unpack("=HBBI", program))
    position = value = 0
    while True:
        code, if_true, if_false, operand = instructions[position]
        position += 1
        if code == 0x06:
            return operand == 0x7FFF0000
        if code == 0x20:
            (value,) = struct.unpack_from("=I", data, operand)
        elif code == 0x54:
            value &= operand
        else:
            holds = {0x15: value == operand, 0x25: value > operand}[code]
            position += if_true if holds else if_false


@pytest.mark.parametrize("machine", ARCHITECTURES)
def test_the_filter_of_each_architecture(machine):
    program, arch = seccomp.make_filter(machine), AUDIT_ARCH[ARCHITECTURES.index(machine)]
    read, openat, clone, *refused = NUMBERS[machine]
    assert allows(program, arch, read)
    assert allows(program, arch, openat, 0, 0, 0o1101)
    assert not allows(program, arch, openat, 0, 0, 0o1000)
    assert allows(program, arch, clone, PTHREAD_FLAGS)
    assert not allows(program, arch, clone, FORK_FLAGS)
    assert not allows(program, arch, clone, PTHREAD_FLAGS & ~0x400)
    x32_read, unknown = 0x40000000, 600
    assert not any(allows(program, arch, number) for number in (*refused, x32_read, unknown))
    i386 = 0x40000003
    assert not allows(program, i386, read)
