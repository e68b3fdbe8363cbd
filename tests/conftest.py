import json
import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from shutil import which
from textwrap import dedent

import pytest


def pytest_configure():
    # A suite started in the background ignores Ctrl-C, and so would the commands that it stops.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The tests already fill every core, on which a library's idle threads would only spin.
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait on a time limit or a browser."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(items):
    """The files at the top hold the longest tests, which must not be left for the end."""
    items.sort(key=lambda item: item.path.parent != Path(__file__).parent)


@dataclass
class Checked:
    process: subprocess.CompletedProcess
    result: dict
    html: str

    def __getitem__(self, exercise_id):
        return next(e for e in self.result["exercises"] if e["id"] == exercise_id)

    @property
    def statuses(self):
        return {exercise["id"]: exercise["status"] for exercise in self.result["exercises"]}


@pytest.fixture(scope="session")
def grader(tmp_path_factory):
    """Run the real command, in English, and fail on any traceback of ours.

    The search for repairs is slow, so it is off unless `env` empties `GRADER_NO_REPAIRS`.
    """
    default_folder = tmp_path_factory.mktemp("cwd")

    def run(*arguments, cwd=None, env=None):
        process = subprocess.run(
            [sys.executable, "-P", "-m", "grader", *map(str, arguments)],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=cwd or default_folder,
            env={**os.environ, "LC_ALL": "C.UTF-8", "GRADER_NO_REPAIRS": "1", **(env or {})},
            timeout=600,
        )
        assert "Traceback (most recent call last)" not in process.stderr, process.stderr
        return process

    return run


@pytest.fixture(scope="session")
def check(grader, tmp_path_factory):
    """Grade a path, or source text saved under `name`, with `grader check`."""

    def run(submission, *arguments, name="answers.py", env=None):
        folder = tmp_path_factory.mktemp("check")
        if not isinstance(submission, Path):
            (folder / name).write_text(dedent(submission), encoding="utf-8")
            submission = folder / name
        result, page = folder / "result.json", folder / "feedback.html"
        process = grader("check", submission, "--json", result, "--html", page, *arguments, env=env)
        assert result.exists(), process.stdout + process.stderr
        return Checked(process, json.loads(result.read_bytes()), page.read_text(encoding="utf-8"))

    return run


@pytest.fixture(scope="session", params=["default", "spawn"])
def check_twice(request, check):
    """`check` with the sandbox, then with a fresh interpreter as on Windows and macOS."""

    def run(*arguments, **options):
        checked = check(*arguments, env={"GRADER_BACKEND": request.param}, **options)
        assert request.param == "default" or not checked.result["sandboxed"]
        return checked

    return run


# Playwright runs an event loop, which must end before a test that starts a kernel.
@pytest.fixture(scope="module")
def browser():
    chromium = which("chromium") or which("chromium-browser") or which("google-chrome")
    if not chromium:
        assert not os.environ.get("CI"), "CI must install Chromium"
        pytest.skip("needs Chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
