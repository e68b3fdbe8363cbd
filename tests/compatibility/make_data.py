"""Make `data/` again, with the release whose files must keep opening.

PYTHONPATH=CHECKOUT_OF_93c924d python tests/compatibility/make_data.py
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

ONLY = "ba_all_negative,f_measure,beta_role_text"
F_MEASURE = """\
def f_measure(tp, fn, fp, beta):
    weight = beta**{power}
    return (1 + weight) * tp / ((1 + weight) * tp + weight * fn + fp)
"""
# Right but for TP = 0, which earns a share unless the grading is strict.
NEAR_MISS = """\
def f_measure(tp, fn, fp, beta):
    precision, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**2) * precision * recall / (beta**2 * precision + recall)
"""
# The release dropped the picture, so the text that it stored is not the one that is read today.
WITH_PICTURE = "**Answer `beta_role_text`**\n\nIt weighs recall. ![sketch](attachment:beta.png)"
PIXEL = (
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9Q"
    "DwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
# Student, exercise, share and comment.
MARKS = [
    ("Zoé", "beta_role_text", 0.5, "Say which way."),
    ("ada", "beta_role_text", 1, ""),
    ("ada", "ba_all_negative", None, "Well set out."),
    ("noe", "f_measure", 0.25, "The square is missing."),
    ("noe", "beta_role_text", 0.5, ""),
    ("pdf", "ba_all_negative", 0, ""),
]
ANSWERS = """
mean_of_three = 2
outliers = "ac"
outliers_text = "The median, because of the highest salaries."
def variance(x):
    return np.var(x, ddof=1)
def shuffle(x, seed):
    return np.random.default_rng(seed).permutation(x)
"""


def grader(*arguments):
    run = subprocess.run([sys.executable, "-P", "-m", "grader", *arguments, "--lang", "en"])
    assert run.returncode in (0, 1)


def notebook(code, markdown):
    picture = {"beta.png": {"image/png": PIXEL}}
    cells = [
        {"cell_type": "code", "source": code, "metadata": {}, "outputs": []},
        {"cell_type": "markdown", "source": markdown, "metadata": {}, "attachments": picture},
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


def make_class():
    """`in/`, and `out/` once marked and exported. Noe then rewrote his marked answer."""
    right = "ba_all_negative = 0.5\n"
    noe = F_MEASURE.format(power=1) + "ba_all_negative = 0.65\nbeta_role_text = 'A weight.'\n"
    files = {
        "ada.py": right + F_MEASURE.format(power=2) + "beta_role_text = 'It favours recall.'\n",
        "Zoé.ipynb": notebook(right + NEAR_MISS, WITH_PICTURE),
        "noe.py": noe,
        "pdf.pdf": "%PDF-1.4\n",
    }
    Path("in").mkdir()
    for name, content in files.items():
        Path("in", name).write_text(content, encoding="utf-8")
    batch = ("batch", "in", "--out", "out", "--only", ONLY, "--seed", "7", "--jobs", "1")
    grader(*batch)
    # By name, as these are the release's modules.
    marks, store = (import_module(f"grader.classroom.{name}") for name in ("marks", "store"))
    for student, exercise, share, comment in MARKS:
        result = store.Store(Path("out")).record(student).result
        mark = marks.Mark(share, comment, *marks.seen(result, result[exercise]))
        marks.Marks(Path("out")).save(student, exercise, mark)
    Path("in", "noe.py").write_text(noe.replace("A weight.", "No idea."))
    for page in Path("out").rglob("feedback.html"):
        page.unlink()
    grader(*batch)
    grader("export", "out", "--scale", "20")


def make_kit():
    """`kit/`: the assignment as a kit's wheel holds it, with a key in place of `reference/`."""
    grader("release", "released", "--assignment", "assignment")
    (wheel,) = Path("released").glob("*.whl")
    shutil.unpack_archive(wheel, "released/wheel", "zip")
    shutil.copytree(
        "released/wheel/grader/bundled", "kit", ignore=shutil.ignore_patterns("templates")
    )
    shutil.rmtree("released")


def make_course():
    """An assignment, its starters, one of them filled in, and what `check` made of each."""
    grader("new", "assignment")
    for name in ("starter.py", "starter.ipynb"):
        grader("starter", name, "--assignment", "assignment")
        # Its check cells name the assignment by an absolute path.
        Path(name).write_text(Path(name).read_text().replace(f"{Path.cwd()}/", ""))
    Path("filled.py").write_text(Path("starter.py").read_text() + ANSWERS)
    for name in ("starter.py", "starter.ipynb", "filled.py"):
        grader("check", name, "--assignment", "assignment", "--json", f"{name}.json")
    make_kit()
    grader("starter", "tutorial.ipynb")
    grader("check", "tutorial.ipynb", "--json", "tutorial.ipynb.json")
    Path("feedback.html").unlink()


if __name__ == "__main__":
    data = Path(__file__).resolve().parent / "data"
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    for name, make in {"class": make_class, "course": make_course}.items():
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            make()
            shutil.make_archive(str(data / name), "zip", folder)
