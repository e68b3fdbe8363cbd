"""A second batch grades what changed, and all that changed."""

import json
import shutil
import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest

import grader as engine
from grader.assignment import load_assignment
from grader.classroom.batch.rules import rules_of
from grader.classroom.marks import Mark, Marks
from grader.classroom.storage.store import Settings, Store
from grader.paths import bundled_folder
from grader.text import Text
from tests.classroom.stored_class import table

COURSE = {
    "exercises/__init__.py": """
from grader.author import Assignment, Close, Function, Text
from exercises.sizes import SIZES

def cases(rng):
    return [(rng.uniform(1, 9, size),) for size in SIZES]

def halves(rng):
    return [(float(n),) for n in rng.integers(9, 99, 3)]

TEXT = Text(en="Do it.")
SCALE = Function("scale(x)", title=TEXT, statement=TEXT, points=4, cases=cases)
HALF = Function("half(n)", title=TEXT, statement=TEXT, points=2, cases=halves, judge=Close(1e-4))
ASSIGNMENT = Assignment(title=Text(en="Course"), sections={TEXT: [SCALE, HALF]})
""",
    "exercises/sizes.py": "SIZES = [2, 3]\n",
    "exercises/notes.txt": "1",
    "reference/tools.py": """
import functools
import numpy as np

WEIGHTS = np.array([1.0, 1.0])

class Factor:
    base = 1

    def value(self, extra=0):
        return self.base * WEIGHTS.sum() + extra

@functools.cache
def factor():
    return Factor().value()
""",
    "reference/answers.py": """
from grader.author import mistake, solution
from reference.tools import factor

@solution("scale")
def scale(x):
    return factor() * x

@mistake("scale", en="That is its square.", credit=0.5)
def squared(x):
    return x**2

@solution("half")
def half(n):
    return n / 2
""",
}
ZOE = "def scale(x):\n    return x * x\ndef half(n):\n    return n // 2\n"
FLOORED = (
    '@mistake("half", en="It is floored.")\ndef floored(n):\n    return n // 2\n\n@solution("half")'
)


def write_course(folder, old="", new=""):
    assert not old or sum(text.count(old) for text in COURSE.values()) == 1
    for name, text in COURSE.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text.replace(old, new))
    return folder


def rules(folder):
    return rules_of(Settings(seed=1, lang="en"), load_assignment(folder))


@pytest.mark.parametrize(
    ("old", "new", "regraded"),
    [
        ("def half(n):", "# A comment.\n\ndef half(n):", []),
        ('"Course"', '"Another title"', []),
        ('@solution("half")', FLOORED, ["half"]),
        ("n / 2", "n / 3", ["half"]),
        ("1e-4", "1e-2", ["half"]),
        ("points=2", "points=3", ["half"]),
        ("9, 99", "9, 98", ["half"]),
        ("its square", "squared", ["scale"]),
        ("credit=0.5", "credit=0.25", ["scale"]),
        ("[2, 3]", "[2, 4]", ["scale"]),
        ("[1.0, 1.0]", "[1.0, 2.0]", ["scale"]),
        ("base = 1", "base = 2", ["scale"]),
        ("extra=0", "extra=1", ["scale"]),
        ("Factor().value()", "Factor().value(1)", ["scale"]),
        ("class Factor", "WEIGHTS[0] = 5\nclass Factor", ["scale"]),
        ("Do it.", "Do that.", ["scale", "half"]),
    ],
)
def test_a_change_reaches_the_exercises_that_depend_on_it(tmp_path, old, new, regraded):
    before, after = (
        rules(write_course(tmp_path / "a")),
        rules(write_course(tmp_path / "b", old, new)),
    )
    assert before.common == after.common
    assert [name for name, d in after.exercises if (name, d) not in before.exercises] == regraded


