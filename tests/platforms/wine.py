"""Windows Python, under Wine."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Timer

from tests.platforms.tools import tool, uv

_LONGEST_RUN = 900
# Wine 8's own C runtime lacks functions that numpy needs. The others would open windows.
_OVERRIDES = "ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=d"
# nbformat needs it, and later builds call a system library that Wine 8 does not have.
_RPDS = "rpds-py==0.18.0"
# Python's standard streams fail on anything else under Wine.
_PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


@contextmanager
def windows(folder):
    """A Windows of its own. Yields the variables that select it."""
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
    variables |= {"WINEPREFIX": str(folder), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": _OVERRIDES}
    # Wine reads the names of files in the locale's encoding.
    variables["LC_ALL"] = "C.UTF-8"
    try:
        for command in (["wineboot", "-i"], ["winecfg", "-v", "win10"]):
            subprocess.run(command, env=variables, check=True, stderr=subprocess.DEVNULL)
        yield variables
    finally:
        subprocess.run(["wineserver", "-k"], env=variables)


@dataclass(frozen=True)
class WindowsPython:
    folder: Path
    variables: dict

    @classmethod
    def install(cls, folder, variables, *packages):
        shutil.copytree(tool("windows"), folder, symlinks=True)
        # Wine 8 lacks a function that this module calls, and Python does without it.
        (folder / "DLLs" / "_wmi.pyd").unlink()
        target = ["--target", folder / "Lib" / "site-packages", "--python-version", "3.12"]
        uv(
            "pip",
            "install",
            "--python-platform",
            "x86_64-pc-windows-msvc",
            *target,
            _RPDS,
            *packages,
        )
        path = ";".join(map(windows_path, (folder, folder / "Library" / "bin")))
        return cls(folder, variables | {"WINEPATH": path})

    @contextmanager
    def start(self, *arguments, cwd):
        named = [windows_path(a) if isinstance(a, Path) else str(a) for a in arguments]
        command = ["wine", self.folder / "python.exe", *named]
        options = {"cwd": cwd, "env": self.variables, "encoding": "utf-8"}
        with subprocess.Popen(command, **options, **_PIPES) as process:
            watchdog = Timer(_LONGEST_RUN, process.kill)
            watchdog.start()
            try:
                yield process
            finally:
                watchdog.cancel()
                process.kill()

    def run(self, *arguments, cwd, status=0):
        with self.start(*arguments, cwd=cwd) as process:
            printed, errors = process.communicate(timeout=_LONGEST_RUN)
        assert "Traceback (most recent call last)" not in errors, errors
        assert process.returncode == status, printed + errors
        return printed + errors

    def grader(self, *arguments, **options):
        return self.run("-m", "grader", *arguments, **options)
