from contextlib import ExitStack, closing

import pytest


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