@pytest.mark.parametrize(
    ("module", "regraded"),
    [
        ('sys.modules.get("numpy")', ["half"]),
        ('sys.modules["numpy"]', ["half"]),
        ('sys.modules.get("reference.tools")', ["scale", "half"]),
        ('sys.modules.get("refer" + sys.platform)', ["scale", "half"]),
        ('__import__("reference")', ["scale", "half"]),
    ],
)
def test_a_module_found_by_its_name_may_be_any_of_the_assignments(tmp_path, module, regraded):
    before, after = write_course(tmp_path / "a"), write_course(tmp_path / "b", "n / 2", "n / 3")
    for folder in (before, after):
        tools = f"import sys\ndef factor():\n    return 2 if {module} else 3\n"
        (folder / "reference" / "tools.py").write_text(tools)
    known = rules(before).exercises
    assert [name for name, d in rules(after).exercises if (name, d) not in known] == regraded


def test_a_new_mistake_in_the_tutorial_reaches_its_exercise_alone(tmp_path):
    for package in ("exercises", "reference"):
        shutil.copytree(bundled_folder() / package, tmp_path / package)
    known = rules(tmp_path).exercises
    (tmp_path / "reference" / "added.py").write_text(
        "from grader.author import mistake\n"
        "@mistake('f_measure', fr='Zéro.', en='Zero.')\ndef always_zero(*case):\n    return 0\n",
        encoding="utf-8",
    )
    after = rules(tmp_path).exercises
    assert [name for name, d in after if (name, d) not in known] == ["f_measure"]


@pytest.mark.parametrize("line", ["np.seterr(over='warn')", "np.testing.verbose = 0"])
def test_a_library_s_setting_counts_for_every_exercise(tmp_path, line):
    after = rules(write_course(tmp_path / "b", "class Factor", f"{line}\nclass Factor"))
    assert rules(write_course(tmp_path / "a")).common != after.common


def test_a_module_and_a_file_from_outside_the_assignment_count(grader, folder):
    outside = "import pathlib, shared\nFILE = pathlib.Path('weight.txt').resolve()\n"
    tools = outside + "def factor():\n    return shared.one() * int(FILE.read_text())\n"
    (folder / "course" / "reference" / "tools.py").write_text(tools)
    (folder / "lib").mkdir()
    for one, weight in [("1", "2"), ("1.5", "2"), ("1.5", "3")]:
        (folder / "lib" / "shared.py").write_text(f"def one():\n    return {one}\n")
        (folder / "weight.txt").write_text(weight)
        assert "graded: 1" in batch(grader, folder, env={"PYTHONPATH": str(folder / "lib")}).stdout


def test_a_data_file_counts_for_every_exercise(tmp_path):
    (write_course(tmp_path / "b") / "exercises" / "notes.txt").write_text("2")
    assert rules(write_course(tmp_path / "a")).common != rules(tmp_path / "b").common


@pytest.fixture(scope="module")
def graded_once(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("regrading")
    write_course(folder / "course")
    (folder / "in").mkdir()
    (folder / "in" / "Zoé.py").write_text(ZOE)
    assert batch(grader, folder).returncode == 0
    return folder


@pytest.fixture
def folder(graded_once, tmp_path):
    return shutil.copytree(graded_once, tmp_path / "copy")


def batch(grader, folder, *options, out="out", env=None):
    options = ("--out", out, "--assignment", "course", "--seed", 1, *options)
    return grader("batch", "in", *options, cwd=folder, env=env)


def result_of(out):
    return json.loads((out / "students" / "Zoé" / "result.json").read_bytes())


def test_one_exercise_is_graded_again_and_the_result_is_that_of_a_first_run(grader, folder):
    write_course(folder / "course", '@solution("half")', FLOORED)
    assert "graded again: half." in batch(grader, folder).stdout
    batch(grader, folder, out="afresh")
    assert result_of(folder / "out") == result_of(folder / "afresh")
    assert result_of(folder / "out")["exercises"][1]["mistake"] == "floored"


# Right on the first draw of the cases alone, which thus cannot tell it from the solution.
BY_HEART = """
import numpy as np
SEEN = np.random.default_rng([1, *b"half"]).integers(9, 99, 3)
def {name}(n):
    return n / 2 if n in SEEN else 0
"""


def test_a_right_answer_runs_again_only_if_it_could_now_fail(grader, folder):
    (folder / "in" / "Zoé.py").write_text(BY_HEART.format(name="half"))
    batch(grader, folder)
    store = Store(folder / "out")
    record = store.record("Zoé")
    scale, half = record.result.exercises
    witness = replace(half, notes=(Text(en="From the first run."),))
    store.save(replace(record, result=replace(record.result, exercises=(scale, witness))))

    write_course(folder / "course", '@solution("half")', FLOORED)
    assert "graded again: half." in batch(grader, folder).stdout
    assert store.record("Zoé").result["half"] == witness and witness.status == "passed"

    (folder / "course" / "reference" / "added.py").write_text(
        BY_HEART.format(name="learnt")
        + "from grader.author import mistake\nLEARNT = mistake('half', en='By heart.')(learnt)"
    )
    batch(grader, folder)
    assert store.record("Zoé").result["half"].mistake == "learnt"


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [
        ("Do it.", "Do that.", False),
        ("credit=0.5", "credit=0.25", False),
        ("credit=0.5", "signs=len", True),
        ("points=4", "points=3", True),
        ("base = 1", "base = 2", True),
    ],
)
def test_what_a_right_answer_rests_on(tmp_path, old, new, counts):
    before, after = write_course(tmp_path / "a"), write_course(tmp_path / "b", old, new)
    assert (rules(before).passing["scale"] != rules(after).passing["scale"]) == counts


