"""An author's path: start an assignment, slip, be told how to fix it."""

import re
import shutil
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "authors.md").read_text(encoding="utf-8")
EXERCISES, ANSWERS = (
    re.findall(rf"```python\n# {folder}/\n(.*?)```", MANUAL, re.DOTALL)
    for folder in ("exercises", "reference")
)
PUBLIC, SECRET = "exercises/__init__.py", "reference/answers.py"


@pytest.fixture(scope="module")
def fresh(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("new") / "stats"
    assert grader("new", folder).returncode == 0
    return folder


@pytest.fixture
def edited(fresh, tmp_path):
    folder = shutil.copytree(fresh, tmp_path / "stats")

    def edit(file, old, new):
        source = (folder / file).read_text(encoding="utf-8")
        assert old in source
        (folder / file).write_text(source.replace(old, new, 1), encoding="utf-8")
        return folder

    return edit


def test_a_new_assignment_validates_in_french_alone(grader, tmp_path):
    grader("new", tmp_path, "--lang", "fr")
    assert grader("validate", "--assignment", tmp_path).returncode == 0
    assert "Une moyenne" in grader("list", "--assignment", tmp_path, "--lang", "en").stdout


@pytest.fixture
def manual(tmp_path):
    shutil.copytree(DOCS / "examples/rents/exercises/data", tmp_path / "exercises/data")
    (tmp_path / "reference").mkdir()
    (tmp_path / PUBLIC).write_text("\n".join(EXERCISES), encoding="utf-8")
    (tmp_path / SECRET).write_text("\n".join(ANSWERS), encoding="utf-8")
    return tmp_path


def test_the_manuals_examples_work_as_printed(grader, manual):
    process = grader("validate", "--assignment", manual, "--seeds", 1)
    assert process.returncode == 0, process.stdout + process.stderr
    assert f"{len(ANSWERS)} right" in process.stdout
    assert "warning" not in process.stdout


TOWNS = """\
import pandas as pd
from sklearn.linear_model import LinearRegression
rents = pd.read_csv("data/rents.csv").dropna()
X = pd.get_dummies(rents["town"], drop_first=True).iloc[:, ::-1]
town_model = LinearRegression().fit(X, rents["rent"])
"""


@pytest.mark.parametrize(
    ("source", "status", "said"),
    [
        (TOWNS, "passed", "Correct"),
        (TOWNS.replace("::-1", "1:"), "failed", "expected result"),
        (TOWNS.replace("X", "towns"), "error", "name 'X' is not defined"),
    ],
)
def test_a_drive_reads_several_variables(check, manual, source, status, said):
    judged = check(source, "--assignment", manual, "--only", "town_model")["town_model"]
    assert judged["status"] == status and said in judged["message"]


def test_a_function_of_no_argument_keeps_its_result_secret(check, edited):
    old, new = "    sections={", "    sections={Text(en='More'): [CAPITALS],"
    edited(PUBLIC, old, new)
    about = "title=Text(en='Capitals'), statement=Text(en='List them.'), points=1"
    capitals = f"CAPITALS = Function('capitals()', cases=lambda rng: [()], {about})\nASSIGNMENT ="
    folder = edited(PUBLIC, "ASSIGNMENT =", capitals)
    (folder / "reference" / "more.py").write_text(
        "from grader.author import solution\n"
        "@solution('capitals')\ndef capitals():\n    return ['Oslo', 'Lima']\n"
    )
    checked = check("def capitals():\n    return ['Oslo', 'Bern']", "--assignment", folder)
    assert checked["capitals"]["message"] == "The result is wrong. First difference: `[1]`."
    assert "Lima" not in checked.html + checked.process.stdout + str(checked.result)


def test_the_built_in_assignment_is_changed_without_a_fork(check, tmp_path):
    (tmp_path / "exercises").mkdir()
    (tmp_path / PUBLIC).write_text(
        f"{EXERCISES[0]}from grader.author import Assignment\n"
        "ASSIGNMENT = Assignment(title=Text(en='Short'), sections={Text(en='More'): [MEDIAN]}, "
        "extends_built_in=True, points={'smote': 10}, drop=['adasyn'])"
    )
    (tmp_path / "reference").mkdir()
    (tmp_path / SECRET).write_text(ANSWERS[0])
    checked = check("from numpy import median\nratio_20_80 = 0.25", "--assignment", tmp_path)
    assert (checked["smote"]["max_score"], checked.result["score"]) == (10, 3)
    assert "adasyn" not in checked.statuses


@pytest.mark.parametrize(
    ("file", "old", "new", "code", "said"),
    [
        (PUBLIC, "points=3,", "points=3", 2, "SyntaxError"),
        (PUBLIC, "    points=1,\n", "", 2, "'points'"),
        (PUBLIC, 'Text(en="A mean")', '"A mean"', 2, "`title` must be a `Text"),
        (PUBLIC, '"variance(x)"', '"variance(x=1)"', 2, "no annotations or defaults"),
        (PUBLIC, "ASSIGNMENT =", "TUTORIAL =", 2, "add `ASSIGNMENT"),
        (PUBLIC, '"outliers_text"', '"outliers"', 2, "two exercises"),
        (SECRET, '@solution("variance")', '@solution("varience")', 2, "Did you mean `variance`"),
        (SECRET, '@solution("variance")', "@solution", 2, "give the decorator"),
        (SECRET, '@solution("variance")', "", 2, "has no solution"),
        (PUBLIC, ".round(1),)", ".round(1))", 1, "must yield a tuple"),
        (PUBLIC, "cases=variance_cases,", "cases=variance_cases, tied=len,", 1, "had a tie"),
        (PUBLIC, 'Text(en="First statistics")', 'Text("Stats", "Stats")', 1, "lacks `fr=`"),
        (PUBLIC, "    sections=", '    imports="variance = len",\n    sections=', 1, "The starter"),
        (SECRET, "np.std(x)", "np.var(x)", 1, "`standard-deviation` passes"),
        (SECRET, "np.std(x)", "np.var(x, ddof=1)", 1, "is diagnosed as `null`"),
        (SECRET, "np.mean((x - np.mean(x)) ** 2)", "np.nan", 1, "gives only NaN"),
        (SECRET, "np.mean((x - np.mean(x)) ** 2)", "x.varr()", 1, "AttributeError"),
        (SECRET, ".permutation(x)", ".choice(x, len(x))", 1, "`shuffle` does not pass"),
        (SECRET, "np.std(x)", "x.stdd()", 1, "`standard-deviation` raises"),
        (SECRET, "drop the root", "drop $x$", 1, "Write Unicode"),
        (PUBLIC, "VARIANCE, SHUFFLE]", "VARIANCE]", 2, "list it in the `sections`"),
        (PUBLIC, "cases=variance_cases,", "cases=variance_cases, picture=len,", 1, "picture"),
        (SECRET, 'return "ac"', 'return "a"', 1, "false statement `c`"),
    ],
)
def test_a_slip_is_told_with_its_fix(grader, edited, file, old, new, code, said):
    process = grader("validate", "--assignment", edited(file, old, new))
    assert process.returncode == code
    assert said in process.stdout + process.stderr
    assert code == 1 or file.partition("/")[0] in process.stderr


def test_a_fault_in_a_rule_is_ours_and_costs_no_other_answer(check, edited):
    folder = edited(PUBLIC, "trials[-1]", "trials[99]")
    checked = check("mean_of_three = 4\nshuffle = lambda x, seed: x[::-1]", "--assignment", folder)
    assert (checked["shuffle"]["status"], checked["mean_of_three"]["status"]) == (
        "internal",
        "passed",
    )
    assert checked.process.returncode == 3


def test_a_picture_that_fails_leaves_the_verdict(check, edited):
    folder = edited(PUBLIC, "cases=variance_cases,", "cases=variance_cases, picture=len,")
    checked = check("from numpy import var as variance", "--assignment", folder)
    assert checked["variance"]["status"] == "passed"
