"""A file for another assignment gets no zero. A poor one for this assignment does."""

import pytest

from tests.classroom.stored_class import table

COST = "def total_cost(X, centres):\n    return ((X - centres[assign(X)]) ** 2).sum()\n"
ASSIGN = "def assign(X):\n    return X.argmin(1)\n"
OTHERS = "def move_centres(X, k):\n    return X[:k]\ndef inertia(X):\n    return X.var()\n"
WRONG = "def f_measure(tp, fn, fp, beta):\n    return 7\n"
STUBS = "h1_scores = ...\nh2_scores = ...\ndef smote(X, y, ratio, k, seed):\n    pass\n"
FILES = {
    "kmeans": (ASSIGN + OTHERS + COST, "ungradable"),
    "with-its-helper": (ASSIGN + COST, "ungradable"),
    "same-parameters": (WRONG + OTHERS, "ungradable"),
    "a-value": ("ba_all_negative = 12\n" + OTHERS, "ungradable"),
    "earns-by-chance": ("ba_all_negative = 0.5\n" + OTHERS, "complete"),
    "weak": (WRONG, "complete"),
    "weak-with-a-helper": (ASSIGN + WRONG.replace("7", "assign(tp)"), "complete"),
    "weak-in-the-starter": (WRONG + STUBS + OTHERS, "complete"),
}


@pytest.fixture(scope="module")
def out(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("strangers")
    (folder / "in").mkdir()
    for name, (code, _) in FILES.items():
        (folder / "in" / f"{name}.py").write_text(code)
    only = "ba_all_negative,f_measure,total_cost"
    grader("batch", "in", "--out", "out", "--only", only, "--jobs", 1, "--no-repairs", cwd=folder)
    return folder / "out"


def test_only_the_files_of_this_assignment_get_a_score(out):
    rows = {row["student"]: (row["state"], bool(row["score"])) for row in table(out / "grades.csv")}
    assert rows == {name: (state, state == "complete") for name, (_, state) in FILES.items()}


def test_the_report_gives_the_reason_even_where_points_were_earned(out):
    report = (out / "index.html").read_text(encoding="utf-8")
    for name in ("kmeans", "earns-by-chance"):
        assert f"{name}.py</code> looks written for another assignment" in report
