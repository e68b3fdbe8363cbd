"""Whatever a student writes, prints or raises stays text, in every output of `grader check`."""

import json
import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

HTML = "<img src=x onerror=alert(1)>"
MARKDOWN = "[link](page) **bold** $x^2$ {value}"
HOSTILE = (
    f"{HTML}</pre></title><script>alert(1)</script>]]> {MARKDOWN}\n"
    "::stop-commands::a\n \t::add-mask::b\r::debug::c\u2028::group::d\n:\x00:echo::on\n"
    "##[error]e #\u200d#[group]f\n```\n````\n# title\n"
    "\x1b[2J\x1b]0;title\x07\x9b1m\x08\u202e\u2066\ufffe\x0b%0A::warning::g"
)
UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe]")
NAME = f"::error::{HTML}##[error]\x1b[2J\u202e,line=9\n::debug::.py"
SOURCE = f"""\
HOSTILE = {HOSTILE!r}
raise ValueError(HOSTILE)

def f_measure(tp, fn, fp, beta):
    # {HTML} \u202e\x1b[2J ##[error]
    print(HOSTILE)
    raise type("<script>##[error]", (Exception,), {{}})(HOSTILE + "\\udc80")

def balanced_accuracy(tp, fn, fp, tn):
    return HOSTILE

ba_all_negative = beta_role = beta_role_text = HOSTILE
"""
ONLY = ("--only", "f_measure,balanced_accuracy,ba_all_negative,beta_role,beta_role_text")


@pytest.fixture(scope="module")
def outputs(check, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    kinds = ("junit", "gradescope", "classroom50")
    options = [part for kind in kinds for part in (f"--{kind}", folder / kind)]
    local = check(SOURCE, *ONLY, *options, name=NAME)
    assert local.statuses["f_measure"] == "error"
    env = {"GITHUB_STEP_SUMMARY": str(folder / "summary")}
    on_github = check(SOURCE, *ONLY, "--github", name=NAME, env=env)
    return {
        "html": local.html,
        "json": json.dumps(local.result),
        "terminal": local.process.stdout + local.process.stderr,
        "log": on_github.process.stdout + on_github.process.stderr,
        **{file.name: file.read_bytes().decode() for file in folder.iterdir()},
    }


def test_every_output_keeps_the_words_and_no_control_character(outputs):
    assert len(outputs) == 8
    for kind, output in outputs.items():
        assert "onerror=alert(1)" in output, kind
        assert not UNSEEN.search(output), kind
        if output.startswith("{"):
            strings = re.findall(r'"(?:[^"\\]|\\.)*"', output)
            assert not UNSEEN.search("".join(map(json.loads, strings))), kind


def test_the_page_shows_it_and_loads_nothing(outputs, browser):
    page, requests = browser.new_page(), []
    page.on("request", requests.append)
    page.set_content(outputs["html"])
    assert page.locator("script, img, a:not([href^='#']), .raised math").count() == 0
    assert HTML in page.title()
    for place in ("h1", "#beta_role_text .prose", ".printed", ".raised", "#f_measure .listing"):
        assert HTML in "".join(page.locator(place).all_text_contents()), place
    assert MARKDOWN in page.text_content(".printed")
    assert "[link](page)" in page.text_content("#beta_role_text .prose")
    assert requests == []
    # Were anything to slip through, the page's policy would still keep it from running.
    page.set_content(outputs["html"].replace("<main>", "<main><script>window.ran = 1</script>"))
    assert page.evaluate("window.ran") is None


def test_a_log_of_the_terminal_holds_no_workflow_command(outputs):
    assert "stop-commands" in outputs["terminal"]
    assert not re.search(r"^\s*::|##\[", outputs["terminal"], re.MULTILINE)


def test_the_only_workflow_commands_are_ours(outputs):
    commands = [line.split("::")[1].partition(" ") for line in outputs["log"].splitlines()]
    assert [name for name, _, _ in commands] == ["error"] * 4 + ["warning", "notice"]
    for _, _, properties in commands[:-1]:
        keys = [pair.partition("=")[0] for pair in properties.split(",")]
        assert keys == ["file", "line", "title"]
    assert "##[" not in outputs["log"]
    assert "%250A" in outputs["log"]


def test_the_job_summary_keeps_it_within_code_blocks(outputs):
    tokens = MarkdownIt().parse(outputs["summary"])
    assert {token.type for token in tokens if "alert" in token.content} == {"code_block"}
    assert not any(token.content == "title" for token in tokens)


def test_junit_is_well_formed(outputs):
    report = ElementTree.fromstring(outputs["junit"].encode())
    assert HTML in report.findtext(".//testcase[@name='f_measure']/error")


def test_gradescope_is_told_that_it_is_text(outputs):
    document = json.loads(outputs["gradescope"])
    formats = ("output_format", "test_output_format", "test_name_format")
    assert {document[name] for name in formats} == {"text"}
