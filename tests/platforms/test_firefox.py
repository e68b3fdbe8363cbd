"""The feedback page and the marking page, in Firefox."""

from shutil import which

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from tests.platforms.tools import TYPICAL_MISTAKES, tool


@pytest.fixture(scope="module")
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = which("firefox-esr")
    options.add_argument("--headless")
    service = webdriver.FirefoxService(str(tool("linux/bin/geckodriver")))
    with webdriver.Firefox(options, service) as driver:
        driver.implicitly_wait(30)
        yield driver


def find(firefox, selector):
    return firefox.find_element("css selector", selector)


@pytest.fixture(scope="module")
def feedback(check, tmp_path_factory):
    checked = check(TYPICAL_MISTAKES, "--only", "f_measure,tomek_links,smote", "--lang", "en")
    page = tmp_path_factory.mktemp("feedback") / "feedback.html"
    page.write_text(checked.html, encoding="utf-8")
    return checked, page.as_uri()


@pytest.mark.parametrize("width", [1200, 500])
def test_the_feedback_page_fits_with_its_plots_and_maths(firefox, feedback, width):
    firefox.set_window_size(width, 900)
    firefox.get(feedback[1])
    firefox.execute_script("for (const fold of document.querySelectorAll('details')) fold.open = 1")
    assert firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    assert find(firefox, "#tomek_links .plot > svg").rect["height"] > 150
    fraction = find(firefox, "#f_measure mfrac")
    top, bottom = fraction.find_elements("css selector", ":scope > *")
    assert top.rect["y"] + top.rect["height"] <= bottom.rect["y"]


def test_the_button_copies_the_failing_call(firefox, feedback):
    checked, address = feedback
    firefox.get(address)
    find(firefox, "#smote .copy").click()
    firefox.execute_script("document.body.append(document.createElement('textarea'))")
    find(firefox, "textarea").click()
    ActionChains(firefox).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    pasted = find(firefox, "textarea").get_property("value")
    assert pasted.strip() == checked["smote"]["example"]["code"]
