"""The `grader` command. Each sub-command is a module of the same name that defines `command`.

Nothing slow is imported here, since a Ctrl-C cannot be caught before `main` starts.
"""

import atexit
import gc
import os
import sys

FOR_STUDENTS = ("check", "starter", "list")
COMMANDS = (*FOR_STUDENTS, "batch", "review", "export", "solution", "release", "validate", "new")
INTERRUPTED = 130


def main() -> None:
    try:
        _prepare_process()
        from grader.cli.dispatch import group

        group(prog_name="grader")
    except BaseException as error:
        if not is_interruption(error):
            raise
        sys.exit(INTERRUPTED)


def is_interruption(error: BaseException | None) -> bool:
    """In the middle of an import, Python and the libraries wrap a Ctrl-C in errors of their own."""
    while error and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def _on_unraisable(lost: "sys.UnraisableHookArgs") -> None:
    """Python would print a Ctrl-C that falls in a finaliser, and go on. It is sent again."""
    if not isinstance(lost.exc_value, KeyboardInterrupt):
        sys.__unraisablehook__(lost)
        return
    from _thread import interrupt_main
    from threading import Timer

    # Not at once, or it would fall in this very function.
    again = Timer(0.01, interrupt_main)
    again.daemon = True
    again.start()


def _prepare_process() -> None:
    sys.unraisablehook = _on_unraisable
    # Our arrays are small, and a thread pool costs more to start than it would save.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(name, "1")
    # An author's programs draw in this process, and must not depend on a desktop's windows.
    os.environ["MPLBACKEND"] = "Agg"
    # Start-up makes many objects and little garbage, and none needs collecting on the way out.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            # Into a file or a pipe, Windows would write its local code page, which lacks ✓ and β.
            reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
