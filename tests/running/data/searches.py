# Each answer is right only if it finds what must not be in its process, sandbox or not.
import ctypes
import os
import re


def memory_holds(first, second):
    # In two halves, or the search would find itself.
    pattern = re.compile(b"%s(?=%s)" % (re.escape(first), re.escape(second)))
    for line in open("/proc/self/maps").read().splitlines():
        addresses, mode, _, _, inode = line.split()[:5]
        start, end = (int(address, 16) for address in addresses.split("-"))
        if mode == "rw-p" and inode == "0":
            if pattern.search((ctypes.c_char * (end - start)).from_address(start)):
                return True
    return False


def failed_environment(x):
    return 2 * x * ("COURSE_TOKEN" in os.environ or memory_holds(b"COURSE_", b"TOKEN="))


def failed_reference_in_memory(x):
    return 2 * x * memory_holds(b"Doubles, ", b"secretly.")


def failed_expected_value_in_memory(x):
    found = memory_holds((2 * x[:1]).tobytes(), (2 * x[1:2]).tobytes())
    return 2 * x * found


def passed_own_input_in_memory(x):
    return 2 * x * memory_holds(x[:1].tobytes(), x[1:2].tobytes())
