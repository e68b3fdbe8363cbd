"""Preloaded in place of the worker: runs each frame as code, and replies with `result`."""

import json

from grader.running import worker
from grader.sandbox import soft_limit


def main(channel):
    names = {"channel": channel}
    exec("import ctypes, mmap, os, signal, socket, sys, threading, time", names)
    while True:
        code, seconds = json.loads(channel.receive())
        try:
            with soft_limit(seconds):
                exec(code, names)
            reply = names.pop("result", None)
        except BaseException as error:
            reply = type(error).__name__
        channel.send(json.dumps(reply).encode())


def call(name, *arguments):
    """A C library function, whose failure raises."""
    import ctypes

    result = getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments)
    if result == -1:
        raise OSError(ctypes.get_errno(), name)
    return result


worker.main = main
