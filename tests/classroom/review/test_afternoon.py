"""A class of 60, from Moodle's download to its worksheet, marked by two people by keyboard."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from grader.classroom.marks import Marks
from grader.classroom.similarity.groups import plain_form
from grader.classroom.storage.store import Store
from tests.classroom.made_up_class import BATCH_OPTIONS, SENTENCES, WRITTEN, zipped
from tests.classroom.review.reviewing import follow, reviewing, saved
from tests.classroom.stored_class import table

ROLE, CHOICE = WRITTEN
# For the good, the middling and the poor sentence of each question.
KEYS, SHARES = ("a", "1\n", "0"), (1, 0.5, 0)


def rank(exercise, text):
    """Which of the question's sentences it starts with."""
    starts = [plain_form(sentence)[:3] for sentence in SENTENCES[exercise]]
    return starts.index(plain_form(text)[:3])


def mark_all(page, exercise):
    while page.locator(".current").count():
        offer = page.locator(".current .offer").is_visible()
        text = page.locator(".current .written").inner_text()
        page.keyboard.type("m" if offer else KEYS[rank(exercise, text)])
    saved(page)
    expect(page.locator("#finished")).to_be_visible()


def second_download(made, folder):
    """One student has rewritten an answer, and the absent one has handed in at last."""
    with zipfile.ZipFile(made.download) as first:
        files = {name: first.read(name) for name in first.namelist()}
    rewriter = made["original"]
    (name,) = (name for name in files if name.startswith(rewriter.folder))
    files[f"{made.absent.folder}_assignsubmission_file/td.py"] = files[name]
    files[name] += f"{ROLE} = 'β règle tout, finalement.'\n".encode()
    (folder / "again.zip").write_bytes(zipped(files))
    return folder / "again.zip"


def test_two_markers_take_a_class_of_sixty_to_its_export(afternoon, grader, window, tmp_path):
    made, graded, _ = afternoon
    out = shutil.copytree(graded, tmp_path / "out")
    with reviewing(out) as (address, _):
        ada, grace = window(address), window(address)
        follow(ada, "n")
        follow(grace, "wGrace\nn")
        ada.keyboard.type(KEYS[rank(ROLE, ada.locator(".current .written").inner_text())])
        saved(ada)
        grace.keyboard.type("p0,25\n")
        expect(grace.locator("#refused")).to_be_visible()
        grace.keyboard.type("su")
        follow(grace, "ArrowRight")
        mark_all(grace, CHOICE)
        mark_all(ada, ROLE)

        again = grader("batch", second_download(made, tmp_path), "--out", out, *BATCH_OPTIONS)
        assert "graded: 2. Unchanged: 59" in again.stdout
        assert f"Marks to look at again: 1 ({made['original'].folder})" in again.stdout
        for page, exercise, offers in ((ada, ROLE, 1), (grace, CHOICE, 1)):
            page.reload()
            expect(page.locator(".offer:visible")).to_have_count(offers)
            mark_all(page, exercise)

        for _ in ("pdf", "untouched"):
            follow(ada, "o")
            with ada.expect_event("load"):
                ada.locator("#attention a").first.press("Enter")
            follow(ada, "z")

    exported = grader("export", out, "--moodle", made.worksheet)
    assert "left empty" not in exported.stdout + exported.stderr
    sheet = {row["Identifiant"]: row["Note"] for row in table(out / "export/moodle-worksheet.csv")}
    answers = 0
    for record in Store(out).records():
        texts = [e for e in record.result.exercises if e.written]
        answers += len(texts)
        written = sum(SHARES[rank(e.id, e.written)] * e.max_score for e in texts)
        grade = 20 * (record.result.score + written) / record.result.max_score
        given = float(sheet.pop(f"Participant{record.platform_id}").replace(",", "."))
        assert given == pytest.approx(grade, abs=0.0051)
    assert not sheet and len(list(out.glob("export/feedback/*.html"))) == 61

    histories = Marks(out).histories()
    given = {(e, m.marker, m.given_at) for (_, e), marks in histories.items() for m in marks if e}
    assert {decision[:2] for decision in given} == {(ROLE, "Ada"), (CHOICE, "Grace")}
    assert (len(given), answers) == (27, 118)
