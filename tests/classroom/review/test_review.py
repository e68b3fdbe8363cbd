"""The real command, a real batch and a real browser."""

import http.client
import json
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.classroom.stored_class import table

TEXT = "beta_role_text"
ONLY = f"ba_all_negative,{TEXT},best_hypothesis_text"
MARKUP = "<img src=x onerror=alert(1)> **bold** {{ 7 * 7 }}"
ANSWERS = {"anais": "It weighs recall.", "loic": MARKUP, "noe": "It balances.", "zoe": "No idea."}


def hand_in(folder, student, text):
    source = f"ba_all_negative = 0.35\n{TEXT} = {text!r}\nbest_hypothesis_text = 'Recall.'\n"
    (folder / "in" / f"{student}.py").write_text(source)


@pytest.fixture(scope="module")
def batch(grader):
    def run(folder, *more):
        options = ("--out", "out", "--only", ONLY, "--jobs", 1, *more)
        process = grader("batch", "in", *options, cwd=folder)
        assert process.returncode == 0, process.stderr

    return run


@pytest.fixture(scope="module")
def graded(batch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (folder / "in").mkdir()
    for student, text in ANSWERS.items():
        hand_in(folder, student, text)
    (folder / "in" / "theo.pdf").write_bytes(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
    batch(folder)
    return folder


@pytest.fixture
def folder(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "class")


@contextmanager
def reviewing(folder, *options):
    command = [sys.executable, "-P", "-m", "grader", "review", folder / "out", "--lang", "en"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, *options], **pipes) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0], process
        finally:
            process.terminate()
        assert process.communicate()[1] == ""
        assert process.returncode in (0, -signal.SIGKILL)


@pytest.fixture
def page(browser):
    problems = []
    with closing(browser.new_page()) as page:
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        yield page
    assert not problems


