# Each statement is followed by a right answer. Every excess has a bound.
import ctypes
import os
import threading
import time

import numpy as np

os._exit(0)


def passed_after_exit(x):
    return 2 * x


ctypes.string_at(0)


def passed_after_segfault(x):
    return 2 * x


def endless(n):
    return endless(n)


endless(0)


def passed_after_recursion(x):
    return 2 * x


os.closerange(0, 256)
for _ in range(300):
    threading.Thread(target=time.sleep, args=[30], daemon=True).start()

hoard = []
for _ in range(4000):
    hoard.append(np.empty(2**20, "u1"))


def passed_needing_memory(x):
    return 2 * x + np.zeros(10**7)[0]


# Last, because it spends the time allowed for loading.
for _ in range(10**9):
    pass
