"""The page in a real browser, on folders with chosen results."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from grader.classroom.marks import Marks
from grader.model.results import Change, Excerpt, Repair
from grader.text import Text
from tests.classroom.review.reviewing import (
    TEXT,
    card,
    feedback,
    follow,
    go_to,
    grades,
    page_of,
    result,
    reviewing,
    saved,
)
from tests.classroom.stored_class import record, stored

MARKUP = "<img src=x onerror=alert(1)> {{ 7 * 7 }} and $\\beta^2$"
ANSWERS = {
    "anais": "β pèse le rappel.",
    "loic": MARKUP,
    "noe": "Β  PESE le\nrappel .",
    "theo": "Aucune idée.",
    "zoe": "β pèse le rappel, je crois.",
}
BEHAVIOURS = {"anais": "halves", "loic": "halves", "noe": "halves", "theo": "raises", "zoe": "adds"}


def hand_in(name, text, behaviour="halves"):
    made = record(name, 0, status="failed", written=text, files_digest=text)
    code = Excerpt("td.py", None, 1, f"def f_measure(tp):\n    return tp / 2  # {name}")
    edit = Change(replace(code, line=2), Text(en="the number"))
    repair = Repair((edit,), code.code, code.code.replace("2", "3")) if name == "loic" else None
    function, written = made.result.exercises
    function = replace(function, code=code, behaviour=behaviour, repair=repair)
    return replace(made, result=replace(made.result, exercises=(function, written)))


@pytest.fixture
def store(tmp_path):
    return stored(tmp_path, *(hand_in(name, ANSWERS[name], BEHAVIOURS[name]) for name in ANSWERS))


@pytest.fixture
def address(store):
    with reviewing(store.folder) as (address, _):
        yield address


def scores(page, store, exercise=TEXT):
    saved(page)
    marks = Marks(store.folder)
    return {each.student: marks.apply(each)[exercise].score for each in store.records()}


def test_groups_are_marked_by_their_criteria_with_reusable_comments(store, address, window):
    page, out = window(address), store.folder
    follow(page, "n")
    groups = [
        each.locator(".members b").all_text_contents() for each in page.locator(".answer").all()
    ]
    assert abs(groups.index(["anais", "noe"]) - groups.index(["zoe"])) == 1
    expect(card(page, "loic").locator(".written")).to_contain_text(MARKUP.partition("$")[0])
    expect(card(page, "loic").locator("math msup")).to_be_visible()

    go_to(page, "anais")
    page.keyboard.type("1cName an <aplication>.\n\n")
    go_to(page, "zoe")
    page.keyboard.type("212r1\n")
    go_to(page, "loic")
    page.keyboard.type("b0,5\nap1\n")
    assert scores(page, store) == {"anais": 1, "noe": 1, "zoe": 1, "loic": 2.5, "theo": 1}
    expect(page.locator("#finished")).to_be_visible()
    assert [criterion["met"] for criterion in result(out, "noe")["criteria"]] == [True, False]
    assert re.search("Criterion missed</span>Ties the choice", feedback(out, "noe"))

    go_to(page, "zoe")
    page.keyboard.type("re")
    page.keyboard.press("Control+a")
    follow(page, "Name an <application>.\n")
    for student in ("anais", "noe", "zoe"):
        assert "Name an &lt;application&gt;." in feedback(out, student)

    go_to(page, "anais")
    follow(page, "t2")
    expect(page.locator(".current h2.who")).to_have_text("noe")
    page.keyboard.type("a")
    store.save(hand_in("ines", "β pese le rappel."))
    saved(page)
    follow(page, "o")
    expect(page.locator("#written")).to_contain_text("1 without their group's mark")
    follow(page, "n")
    expect(card(page, "ines").locator(".offer")).to_contain_text("1 / 2  ·  ✓1 ✗2")
    assert scores(page, store).items() >= {"anais": 1, "noe": 2, "ines": 0}.items()
    page.keyboard.type("m")
    assert scores(page, store)["ines"] == 1
    assert result(out, "ines")["comment"] == "Name an <application>."

    follow(page, "h")
    assert not re.search("|".join(ANSWERS), page.content() + page.url)
    # The key of 0 on a French keyboard.
    page.keyboard.type("j")
    page.locator(".current").dispatch_event("keydown", {"key": "à", "code": "Digit0"})
    assert scores(page, store)["loic"] == 0.5


def test_what_is_typed_is_saved_when_it_says_so_and_where_it_was_meant(store, address, window):
    page = window(f"{address}question?id=f_measure")
    first = card(page, "anais")
    expect(first.locator("h2.who")).to_have_text("loic and 2 more")
    expect(first.locator("> .changes ins")).to_contain_text("return tp / 3")

    def marked():
        return [scores(page, store, "f_measure")[name] for name in ("noe", "theo", "zoe")]

    # Enter moves on in an automatic exercise, and off the last card.
    page.keyboard.type("p1\np2\np3\np4\n")
    assert marked() == [1, 2, 3]

    go_to(page, "anais")
    expect(first.locator(".saved")).to_be_visible()
    for key, typed in (("p", "5"), ("b", "1"), ("c", "Not meant.")):
        page.keyboard.type(key + typed)
        expect(first.locator(".saved")).to_be_hidden()
        expect(first.locator(".unsaved")).to_be_visible()
        page.keyboard.press("Escape")
    assert (marked(), result(store.folder, "noe", "f_measure")["comment"]) == ([1, 2, 3], "")

    page.keyboard.type("p1/2\n")
    expect(first.locator(".typo")).to_have_text("1/2 could mean 0.5 or 4: type one of them.")
    page.keyboard.type("9\n")
    expect(first.locator(".typo")).to_contain_text("between 0 and 8")
    expect(first.get_by_label("Points")).to_be_focused()
    page.keyboard.type("4\ncTo be cleared.\nb1\nx")
    assert (marked(), result(store.folder, "theo", "f_measure")["comment"]) == ([4, 0, 3], "")

    # Keys that come while the next page is on its way.
    page.goto(f"{address}question?id={TEXT}")
    with page.expect_navigation():
        page.evaluate(
            """keys => keys.forEach(key => document.activeElement.dispatchEvent(
                new KeyboardEvent("keydown", {key, bubbles: true})))""",
            ["1", "ArrowRight", "2", "a"],
        )
    assert set(scores(page, store).values()) == {0, 1}


def test_a_changed_answer_stays_flagged_until_it_is_judged_again(store, address, window):
    page = window(f"{address}question?id={TEXT}")
    page.keyboard.type("p1\np1\np1\np1\n")
    saved(page)
    for name in ("loic", "theo", "zoe"):
        store.save(hand_in(name, f"Rewritten by {name}."))
    go_to(page, "zoe")
    page.keyboard.type("p2\n")
    expect(card(page, "zoe").get_by_text("This answer has just changed")).to_be_visible()

    page.reload()
    expect(page.locator(".stale")).to_have_count(3)
    expect(card(page, "theo").locator(".before")).to_have_text(ANSWERS["theo"])
    go_to(page, "theo")
    page.keyboard.type("cA remark is no judgement.\n")
    saved(page)
    expect(page.locator(".stale")).to_have_count(3)
    page.keyboard.type("p1\n")
    go_to(page, "loic")
    page.keyboard.type("g")
    saved(page)
    page.reload()
    expect(page.locator(".stale h2.who")).to_have_text(["zoe"])


def test_a_save_over_an_unseen_mark_shows_both(store, address, window):
    ada, grace = (window(f"{address}question?id={TEXT}") for _ in range(2))
    grace.keyboard.type("wGrace\n")
    for student in ("anais", "theo", "zoe"):
        go_to(ada, student)
        ada.keyboard.type("1")
    saved(ada)

    go_to(grace, "anais")
    grace.keyboard.type("a")
    expect(grace.locator("#refused")).to_be_visible()
    expect(card(grace, "anais").locator(".conflict dl")).to_have_text(
        re.compile(r"Ada, .*1 / 2\s+·\s+✓1 ✗2Yours, not saved2 / 2")
    )
    assert scores(grace, store)["noe"] == 1
    grace.keyboard.type("sy")
    assert scores(grace, store)["noe"] == 2
    history = card(grace, "anais").locator(".history li")
    expect(history).to_have_text([re.compile(r"Grace, .*\d{4}.*2 / 2"), re.compile("Ada, .*1 / 2")])

    expect(card(grace, "zoe").locator(".elsewhere")).to_contain_text("Ada has marked it")
    go_to(grace, "theo")
    grace.keyboard.type("0")
    expect(grace.locator("#refused")).to_be_visible()
    grace.keyboard.type("su")
    expect(card(grace, "theo").get_by_label("Points")).to_have_value("1")
    expect(grace.locator(".current h2.who")).to_have_text("loic")
    assert scores(grace, store)["theo"] == 1


def test_a_narrow_french_page_says_when_the_server_has_gone(store, window, grader):
    with reviewing(store.folder, "--lang", "fr") as (address, process):
        page = window(page_of(address, "zoe"), width=360)
        page.keyboard.type("p8\nb1,5\na")
        expect(page.locator("#total")).to_have_text("11,5")
        saved(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        process.kill()
        process.wait()
        page.keyboard.type("kp0\n")
        expect(page.locator("#unsaved")).to_be_visible()
    grader("export", store.folder, "--scale", 20)
    assert grades(store.folder / "export", "grade")["zoe"] == "20"
