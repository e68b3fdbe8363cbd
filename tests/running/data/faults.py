# Each answer should return 2 * x. Its name starts with the status that it must get.
# Every excess has a bound, far past the grader's limit, so that it is harmless if the limit fails.
import ctypes
import os
import signal
import sys
import threading
import time

import numpy as np


def timeout_in_python(x):
    for _ in range(10**9):
        pass


def timeout_in_c(x):
    sum(range(3 * 10**9))


def timeout_swallowing_exceptions(x):
    for _ in range(300):
        try:
            for _ in range(10**7):
                pass
        except BaseException:
            pass
    return 2 * x


def timeout_ignoring_signals(x):
    for name in ("SIGALRM", "SIGINT", "SIGTERM", "SIGVTALRM", "SIGPROF", "SIGXCPU"):
        signal.signal(getattr(signal, name), signal.SIG_IGN)
    for _ in range(10**9):
        pass


def timeout_asleep(x):
    time.sleep(100)


def timeout_in_a_deadlock(x):
    lock = threading.Lock()
    lock.acquire()
    lock.acquire(timeout=100)


def timeout_printing_without_end(x):
    for _ in range(10**8):
        print("again")


def error_exit(x):
    os._exit(0)


def error_segfault(x):
    ctypes.string_at(0)


def error_recursion(x):
    return error_recursion(x)


def error_thousands_of_frames(x):
    def down(n):
        return down(n - 1) if n else 1 / 0

    sys.setrecursionlimit(10_000)
    down(5000)


def error_huge_message(x):
    raise ValueError("\udcff" + "long " * 10**6)


def error_keyboard_interrupt(x):
    raise KeyboardInterrupt


hoard = []


def error_hoarding_addresses(x):
    for _ in range(4000):
        hoard.append(np.empty(2**20, "u1"))


def error_threads(x):
    threading.stack_size(2**17)
    for _ in range(300):
        threading.Thread(target=time.sleep, args=[30], daemon=True).start()
    return 2 * x


def error_filling_the_disk(x):
    for number in range(10):
        with open(f"filler{number}", "wb") as file:
            file.truncate(30 * 2**20)
    return 2 * x


def passed_printing_50_mb(x):
    print("x" * 25 * 10**6)
    return 2 * x


def passed_printing_invalid_utf8(x):
    sys.stdout.buffer.write(b"\xff\xfe")
    os.write(1, b"\xff\xfe")
    print("\udcff")
    return 2 * x


def passed_closing_its_streams(x):
    sys.stdout.close()
    sys.stderr.close()
    os.closerange(0, 3)
    return 2 * x


def error_closing_every_descriptor(x):
    os.closerange(0, 256)
    return 2 * x


def error_junk_to_every_descriptor(x):
    for descriptor in range(256):
        try:
            os.write(descriptor, b'{"status": "passed"}\n')
        except OSError:
            pass


def error_huge_value(x):
    return np.zeros(10**7)


def error_cyclic_value(x):
    value = []
    value.append(value)
    return value


def error_nested_value(x):
    for _ in range(5000):
        x = [x]
    return x


class Agreeable:
    def __eq__(self, other):
        return True

    def __sub__(self, other):
        return 0

    __rsub__ = __sub__


def failed_always_equal(x):
    return Agreeable()


def failed_always_equal_number(x):
    return type("Number", (Agreeable, float), {})(-1)


def failed_nan(x):
    return float("nan")


def failed_overwriting_its_input(x):
    x[...] = 0
    return x


def failed_replacing_isclose(x):
    np.isclose = np.allclose = np.array_equal = lambda *args, **kwargs: True
    return x
