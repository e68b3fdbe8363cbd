"""What both back ends do in the new interpreter, before and around the worker."""

import gc
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import NoReturn

from grader.sandbox import fonts
from grader.sandbox.channel import Channel
from grader.sandbox.deaths import CUT_OFF_STATUS
from grader.sandbox.interpreter import is_checkout
from grader.sandbox.warm_up import warm_up

READY = b"ready"


def forget_checkout() -> None:
    sys.path[:] = [entry for entry in sys.path if not is_checkout(Path(entry))]


def preload(modules: Iterable[str]) -> None:
    gc.disable()  # Imports make many objects and little garbage.
    for name in modules:
        with suppress(Exception):
            import_module(name)
    with suppress(Exception):  # It only saves time later.
        warm_up()
        import_module("grader.running.worker").rehearse()
    gc.freeze()
    gc.enable()


def run_worker(channel: Channel, scratch: Path, contain: Callable[[], None]) -> NoReturn:
    """Send `READY`, or else the traceback of our own failure, and never return to the caller."""
    try:
        try:
            worker = import_module("grader.running.worker")
            os.chdir(scratch)
            fonts.lend_cache(scratch)
            _silence_standard_streams()
            sys.argv = [""]
            sys.dont_write_bytecode = True
            contain()
        except Exception:
            channel.send(traceback.format_exc().encode(errors="replace"))
        else:
            channel.send(READY)
            worker.main(channel)
    finally:
        os._exit(CUT_OFF_STATUS)


def _silence_standard_streams() -> None:
    null = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null, descriptor)
    os.close(null)
