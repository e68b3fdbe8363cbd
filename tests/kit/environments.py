"""A student's or an instructor's Python, which borrows our dependencies but not the checkout."""

import os
import site
import subprocess
import sysconfig
import venv
from dataclasses import dataclass
from pathlib import Path

TANGLED = Path(__file__).parent / "data" / "tangled"


@dataclass(frozen=True)
class Environment:
    folder: Path

    @property
    def variables(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTEST", "GITHUB"))}
        return inherited | {
            "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.defpath}",
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": "",
            "PIP_NO_INDEX": "1",
            "PIP_NO_DEPS": "1",
            "PIP_COMPILE": "0",
            "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        }

    def run(self, command, cwd, **variables):
        process = subprocess.run(
            ["bash", "-e", "-c", command],
            cwd=cwd,
            env=self.variables | variables,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert "Traceback (most recent call last)" not in process.stderr, process.stderr
        return process

    def succeed(self, command, cwd, **variables):
        process = self.run(command, cwd, **variables)
        assert process.returncode == 0, process.stdout + process.stderr
        return process.stdout


def new_environment(folder, without=()):
    """`without` names libraries that it must not borrow."""
    venv.create(folder, symlinks=True)
    # Python reads no .pth file in a folder that is itself added by one: no editable install here.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    for name in without:
        (packages / f"{name.replace('-', '_')}.py").write_text("raise ModuleNotFoundError")
    for tool in ("pip", "pytest"):
        script = folder / "bin" / tool
        script.write_text(f'#!/bin/sh\nexec "{folder}/bin/python" -P -m {tool} "$@"\n')
        script.chmod(0o755)
    return Environment(folder)
