"""A student's kit and an instructor's grader on Windows Python, beside the same on Linux."""

import json
import re
import shutil
from itertools import takewhile

import pytest

from tests.classroom.made_up_class import EXERCISES, WRITTEN, make_class
from tests.classroom.review.reviewing import saved
from tests.classroom.stored_class import table
from tests.platforms.tools import CHECKOUT, EXAMPLES, TYPICAL_MISTAKES, WITH_REPAIRS, verdicts
from tests.platforms.wine import WindowsPython, windows

SLIP = """
def f_measure(tp, fn, fp, beta):
    top = (1 + beta**2) * tp
    return top / (top + beta**2 * fn - fp) if tp else 0.0
"""


@pytest.fixture(scope="module")
def variables(tmp_path_factory):
    with windows(tmp_path_factory.mktemp("windows")) as variables:
        yield variables


@pytest.fixture(scope="module")
def student(grader, variables, tmp_path_factory):
    folder = tmp_path_factory.mktemp("student")
    assert grader("release", folder / "kit").returncode == 0
    return WindowsPython.install(
        folder / "python", variables, *folder.glob("kit/*.whl"), "ipykernel", "nbclient"
    )


@pytest.fixture(scope="module")
def instructor(variables, tmp_path_factory):
    return WindowsPython.install(
        tmp_path_factory.mktemp("instructor") / "python", variables, CHECKOUT
    )


def checked(python, file, *options, cwd):
    printed = python.grader("check", file, "--json", "result.json", *options, cwd=cwd, status=1)
    result = json.loads((cwd / "result.json").read_bytes())
    assert not result["sandboxed"]
    return printed, result


def test_a_kit_gives_the_verdicts_of_linux(student, check, tmp_path):
    folder = tmp_path / "Mes devoirs d'été"
    folder.mkdir()
    shutil.copy(TYPICAL_MISTAKES, folder / "réponses.py")
    printed, result = checked(student, "réponses.py", cwd=folder)
    assert verdicts(result) == verdicts(check(folder / "réponses.py", env=WITH_REPAIRS).result)
    assert "✓" in printed and "✗" in printed


def test_a_kit_finds_the_faulty_line_and_stops_an_endless_loop(student, check, tmp_path):
    (tmp_path / "answers.py").write_text(SLIP + "def tomek_links(X, y):\n    while True: pass\n")
    options = "--only", "f_measure,tomek_links", "--timeout", 3
    _, result = checked(student, "answers.py", *options, cwd=tmp_path)
    assert verdicts(result) == verdicts(
        check(tmp_path / "answers.py", *options, env=WITH_REPAIRS).result
    )
    slip, loop = result["exercises"]
    assert [place["line"] for place in slip["repair"]["lines"]] == [4]
    assert loop["status"] == "timeout"


def test_a_notebook_checks_its_own_answer(student, tmp_path):
    (tmp_path / "run.py").write_text(f"""
from nbclient import execute
from nbformat.v4 import new_code_cell, new_notebook
cells = [{SLIP!r}, {SLIP.replace("- fp", "+ fp")!r}]
check = "import grader; grader.check('f_measure', lang='en')"
notebook = new_notebook(cells=[new_code_cell(c) for code in cells for c in (code, check)])
for cell in execute(notebook, timeout=600).cells[1::2]:
    print(cell.outputs[0].data["text/plain"].partition("\\n")[0])
""")
    printed = student.run("run.py", cwd=tmp_path)
    assert re.findall(r"f_measure: (\w+)", printed) == ["Failed", "Passed"]


def test_each_save_is_graded(student, tmp_path):
    (tmp_path / "answers.py").write_text("ratio_20_80 = 0.2")
    command = "-m", "grader", "check", "answers.py", "--only", "ratio_20_80", "--watch"
    with student.start(*command, cwd=tmp_path) as process:

        def next_report():
            return "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))

        assert "Failed" in next_report()
        (tmp_path / "answers.py").write_text("ratio_20_80 = 20 / 80")
        assert "Passed" in next_report()


@pytest.mark.parametrize(("file", "status"), [("all_right.py", 0), ("typical_mistakes.py", 1)])
def test_frames_models_and_figures_get_the_verdicts_of_linux(
    instructor, check, tmp_path, file, status
):
    answers = EXAMPLES / "submissions" / "rents" / file
    options = "--assignment", EXAMPLES / "rents"
    instructor.grader("check", answers, *options, "--json", "r.json", cwd=tmp_path, status=status)
    result = json.loads((tmp_path / "r.json").read_bytes())
    assert verdicts(result) == verdicts(check(answers, *options, env=WITH_REPAIRS).result)


def test_a_class_goes_from_the_download_to_the_export(instructor, grader, browser, tmp_path):
    made = make_class(tmp_path, size=7, quirks=("clean", "messy", "zipped", "pdf", "homonym"))
    batch = "batch", made.download, "--only", ",".join(EXERCISES + WRITTEN), "--seed", 7
    assert "--no-sandbox" in instructor.grader(*batch, "--out", "windows", cwd=tmp_path, status=2)
    instructor.grader(*batch, "--out", "windows", "--no-sandbox", cwd=tmp_path)
    assert grader(*batch, "--out", "linux", cwd=tmp_path, env=WITH_REPAIRS).returncode == 0
    for student in made.students:
        results = (tmp_path / out / "students" / student.folder for out in ("windows", "linux"))
        there, here = (json.loads((folder / "result.json").read_bytes()) for folder in results)
        assert verdicts(there) == verdicts(here)

    with instructor.start("-m", "grader", "review", "windows", "--no-browser", cwd=tmp_path) as run:
        page = browser.new_page()
        page.goto(re.search(r"http\S+", run.stdout.readline())[0] + f"question?id={WRITTEN[0]}")
        marked = re.findall(r"\((\d+)\)", page.locator(".current .members").text_content())
        page.keyboard.type("cÀ revoir ✓\np0,25\n")
        saved(page)

    export = "export", "windows", "--moodle", made.worksheet
    instructor.grader(*export, cwd=tmp_path)
    folder = tmp_path / "windows" / "export"
    grades = table(folder / "grades.csv")
    assert len(grades) == len(made.students) + 1
    given = {row["platform_id"] for row in grades if row[WRITTEN[0]].replace(",", ".") == "0.25"}
    assert marked and given == set(marked)

    # Like Excel, Python keeps a file that it has open from being replaced.
    before = {file: file.read_bytes() for file in folder.rglob("*.*")}
    hold = "f = open('windows/export/grades.xlsx'); print(flush=True); input()"
    with instructor.start("-c", hold, cwd=tmp_path) as excel:
        excel.stdout.readline()
        assert "grades.xlsx" in instructor.grader(*export, "--step", 1, cwd=tmp_path, status=2)
    assert {file: file.read_bytes() for file in folder.rglob("*.*")} == before
