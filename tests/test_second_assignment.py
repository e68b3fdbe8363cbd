"""The k-means example, through every command that an instructor uses."""

import csv
import json
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.classroom.review.reviewing import saved

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"
KMEANS = ("--assignment", EXAMPLES / "kmeans")
SAMPLES = EXAMPLES / "submissions" / "kmeans"
MISTAKES = {
    "one_iteration": "old-centre-counted",
    "assign": "manhattan",
    "update_centres": "no-axis",
    "kmeans_plus_plus": "distance-not-squared",
    "inertia": "not-squared",
    "silhouette": "counts-itself",
    "choosing_k": "lowest-inertia",
    "two_rings": None,
}


def diagnoses(result):
    return {exercise["id"]: exercise["mistake"] for exercise in result["exercises"]}


def test_check_names_and_draws_the_mistakes(check):
    checked = check(SAMPLES / "typical_mistakes.py", *KMEANS)
    assert diagnoses(checked.result) == MISTAKES
    assert "given to another centre" in checked.html
    assert "Your five centres among 40 points" in checked.html


def test_a_class_is_graded_then_marked(grader, browser, tmp_path):
    results = tmp_path / "results"
    process = grader("batch", SAMPLES, "--out", results, "--seed", 1, *KMEANS)
    assert process.returncode == 0, process.stderr

    command = [sys.executable, "-P", "-m", "grader", "review", results, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            page = browser.new_page()
            page.goto(re.search(r"http://\S+/", server.stdout.readline())[0])
            page.get_by_role("link", name="Two rings").click()
            page.wait_for_load_state()
            assert "favours compact clusters" in page.inner_text("body")
            page.keyboard.type("1\na")
            saved(page)
        finally:
            server.terminate()

    rows = csv.DictReader((results / "grades.csv").read_text(encoding="utf-8").splitlines())
    assert [(row["student"], row["state"], row["score"]) for row in rows] == [
        ("all_right", "complete", "20"),
        ("typical_mistakes", "complete", "2"),
    ]


def test_the_installed_kit_names_the_same_mistakes(grader, tmp_path):
    assert grader("release", tmp_path / "kit", *KMEANS).returncode == 0
    [wheel] = (tmp_path / "kit").glob("*.whl")
    home = tmp_path / "venv"
    venv.create(home, symlinks=True)
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = Path(paths["scripts"], "python")
    install = ["--python", python, "install", "--no-deps", "--no-index", "--no-compile", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    # The libraries are borrowed. They come after the kit on the path, so the kit is what runs.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    command = ["-m", "grader", "check", SAMPLES / "typical_mistakes.py", "--json", "result.json"]
    assert subprocess.run([python, *command], cwd=tmp_path).returncode == 1
    assert diagnoses(json.loads((tmp_path / "result.json").read_bytes())) == MISTAKES
