"""Run the real `grader review`, and read what it has written."""

import http.client
import json
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.classroom.stored_class import table

TEXT = "beta_role_text"

# For a busy machine.
expect.set_options(timeout=30_000)


@contextmanager
def reviewing(out, *options, warns=""):
    command = [sys.executable, "-P", "-m", "grader", "review", out, "--lang", "en"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*command, "--marker", "Ada", *options], **pipes) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0], process
        finally:
            process.terminate()
        warnings = process.communicate()[1]
        assert warns in warnings if warns else warnings == ""
        assert process.returncode in (0, -signal.SIGKILL)


def ask(address, body=None, **headers):
    """The status, the content and the headers."""
    url = urlsplit(address)
    body = json.dumps(body) if isinstance(body, dict) else body
    with closing(http.client.HTTPConnection(url.netloc)) as connection:
        connection.request("POST" if body else "GET", f"{url.path}?{url.query}", body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode("utf-8", "replace"), response.headers


def page_of(address, student):
    """The address of a student's page."""
    return address + re.search(rf'(student\?id=\w+)"><bdi>{student}<', ask(address)[1])[1]


def on_screen(address, student, exercise=TEXT):
    """What `POST /mark` needs to know of an answer."""
    pattern = rf'data-student="(\w+)" data-exercise="{exercise}" data-digest="(\w+)"'
    handle, digest = re.search(pattern, ask(page_of(address, student))[1]).groups()
    return {"student": handle, "exercise": exercise, "digest": digest}


def give(address, student, exercise=TEXT, **change):
    status, content, _ = ask(f"{address}mark", on_screen(address, student, exercise) | change)
    assert status == 200, content
    return json.loads(content)


def follow(page, keys):
    with page.expect_event("load"):
        page.keyboard.press(keys) if keys.startswith("Arrow") else page.keyboard.type(keys)


def saved(page):
    expect(page.locator("[data-show=saving]")).to_have_count(0)


def card(page, student):
    member = page.locator(".members bdi").get_by_text(student, exact=True)
    return page.locator(".answer").filter(has=member)


def go_to(page, student):
    """By keyboard."""
    page.keyboard.type("k" * page.locator(".answer").count())
    wanted = card(page, student)
    place = wanted.evaluate("card => [...document.querySelectorAll('.answer')].indexOf(card)")
    page.keyboard.type("j" * place)
    expect(wanted).to_be_in_viewport()


def result(out, student, exercise=TEXT):
    content = json.loads((out / "students" / student / "result.json").read_bytes())
    return next(e for e in content["exercises"] if e["id"] == exercise)


def feedback(out, student):
    return (out / "students" / student / "feedback.html").read_text("utf-8")


def grades(folder, column):
    return {row["student"]: row[column] for row in table(folder / "grades.csv")}
