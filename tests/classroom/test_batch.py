"""`grader batch` on a made-up class, and run again after each kind of change."""

import csv
import json
import shutil
from dataclasses import replace

import pytest

from grader.classroom.marks import Mark, Marks, seen
from grader.classroom.storage.store import Store

RIGHT, WRONG = "ba_all_negative = 0.5\n", "ba_all_negative = 0.65\n"


def result_of(out, student):
    return json.loads((out / "students" / student / "result.json").read_bytes())


def grades_of(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"] or row["name"]: row for row in csv.DictReader(file)}


def report_of(out):
    return (out / "index.html").read_text(encoding="utf-8")


def test_everybody_gets_a_row_and_none_a_silent_zero(afternoon):
    made, out, process = afternoon
    grades = grades_of(out)
    assert grades.keys() == {student.folder for student in made.students} | {made.absent.name}
    unscored = {name: row["state"] for name, row in grades.items() if not row["score"]}
    assert unscored == {
        made["pdf"].folder: "ungradable",
        made["untouched"].folder: "ungradable",
        made.absent.name: "absent",
    }
    assert "PDF" in result_of(out, made["pdf"].folder)["problem"]
    assert "starter" in result_of(out, made["untouched"].folder)["problem"]
    assert "Could not be graded: 2" in process.stdout and "Handed in nothing: 1" in process.stdout


def test_mess_and_an_endless_loop_cost_nothing_else(afternoon):
    made, out, _ = afternoon
    clean = result_of(out, made["clean"].folder)
    assert clean["score"] + clean["pending"] == clean["max_score"] and clean["sandboxed"]
    for quirk, unjudged in {"messy": [], "zipped": [], "endless-loop": ["f_measure"]}.items():
        exercises = result_of(out, made[quirk].folder)["exercises"]
        judged = ("passed", "partial", "failed", "review")
        assert [e["id"] for e in exercises if e["status"] not in judged] == unjudged


def test_the_copy_alone_is_found_similar(afternoon):
    made, _, process = afternoon
    pair = " / ".join(sorted([made["original"].folder, made["copy"].folder]))
    assert f"Similar pairs: 1 ({pair})" in process.stdout


def test_dates_come_from_the_worksheet(afternoon):
    made, out, _ = afternoon
    assert f"{Store(out).record(made['late'].folder).submitted_at:%F %R}" == "2026-03-15 10:30"


def test_the_seed_is_secret(afternoon):
    made, out, process = afternoon
    (seed,) = {result_of(out, student.folder)["seed"] for student in made.students}
    assert seed > 10**6 and str(seed) not in process.stdout
    assert not any(str(seed).encode() in page.read_bytes() for page in out.rglob("*.html"))


def test_the_report_in_a_browser(afternoon, browser):
    made, out, _ = afternoon
    page, requests = browser.new_page(viewport={"width": 360, "height": 700}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((out / "index.html").as_uri())
    assert requests == [page.url] and page.evaluate("document.body.scrollWidth") == 360
    assert page.locator("#similar .sides").count() == 2
    assert made.absent.name in page.inner_text("#attention")

    page.click("th.score")
    marks = [float(mark) for mark in page.locator("tbody b").all_inner_texts()]
    assert marks == sorted(marks) and len(marks) == 58
    page.fill("input", "exemple ELODIE")
    namesakes = [made["clean"].folder, made["homonym"].folder]
    assert sorted(page.locator("tbody a").all_inner_texts()) == namesakes

    commonest = page.locator("#mistakes details").first
    commonest.locator("summary").click()
    slug = commonest.locator("code").first.inner_text()
    results = (result_of(out, student.folder)["exercises"] for student in made.students)
    made_it = sum(any(e["mistake"] == slug for e in exercises) for exercises in results)
    assert commonest.locator("a").count() == made_it
    commonest.locator("a").first.click()
    assert "feedback.html#" in page.url and page.locator(":target").count() == 1


@pytest.fixture(scope="module")
def first_run(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    (folder / "in").mkdir()
    (folder / "in" / "ada.py").write_text(RIGHT)
    (folder / "in" / "roy.py").write_text(WRONG)
    batch_in(grader, folder)
    return folder


@pytest.fixture
def folder(first_run, tmp_path):
    return shutil.copytree(first_run, tmp_path / "copy")


def batch_in(grader, folder, *options, env=None):
    options = ("--only", "ba_all_negative", "--jobs", 1, *options)
    return grader("batch", "in", "--out", "out", *options, cwd=folder, env=env)


def test_only_what_changed_is_graded_and_marks_stay_with_their_student(grader, folder):
    source, out = folder / "in", folder / "out"
    result = Store(out).record("roy").result
    Marks(out).save("roy", "ba_all_negative", Mark(0.5, "", *seen(result, result.exercises[0])))
    (source / "roy.py").write_text("ba_all_negative = 0.35")
    (source / "Roy.txt").write_text(WRONG)
    (out / "students" / "ada" / "feedback.html").unlink()
    assert "graded: 2. Unchanged: 1" in batch_in(grader, folder).stdout
    scores = {student: row["score"] for student, row in grades_of(out).items()}
    assert scores == {"ada": "1", "roy": "0.5", "Roy-2": "0"}
    assert result_of(out, "roy")["score"] == 0.5 and "changed after you marked" in report_of(out)
    assert (out / "students" / "ada" / "feedback.html").exists()


def test_one_who_leaves_the_source_stays_until_their_folder_is_deleted(grader, folder):
    (folder / "in" / "ada.py").unlink()
    assert "Gone from the source: 1 (ada)" in batch_in(grader, folder).stdout
    assert grades_of(folder / "out")["ada"]["score"] == "1"
    shutil.rmtree(folder / "out" / "students" / "ada")
    batch_in(grader, folder)
    assert list(grades_of(folder / "out")) == ["roy"]


def test_a_fault_of_ours_and_a_damaged_record_are_graded_again(grader, folder):
    store = Store(folder / "out")
    record = store.record("ada")
    faulty = (replace(record.result.exercises[0], status="internal"),)
    store.save(replace(record, result=replace(record.result, exercises=faulty)))
    (store.private / "records" / "roy.msgpack").write_bytes(b"")
    assert "graded: 2. Unchanged: 0" in batch_in(grader, folder).stdout


def test_a_new_seed_is_used_and_kept_and_so_is_the_language(grader, folder):
    assert "fois : --seed, --lang" in batch_in(grader, folder, "--seed", 7, "--lang", "fr").stdout
    assert "Inchangées : 2" in batch_in(grader, folder).stdout
    assert result_of(folder / "out", "ada")["seed"] == 7


def test_a_change_of_option_or_of_assignment_regrades(grader, folder):
    assert "graded: 2" in batch_in(grader, folder, "--from-scratch").stdout
    (exercises := folder / "own" / "exercises").mkdir(parents=True)
    (folder / "own" / "reference").mkdir()
    for points in (3, 40):
        (exercises / "__init__.py").write_text(
            "from grader.author import Assignment, Text\n"
            "ASSIGNMENT = Assignment(title=Text(en='Own'), extends_built_in=True, "
            f"points={{'ba_all_negative': {points}}})"
        )
        batch_in(grader, folder, "--assignment", "own")
        assert result_of(folder / "out", "ada")["score"] == points


def test_without_a_sandbox_it_needs_consent(grader, folder):
    refused = batch_in(grader, folder, env={"GRADER_BACKEND": "spawn"})
    assert refused.returncode == 2 and "--no-sandbox" in refused.stderr
    assert "gVisor" in refused.stderr
    (folder / "in" / "roy.py").unlink()
    batch_in(grader, folder, "--no-sandbox", env={"GRADER_BACKEND": "spawn"})
    result = result_of(folder / "out", "ada")
    assert (result["score"], result["sandboxed"]) == (1, False)


def test_a_folder_that_holds_something_else_or_a_newer_format_is_left_alone(grader, folder):
    def refusal():
        before = sorted(folder.rglob("*"))
        process = batch_in(grader, folder)
        assert process.returncode == 2 and sorted(folder.rglob("*")) == before
        return process.stderr

    (folder / "out" / "private" / "settings.json").write_text('{"format": 99}')
    assert "newer version" in refusal()
    shutil.rmtree(folder / "out" / "private")
    assert "already holds something else" in refusal()


def test_students_read_neither_classmates_nor_results_and_their_text_stays_text(grader, folder):
    for name, path in {"peek": "in/ada.py", "seed": "out/private/settings.json"}.items():
        code = f"ba_all_negative = open({str(folder / path)!r}).read() and 0.5"
        (folder / "in" / f"{name}.py").write_text(code)
    (folder / "in" / "=<img src=x>\x1b[2J.pdf").write_text("%PDF-")
    # Being on the import path would make a folder readable, were it not hidden.
    process = batch_in(grader, folder, env={"PYTHONPATH": f"{folder}/in:{folder}/out"})
    grades = grades_of(folder / "out")
    assert grades["peek"]["score"] == grades["seed"]["score"] == "0"
    assert "<img" not in report_of(folder / "out") and "\x1b" not in process.stdout
    assert not any(cell.startswith("=") for row in grades.values() for cell in row.values())
