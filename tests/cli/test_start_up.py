"""Ctrl-C while the command is still importing what it needs."""

import subprocess
import sys

import pytest

# What the installed `grader` script does, with a Ctrl-C as a given module starts to load.
SCRIPT = """
import signal, sys

def press():
    signal.raise_signal(signal.SIGINT)

def in_a_finaliser():
    type("Garbage", (), {{"__del__": lambda self: press()}})()

def in_a_library():
    try:
        press()
    except KeyboardInterrupt as error:
        raise ImportError("the extension could not be loaded") from error

sys.addaudithook(lambda event, details: event == "import" and details[0] == "{module}" and {how}())
from grader.cli import main
main()
"""


@pytest.mark.parametrize(
    ("module", "how"),
    [
        ("typing", "press"),
        ("click", "in_a_finaliser"),
        ("numpy", "press"),
        ("numpy", "in_a_library"),
    ],
)
def test_it_stops_without_a_word(module, how):
    script = SCRIPT.format(module=module, how=how)
    process = subprocess.run([sys.executable, "-c", script, "list"], capture_output=True)
    assert (process.returncode, process.stdout, process.stderr) == (130, b"", b"")
