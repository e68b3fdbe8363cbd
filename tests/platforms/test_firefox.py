"""The feedback page and the marking page, in Firefox."""

from shutil import which

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.classroom.review.reviewing import TEXT, result, reviewing
from tests.classroom.stored_class import record, stored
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


@pytest.mark.parametrize("width", [1200, 500])
def test_a_question_is_marked_by_keyboard(firefox, tmp_path, width):
    answers = {
        "anais": "Le rappel pèse $\\beta^2$.",
        "noe": "le rappel pese $\\beta^2$.",
        "zoe": "?",
    }
    out = stored(tmp_path, *(record(name, written=text) for name, text in answers.items())).folder
    firefox.set_window_size(width, 900)

    def type_until_saved(keys):
        ActionChains(firefox).send_keys(keys.replace("\n", Keys.ENTER)).perform()
        saving = "return document.querySelector('[data-show=saving]')"
        WebDriverWait(firefox, 30).until_not(lambda _: firefox.execute_script(saving))

    with reviewing(out) as (address, _):
        firefox.get(f"{address}question?id={TEXT}")
        assert find(firefox, ".written math msup").is_displayed()
        assert firefox.execute_script("return document.documentElement.scrollWidth <= innerWidth")
        first = "zoe" if "zoe" in find(firefox, ".current").text else "anais"
        type_until_saved("1cÀ préciser.\n\n")
        type_until_saved("p0,5\n")
        assert find(firefox, "#finished").is_displayed()

    scores = {name: result(out, name)["score"] for name in answers}
    assert scores["anais"] == scores["noe"]
    assert (scores[first], sorted(set(scores.values()))) == (1, [0.5, 1])
    assert result(out, first)["comment"] == "À préciser."