def test_an_exercise_that_others_left_no_time_for_is_graded_again_with_them(grader, folder):
    store = Store(folder / "out")
    record = store.record("Zoé")
    scale, half = record.result.exercises
    not_run = (scale, replace(half, status="timeout", example=None))
    store.save(replace(record, result=replace(record.result, exercises=not_run)))
    write_course(folder / "course", "[2, 3]", "[2]")
    batch(grader, folder)
    assert store.record("Zoé").result["half"] == half


def test_a_change_to_the_engine_regrades(grader, folder):
    package = Path(engine.__file__).parent
    for part in (package, package.parent / "templates"):
        shutil.copytree(part, folder / "engine" / part.name)
    environment = {"PYTHONPATH": str(folder / "engine")}
    assert "Unchanged: 1" in batch(grader, folder, env=environment).stdout
    with (folder / "engine" / "grader" / "judging" / "compare.py").open("a") as file:
        file.write("MENDED = True\n")
    assert "graded: 1" in batch(grader, folder, env=environment).stdout


def test_a_folder_remembers_whether_it_is_strict(grader, folder):
    scores = [result_of(folder / "out")["score"]]
    for options in (["--strict"], [], ["--no-strict"]):
        process = batch(grader, folder, *options)
        scores.append(result_of(folder / "out")["score"])
        assert ("Strict grading" in process.stdout) == (options != ["--no-strict"])
    assert scores == [2, 0, 0, 2]


def test_a_page_that_missed_a_mark_is_written_again(grader, folder):
    # As after a review that saved the mark, and then could not write the page.
    record = Store(folder / "out").record("Zoé")
    mark = Mark(1 / 3, "Nearly.").given_to(record, record.result["half"])
    Marks(folder / "out").save("Zoé", "half", mark)
    assert "Unchanged: 1" in batch(grader, folder).stdout
    assert "Nearly." in (folder / "out/students/Zoé/feedback.html").read_text(encoding="utf-8")


def test_a_share_of_a_point_reaches_the_export_unrounded(grader, folder):
    write_course(folder / "course", "credit=0.5", "credit=1 / 12")
    batch(grader, folder, "--only", "scale")
    grader("export", folder / "out", "--scale", 20)
    assert table(folder / "out/export/grades.csv")[0]["grade"] == "1.67"


def test_names_decomposed_by_a_mac_are_the_same_students(grader, folder):
    for path in sorted(folder.rglob("*"), reverse=True):
        path.rename(path.with_name(unicodedata.normalize("NFD", path.name)))
    assert grader("export", folder / "out").returncode == 0
    assert [row["student"] for row in table(folder / "out/export/grades.csv")] == ["Zoé"]
    assert batch(grader, folder).returncode == 0
    assert [row["student"] for row in table(folder / "out/grades.csv")] == ["Zoé"]
    assert [path.name for path in (folder / "out" / "students").iterdir()] == ["Zoé"]
