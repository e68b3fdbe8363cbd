from contextlib import ExitStack, closing

import pytest

from tests.classroom.made_up_class import BATCH_OPTIONS, make_class


@pytest.fixture(scope="session")
def afternoon(grader, tmp_path_factory):
    """A made-up class of 60 and its output folder, which a test copies before it changes it."""
    folder = tmp_path_factory.mktemp("afternoon")
    made, out = make_class(folder, 60), folder / "out"
    options = ("--out", out, "--roster", made.worksheet, *BATCH_OPTIONS)
    process = grader("batch", made.download, *options)
    assert process.returncode == 0, process.stderr
    return made, out, process


@pytest.fixture
def window(browser):
    """Opens a window. An error of the page's script, or against its policy, fails the test."""
    problems = []

    def open_one(address, width=1200):
        page = windows.enter_context(
            closing(browser.new_page(viewport={"width": width, "height": 800}))
        )
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        page.goto(address)
        return page

    with ExitStack() as windows:
        yield open_one
    assert not problems
