import json
import os
from contextlib import ExitStack
from pathlib import Path

import pytest

from grader.sandbox import Launcher, can_sandbox


@pytest.fixture
def launch(monkeypatch):
    """Makes launchers whose children run data/probe.py."""
    folders = [str(Path(__file__).parent / "data"), os.environ.get("PYTHONPATH", "")]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(folders))
    with ExitStack() as stack:

        def launch(hidden=(), sandbox=True, preload=()):
            if sandbox and not can_sandbox():
                pytest.skip("needs Linux with Landlock")
            launcher = stack.enter_context(Launcher(hidden, sandbox))
            launcher.preload(["probe", *preload])
            return launcher

        yield launch


@pytest.fixture(params=[True, False], ids=["sandbox", "fresh"])
def sandbox(request):
    return request.param


@pytest.fixture
def run():
    """The `result` that code leaves in a child, or the name of the exception that it raises."""

    def run(child, code, seconds=30):
        child.send(json.dumps([code, seconds]).encode())
        return json.loads(child.receive(seconds))

    return run
