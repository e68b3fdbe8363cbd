import re
from dataclasses import replace

import pytest

from grader.model.exercises import Choice
from grader.report.html import render_exercise, render_feedback, render_statements
from grader.text import LANGUAGES, Text


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page()


def test_every_field_is_shown_without_a_click(page, full_result, assignment):
    page.set_content(render_feedback(full_result, assignment, "en"))
    page.click(".skipped summary")
    shown = page.inner_text("main")
    words = set(re.findall(r"the[-_][\w-]+", repr(full_result))) - {"the-missing-message"}
    assert {word for word in words if word not in shown} == set()
    assert "cell 2, line 7" in shown
    assert "français" not in shown
    assert "the grader's, not yours" in page.inner_text("#tomek_links")
    assert page.get_attribute("#smote .marked", "data-line") == "2"
    assert "Raising β" in page.inner_text("#beta_role .options")


def test_the_page_opens_with_the_score_and_what_to_fix(page, full_result, assignment):
    page.set_content(render_feedback(full_result, assignment, "fr"))
    assert page.inner_text(".score") == "1,5 / 18"
    assert page.inner_text(".pending") == "1 point en attente de correction"
    links = [link.get_attribute("href") for link in page.locator(".fixes a").all()]
    assert links == ["#smote", "#roc_auc", "#f_measure"]


def test_each_status_has_its_own_word(page, full_result, assignment):
    page.set_content(render_feedback(full_result, assignment, "en"))
    words = {e.status: page.inner_text(f"#{e.id} .outcome b") for e in full_result.exercises}
    assert len(set(words.values())) == len(words) == 8


def test_the_page_keeps_the_seed_secret(full_result, assignment):
    assert str(full_result.seed) not in render_feedback(full_result, assignment, "en")


def test_a_submission_s_problem_comes_before_any_advice(page, full_result, assignment):
    result = replace(full_result, problem=Text(en="It is a PDF."))
    page.set_content(render_feedback(result, assignment, "en"))
    assert "It is a PDF." in page.inner_text("header")
    assert page.locator(".fixes").count() == 0


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_statement_renders_and_fits_a_phone(page, assignment, lang):
    page.set_viewport_size({"width": 340, "height": 700})
    page.set_content(render_statements(assignment, lang))
    assert page.locator(".question").count() == len(assignment.exercises)
    assert page.locator("math").count() > 0
    page.eval_on_selector_all("pre", "listings => listings.forEach(code => code.remove())")
    assert not re.findall(r".*(?:\$|\\[a-z]+|\*\*).*", page.inner_text("main"))
    options = [e.options for e in assignment.exercises.values() if isinstance(e, Choice)]
    assert page.locator(".options li").count() == sum(map(len, options))
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_long_words_do_not_widen_the_page(page, full_result, assignment):
    long = "w" * 300
    smote = full_result["smote"]
    smote = replace(smote, code=replace(smote.code, code=long), printed=long, comment=long)
    result = replace(full_result, student=long, file=long, exercises=(smote,))
    page.set_viewport_size({"width": 340, "height": 700})
    page.set_content(render_feedback(result, assignment, "fr"))
    assert page.evaluate("document.documentElement.scrollWidth") == 340


def test_dark_mode_is_for_screens_alone(browser, full_result, assignment):
    page = browser.new_page(color_scheme="dark")
    page.set_content(render_feedback(full_result, assignment, "en"))
    background = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate(background) == "rgb(20, 23, 28)"
    page.emulate_media(media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"
    assert page.is_visible("#f_measure math >> nth=0")


def test_a_notebook_fragment_styles_itself_and_nothing_else(browser, full_result, assignment):
    page = browser.new_page()
    host = '<!doctype html><main><pre class="label">host</pre><a href="#">link</a></main>'
    styles = """() => [...document.querySelectorAll("html, body, main, main *")].map(element => {
        const style = getComputedStyle(element);
        return [style.font, style.color, style.background, style.padding, style.colorScheme];
    })"""
    page.set_content(host)
    before = page.evaluate(styles)
    page.set_content(host + render_exercise(full_result["f_measure"], assignment, "en"))
    assert page.evaluate(styles) == before
    assert page.is_visible("text=the-explanation")
    # An untrusted notebook would drop an inline SVG.
    assert page.locator("svg").count() == 0
    page.goto(page.get_attribute(".plot > img", "src"))
    fill = page.eval_on_selector("path.primary", "path => getComputedStyle(path).fill")
    assert fill == "rgb(31, 91, 184)"
