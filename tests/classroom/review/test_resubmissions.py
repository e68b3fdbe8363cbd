"""What a decision is worth once the files or the batch have changed."""

import shutil

import pytest

from tests.classroom.review.reviewing import (
    TEXT,
    ask,
    feedback,
    follow,
    give,
    grades,
    on_screen,
    page_of,
    reviewing,
    saved,
)

ONLY = f"ba_all_negative,f_measure,{TEXT}"
RIGHT = "ba_all_negative = 0.5\n"
HELPED = "def half(tp):\n    return tp / 2\ndef f_measure(tp, fn, fp, beta):\n    return half(tp)\n"
FIRST = {
    "mends.pdf": "%PDF-1.4 one",
    "insists.pdf": "%PDF-1.4 one",
    "waits.pdf": "%PDF-1.4 one",
    "breaks.py": f"{TEXT} = 'It weighs recall.'\n",
    "helper.py": HELPED,
    "elsewhere.py": HELPED,
    "rewrites.py": f"{TEXT} = 'No idea.'\n",
}
SECOND = {
    "mends.py": RIGHT,
    "insists.pdf": "%PDF-1.4 two",
    "waits.pdf": FIRST["waits.pdf"],
    "breaks.ipynb": '{"cells": [',
    "helper.py": HELPED.replace("/ 2", "/ 3"),
    "elsewhere.py": RIGHT + HELPED,
    "rewrites.py": f"{TEXT} = 'It weighs recall.'\n",
}


def batch(grader, folder, files, *options, only=ONLY):
    shutil.rmtree(folder / "in", ignore_errors=True)
    (folder / "in").mkdir()
    for name, content in files.items():
        (folder / "in" / name).write_text(content)
    return grader("batch", "in", "--out", "out", "--only", only, "--jobs", 1, *options, cwd=folder)


@pytest.fixture(scope="module")
def resubmitted(grader, browser, tmp_path_factory):
    """The review runs throughout, and the second batch is in French."""
    folder = tmp_path_factory.mktemp("resubmitted")
    batch(grader, folder, FIRST)
    with reviewing(folder / "out") as (address, _):
        page = browser.new_page()
        for student in ("mends", "insists", "waits"):
            page.goto(page_of(address, student))
            follow(page, "z")
        give(address, "breaks", share=1)
        give(address, "rewrites", comment="Try again.")
        for student in ("helper", "elsewhere"):
            give(address, student, "f_measure", share=0.5)
        batch(grader, folder, SECOND, "--lang", "fr")
        page.goto(page_of(address, "breaks") + f"#{TEXT}-{on_screen(address, 'breaks')['student']}")
        page.keyboard.type("g")
        saved(page)
        assert page.locator(".stale").count() == 0
        give(address, "mends", "f_measure", share=0)
    assert grader("export", folder / "out").returncode == 0
    return folder


def test_settling_lapses_with_its_hand_in(resubmitted):
    given = grades(resubmitted / "out" / "export", "grade")
    assert given.items() >= {"mends": "1", "insists": "", "waits": "0", "breaks": ""}.items()


def test_a_changed_helper_flags_an_override_and_a_rewrite_flags_a_comment(resubmitted):
    warnings = (resubmitted / "out/export/warnings.txt").read_text("utf-8")
    assert f"earlier mark kept [2]: helper (f_measure); rewrites ({TEXT})\n" in warnings


def test_a_running_review_writes_pages_in_the_language_of_the_last_batch(resubmitted):
    assert "Corrigé par votre enseignant" in feedback(resubmitted / "out", "mends")
    assert 'lang="fr"' in (resubmitted / "out" / "index.html").read_text("utf-8")


def test_marks_on_a_dropped_question_are_pointed_out_everywhere(resubmitted, grader, tmp_path):
    out = shutil.copytree(resubmitted / "out", tmp_path / "out")
    with reviewing(out) as (address, _):
        said = batch(grader, tmp_path, SECOND, "--lang", "en", only=f"ba_all_negative,{TEXT}")
        overview = ask(address)[1]
    assert "Marks on a dropped question: 3 (elsewhere, helper, mends)" in said.stdout
    assert "its 3 mark(s) do not count" in overview and "id=f_measure" not in overview
    grader("export", out)
    assert "no longer counts [3]" in (out / "export" / "warnings.txt").read_text("utf-8")
