"""A JupyterLab server of the test's own, and a page of it."""

import json
import os
import secrets
import subprocess
import time
from contextlib import contextmanager

import pytest

CARDS = ".jp-NotebookPanel .grader-feedback"


@contextmanager
def jupyterlab(browser, python, folder, notebook):
    """Yields the page, once the notebook's kernel is ready."""
    homes = ("CONFIG", "DATA", "RUNTIME")
    own = {f"JUPYTER_{name}_DIR": str(folder / f".{name}") for name in homes}
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        f"--IdentityProvider.token={secrets.token_hex()}",
        # It would otherwise ask the network for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [python, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=os.environ | own) as server:
        try:
            page = browser.new_page(viewport={"width": 1200, "height": 4000})
            page.set_default_timeout(60_000)
            page.goto(_address_of(server, folder / ".RUNTIME"))
            page.wait_for_function("window.jupyterapp")
            page.evaluate("jupyterapp.restored")
            run(page, "docmanager:open", path=notebook)
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")
            yield page
        finally:
            server.terminate()


def run(page, command, **arguments):
    page.evaluate(
        "async call => void await jupyterapp.commands.execute(...call)",
        [command, arguments],
    )


def save(page):
    page.evaluate("jupyterapp.shell.currentWidget.context.save()")


def _address_of(server, runtime):
    while server.poll() is None:
        time.sleep(0.5)
        for file in runtime.glob("jpserver-*.json"):
            if text := file.read_text():
                return "{url}lab?token={token}".format_map(json.loads(text))
    pytest.fail("JupyterLab did not start")