def follow(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def result(folder, student, exercise=TEXT):
    content = json.loads((folder / "out" / "students" / student / "result.json").read_bytes())
    return next(e for e in content["exercises"] if e["id"] == exercise)


def grades(folder):
    return {row["student"]: row for row in table(folder / "out" / "grades.csv")}


def saved(page):
    expect(page.locator("[data-show=saving]")).to_have_count(0)


def test_a_class_is_marked_by_keyboard(folder, page):
    before = (folder / "out" / "index.html").read_bytes()
    with reviewing(folder) as (address, _):
        page.goto(address)
        follow(page, "n")
        expect(page.locator("aside")).to_contain_text("Model answer")
        expect(page.locator(".progress")).to_contain_text("0 / 4")
        assert page.locator(".written").nth(1).inner_text() == MARKUP

        page.keyboard.type("2c")
        page.keyboard.type("Say <why>, 1 or 2.\n1p7\n")
        expect(page.get_by_text("Give a number between 0 and 1.")).to_be_visible()
        page.keyboard.type("p0,25\n2x")
        expect(page.locator(".progress")).to_contain_text("3 / 4")
        saved(page)
        assert [result(folder, s)["score"] for s in ANSWERS] == [1, 0.5, 0.25, 0]
        assert [result(folder, s)["status"] for s in ("anais", "zoe")] == ["passed", "review"]
        feedback = (folder / "out" / "students" / "loic" / "feedback.html").read_text("utf-8")
        assert "Say &lt;why&gt;, 1 or 2." in feedback

        follow(page, "h")
        assert not re.search("|".join(ANSWERS), page.content() + page.url)
        # The key of 0 on a French keyboard.
        page.locator(".current").dispatch_event("keydown", {"key": "à", "code": "Digit0"})
        expect(page.locator("#finished")).to_be_visible()
        follow(page, "ArrowRight")
        expect(page.locator("aside")).to_contain_text("best_hypothesis_text")
        follow(page, "o")
        expect(page.locator("#written")).to_contain_text("4 / 4")
        assert not re.search("|".join(ANSWERS), page.content())
        with page.expect_navigation():
            page.click("#attention a")
        assert "theo" not in page.content()
    assert [grades(folder)[student][TEXT] for student in ANSWERS] == ["1", "0.5", "0.25", "0"]
    assert (folder / "out" / "index.html").read_bytes() != before


def test_overrides_survive_a_kill_and_reach_the_export(folder, page, grader):
    page.set_viewport_size({"width": 360, "height": 700})
    with reviewing(folder, "--lang", "fr") as (address, process):
        page.goto(address)
        page.click("#attention a")
        page.get_by_role("button", name="Confirmer le zéro").click()
        expect(page.locator("#undecided")).to_be_hidden()
        page.goto(address)
        with page.expect_navigation():
            page.get_by_role("link", name="zoe").click()
        page.keyboard.type("p1\ncThe statement was unclear.\n")
        expect(page.locator("#total")).to_have_text("1")
        saved(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        process.kill()
        process.wait()
        page.keyboard.type("p0\n")
        expect(page.locator("#unsaved")).to_be_visible()
    overridden = result(folder, "zoe", "ba_all_negative")
    assert (overridden["status"], overridden["mistake"]) == ("passed", None)
    grader("export", folder / "out", "--scale", 30)
    exported = {row["student"]: row["grade"] for row in table(folder / "out/export/grades.csv")}
    assert (exported["zoe"], exported["noe"], exported["theo"]) == ("10", "0", "0")


def test_marks_outlive_a_regrade_during_the_review_and_a_change_of_points(folder, page, batch):
    (folder / "mine" / "exercises").mkdir(parents=True)
    (folder / "mine" / "exercises" / "__init__.py").write_text(
        "from grader.author import Assignment, Text\n"
        f"ASSIGNMENT = Assignment(title=Text(en='T'), extends_built_in=True,"
        f" points={{'{TEXT}': 4}})"
    )
    with reviewing(folder) as (address, _):
        page.goto(f"{address}question?id={TEXT}")
        page.keyboard.type("112")
        saved(page)
        hand_in(folder, "noe", "Rewritten after the mark.")
        hand_in(folder, "zoe", "Rewritten while on screen.")
        hand_in(folder, "ines", "A late arrival.")
        batch(folder, "--assignment", "mine")
        page.keyboard.type("1")
        expect(page.get_by_text("This answer has just changed").last).to_be_visible()
        scores = [result(folder, student)["score"] for student in ANSWERS]
        assert scores == [2, 2, 4, 2]

        page.reload()
        expect(page.locator(".stale h2")).to_have_text(["noe", "zoe"])
        expect(page.locator(".stale pre")).to_have_text("It balances.")
        expect(page.locator(".progress")).to_contain_text("2 / 5")
        page.keyboard.type("ncA comment alone settles nothing.\n")
        saved(page)
        expect(page.locator(".stale")).to_have_count(2)
        page.keyboard.type("g")
        expect(page.locator(".stale h2")).to_have_text(["zoe"])
    assert grades(folder)["noe"][TEXT] == "4"


def test_only_the_printed_address_is_served(folder, grader):
    with reviewing(folder) as (address, process):
        url = urlsplit(address)
        sockets = psutil.Process(process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}

        def ask(path, body=None, **headers):
            with closing(http.client.HTTPConnection(url.netloc)) as connection:
                connection.request("POST" if body else "GET", path, body, headers)
                response = connection.getresponse()
                return response.status, response.read().decode(), response.headers

        status, text, headers = ask(url.path)
        assert status == 200
        assert "script-src 'self';" in headers["Content-Security-Policy"]
        handle = re.search(r"student\?id=(\w+)", text)[1]
        change = {"student": handle, "exercise": TEXT, "digest": "", "share": 1}
        mark = f"{url.path}mark"
        for path in ("/", "/review.js", f"/{'0' * 32}/", f"{url.path[:-2]}/", "/%C3%A9/"):
            assert ask(path)[0] == 403
        assert ask(url.path, Host=f"example.org:{url.port}")[0] == 403
        assert ask(mark, json.dumps(change), Origin="http://example.org")[0] == 403
        assert ask(f"{url.path}student?id=nobody")[0] == 404
        assert ask(f"{url.path}question?id=nothing")[0] == 404
        for wrong in ({"share": 2}, {"share": "1"}, {"comment": "x" * 5001}):
            assert ask(mark, json.dumps(change | wrong))[0] == 400
        assert ask(mark, json.dumps(change | {"exercise": "smote"}))[0] == 404
        assert ask(mark, "x" * 100_001)[0] == 413

        second = grader("review", folder / "out", "--port", url.port)
        assert (second.returncode, "is not available" in second.stderr) == (2, True)
    assert not (folder / "out" / "private" / "marks.sqlite3").exists()
