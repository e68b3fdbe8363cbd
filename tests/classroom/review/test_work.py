"""A student's work on its card, their own files, and the groups of wrong functions."""

import io
import json
from base64 import b64decode

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader, PdfWriter
from pypdf.generic import DictionaryObject, NameObject, TextStringObject

from tests.classroom.review.reviewing import TEXT, card, page_of, reviewing
from tests.compatibility.make_data import PIXEL

SCRIPT = "<script>document.title = 'ran'</script>"
F_MEASURE = """\
def f_measure(tp, fn, fp, beta):
    {name} = beta**2
    return (1 + {name}) * tp / ((1 + {name}) * tp + {name} * fn {end})
"""
FUNCTIONS = {
    "ines": F_MEASURE.format(name="b2", end="- fp"),
    "loic": F_MEASURE.format(name="weight", end="- fp"),
    "noe": F_MEASURE.format(name="b2", end="+ fp + 7"),
    "theo": F_MEASURE.format(name="b2", end="+ fp").replace("beta**2", "beta"),
    "zoe": F_MEASURE.format(name="weight", end="+ fp").replace("beta**2", "1 * beta"),
}


def notebook():
    output = {"output_type": "display_data", "metadata": {}, "data": {"text/html": SCRIPT}}
    text = f"**Answer `{TEXT}`**\n\n$\\beta^2$ weighs recall. ![sketch](attachment:b.png){SCRIPT}"
    cells = [
        {"cell_type": "code", "source": "ba_all_negative = 0.5", "outputs": [output]},
        {"cell_type": "markdown", "source": text, "attachments": {"b.png": {"image/png": PIXEL}}},
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def pdf_with_a_script():
    writer, content = PdfWriter(), io.BytesIO()
    writer.add_blank_page(200, 200)
    action = DictionaryObject({NameObject("/S"): NameObject("/JavaScript")})
    action[NameObject("/JS")] = TextStringObject("app.alert('ran')")
    writer.root_object[NameObject("/OpenAction")] = action
    writer.write(content)
    return content.getvalue()


@pytest.fixture(scope="module")
def out(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    (ada := folder / "in" / "ada").mkdir(parents=True)
    (ada / "td.ipynb").write_text(notebook())
    (ada / "page.html").write_text(SCRIPT)
    (ada / "drawing.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg">{SCRIPT}</svg>')
    (ada / "photo.png").write_bytes(b64decode(PIXEL))
    (ada / "report.pdf").write_bytes(pdf_with_a_script())
    for name, code in FUNCTIONS.items():
        (folder / "in" / f"{name}.py").write_text(code)
    options = ("--out", "out", "--only", f"f_measure,{TEXT}", "--jobs", 1)
    grader("batch", "in", *options, cwd=folder, env={"GRADER_NO_REPAIRS": ""})
    return folder / "out"


@pytest.fixture(scope="module")
def address(out):
    with reviewing(out) as (address, _):
        yield address


def test_maths_and_pictures_show_and_files_open_without_their_scripts(address, window):
    page = window(f"{address}question?id={TEXT}")
    expect(page.locator(".written math msup")).to_be_visible()
    expect(page.locator(".written img")).to_have_js_property("naturalWidth", 1)
    with page.expect_popup() as opened:
        page.keyboard.type("f")
    expect(opened.value.locator("img")).to_have_js_property("naturalWidth", 1)
    assert opened.value.title() == "td.ipynb · ada"

    page.goto(page_of(address, "ada"))
    links = {a.inner_text(): a.evaluate("a => a.href") for a in page.locator("p.files a").all()}
    shown = {"page.html": "pre", "drawing.svg": "img", "photo.png": "img"}
    for name, tag in shown.items():
        page.goto(links[name])
        assert (page.title(), page.locator(tag).count()) == (f"{name} · ada", 1)
    served = page.request.get(links["report.pdf"])
    assert served.headers["content-type"] == "application/pdf" and b"alert" not in served.body()
    assert len(PdfReader(io.BytesIO(served.body())).pages) == 1
    assert b"alert" in page.request.get(links["report.pdf"] + "&download").body()


def test_wrong_functions_are_grouped_by_mistake_or_else_by_what_they_return(address, window):
    page = window(f"{address}question?id=f_measure")
    groups = [
        each.locator(".members b").all_text_contents() for each in page.locator(".answer").all()
    ]
    assert sorted(groups) == [["ines", "loic"], ["noe"], ["theo", "zoe"]]
    expect(card(page, "ines").locator("> .changes ins")).to_contain_text("fn + fp")


def test_the_class_report_lists_the_groups_that_have_no_name(out, window):
    page = window((out / "index.html").as_uri())
    page.click("#unnamed summary")
    assert page.locator("#unnamed .names a").all_inner_texts() == ["ines", "loic"]
    expect(page.locator("#unnamed ins")).to_contain_text("fn + fp")


def test_the_failing_call_is_copied_from_a_returned_page(out, grader, window):
    grader("export", out)
    page = window((out / "export" / "feedback" / "noe.html").as_uri())
    page.context.grant_permissions(["clipboard-read"])
    page.locator("#f_measure button").click()
    assert "f_measure(" in page.evaluate("navigator.clipboard.readText()")
