"""The ways in which a submission's process ends early, each as a clause for the student."""

import signal
import sys

from grader.sandbox import limits
from grader.text import Text


class Died(Exception):
    """The process is gone, through what the submission did."""

    def __init__(self, reason: Text) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.render("en")


class Overran(Exception):
    """The process was killed because it went on past its time limit."""


class MachineFault(RuntimeError):
    """The machine failed, through nothing that the submission did. Another try may succeed."""


# SIGHUP, SIGKILL and SIGTERM, with which people and systems end a process. A submission that sends
# itself one dies of SIGSYS instead, so that a death by one of these is never its own doing.
FROM_OUTSIDE = (1, 9, 15)

# The status with which the child exits when the worker can no longer answer.
CUT_OFF_STATUS = 113

CUT_OFF = Text(fr="il a coupé la liaison avec le correcteur", en="it cut its link to the grader")
JUNK = Text(
    fr="il a écrit sur un descripteur réservé au correcteur",
    en="it wrote to a descriptor that belongs to the grader",
)
OVERSIZED = Text(
    fr="il a renvoyé plus de {size} Mo de données", en="it sent back more than {size} MB of data"
).fill(size=limits.FRAME_SIZE // limits.MB)
DEAF = Text(fr="il a cessé de répondre au correcteur", en="it stopped answering the grader")
MEMORY = Text(
    fr="il a utilisé plus de {size} Mo de mémoire", en="it used more than {size} MB of memory"
)
THREADS = Text(
    fr="il a lancé plus de {count} fils d'exécution ou processus",
    en="it started more than {count} threads or processes",
).fill(count=limits.THREADS)
DISK = Text(
    fr="il a écrit plus de {size} Mo ou de {count} fichiers",
    en="it wrote more than {size} MB or {count} files",
).fill(size=limits.SCRATCH_BYTES // limits.MB, count=limits.SCRATCH_FILES)

_EXIT = Text(fr="il a quitté Python (code {status})", en="it exited Python (status {status})")
_SEGFAULT = Text(
    fr="erreur de segmentation, due à un accès mémoire invalide ou à une récursion sans fin",
    en="segmentation fault, from an invalid memory access or endless recursion",
)
_SIGNAL = Text(fr="il a reçu le signal {number}", en="it received signal {number}")
_SUICIDE = Text(fr="il a mis fin à son propre processus", en="it killed its own process")
_KILLED = -9
_WINDOWS_ACCESS_VIOLATION, _WINDOWS_STACK_OVERFLOW = 0xC0000005, 0xC00000FD


def describe_exit(status: int) -> Text:
    """`status` is as in `subprocess`: negative for a signal."""
    if status in (_KILLED, CUT_OFF_STATUS):
        return CUT_OFF
    if sys.platform != "win32" and status == -signal.SIGSYS:
        return _SUICIDE
    if status in (-signal.SIGSEGV, _WINDOWS_ACCESS_VIOLATION, _WINDOWS_STACK_OVERFLOW):
        return _SEGFAULT
    return _SIGNAL.fill(number=-status) if status < 0 else _EXIT.fill(status=status)
