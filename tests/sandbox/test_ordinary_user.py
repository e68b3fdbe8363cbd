"""The sandbox's own tests again, as an ordinary user and from an installed package."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import grader
from grader.paths import bundled_folder
from grader.sandbox import can_sandbox

NOBODY = 65534
AS_NOBODY = {"user": NOBODY, "group": NOBODY, "extra_groups": [], "cwd": "/"}


def python_for_nobody(env):
    """Ours may be in root's home. The system's will do if it can load our libraries."""
    for python in (sys.executable, "/usr/bin/python{}.{}".format(*sys.version_info)):
        command = [python, "-c", "import numpy, pytest"]
        try:
            subprocess.run(command, env=env, capture_output=True, check=True, **AS_NOBODY)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    return pytest.skip("no interpreter that an ordinary user can run")


@pytest.mark.skipif(not can_sandbox() or os.geteuid(), reason="needs Landlock and root")
def test_the_sandbox_holds_for_an_ordinary_user():
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        package = home / "site" / "grader"
        shutil.copytree(Path(grader.__file__).parent, package)
        for part in ("exercises", "reference"):
            shutil.copytree(bundled_folder() / part, package / "bundled" / part, dirs_exist_ok=True)
        shutil.copytree(Path(__file__).parent, home / "tests")
        for path in (home, *home.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        folders = [package.parent, Path(pytest.__file__).parents[1]]
        env = {"HOME": name, "TMPDIR": name, "PYTHONPATH": os.pathsep.join(map(str, folders))}
        env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        chosen = "(test_sandbox or test_readable or deep or deleted) and not version"
        tests = subprocess.run(
            [python_for_nobody(env), "-m", "pytest", "-q", home / "tests", "-k", chosen],
            env=env,
            capture_output=True,
            text=True,
            **AS_NOBODY | {"cwd": home},
        )
    assert tests.returncode == 0, tests.stdout
    assert "skipped" not in tests.stdout
