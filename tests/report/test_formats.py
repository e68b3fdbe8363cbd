"""The reports that programs read."""

import json
from dataclasses import replace
from xml.etree import ElementTree

import nbformat

from grader.report import github
from grader.report.classroom50 import render_classroom50
from grader.report.gradescope import render_gradescope
from grader.report.junit import render_junit
from grader.report.result_json import render_json
from grader.report.terminal import print_summary


def test_json_has_the_contract_s_keys_and_the_details(full_result):
    document = json.loads(render_json(full_result, "en"))
    totals = {"format": 1, "score": 1.5, "max_score": 18, "pending": 1, "seed": 987654321}
    assert document.items() >= totals.items()
    assert (document["skipped"][0]["cell"], document["skipped"][0]["line"]) == (2, 7)
    exercises = {exercise["id"]: exercise for exercise in document["exercises"]}
    failed = exercises["f_measure"]
    assert (failed["status"], failed["mistake"]) == ("failed", "the-slug")
    assert failed["message"] == "the-failed-message in English the-explanation in English"
    assert failed["example"]["expected"] == "the-expected"
    assert exercises["smote"]["error"]["frames"][0]["line"] == 2


def test_the_terminal_has_a_line_per_exercise_then_the_score(full_result, assignment, capsys):
    print_summary(full_result, assignment, "fr", None)
    _, listed, first_fix, remarks, score = capsys.readouterr().out.split("\n\n")
    assert [line.split()[1] for line in listed.splitlines()] == [
        exercise.id for exercise in full_result.exercises
    ]
    assert first_fix.startswith("À corriger d'abord · smote")
    assert "la note est provisoire" in remarks
    assert "cellule 2, ligne 7" in remarks
    assert score == "Note : 1,5 / 18 (1 point en attente de correction)\n"


def test_junit_counts_what_it_lists(full_result, assignment):
    suite = ElementTree.fromstring(render_junit(full_result, assignment, "en"))[0]
    counts = [suite.get(name) for name in ("tests", "failures", "errors", "skipped")]
    assert counts == ["9", "3", "3", "2"]
    assert "Expected: the-expected" in suite.findtext("testcase[@name='f_measure']/failure")


def test_gradescope_gives_no_zero_to_what_was_not_judged(full_result, assignment):
    document = json.loads(render_gradescope(full_result, assignment, "en"))
    unscored = [test["extra_data"]["id"] for test in document["tests"] if "score" not in test]
    assert unscored == ["beta_role_text", "tomek_links"]
    assert document["score"] == sum(test.get("score", 0) for test in document["tests"]) == 1.5
    assert {test.get("status") for test in document["tests"]} == {"passed", "failed", None}


def test_classroom50_scores_are_whole_and_exact(full_result, assignment, monkeypatch):
    monkeypatch.setenv("SUBMISSION_TAG", "submit/1")
    document = json.loads(render_classroom50(full_result, assignment, "en"))
    assert document["submission"] == "submit/1"
    assert (document["score"], document["max-score"]) == (150, 1600)
    assert {type(test["score"]) for test in document["tests"]} == {int}


def test_an_annotation_finds_its_line_in_a_notebook(
    full_result, assignment, tmp_path, monkeypatch, capsys
):
    sources = ["import os\n\n\nimport the_cause", "import the_cause", "def smote(X):"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    nbformat.write(notebook, tmp_path / "td.ipynb")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    github.publish(full_result, assignment, "en", tmp_path)
    lines = (tmp_path / "td.ipynb").read_text().splitlines()
    line = lines.index('    "import the_cause"') + 1
    assert f"::error file=td.ipynb,line={line},title=smote" in capsys.readouterr().out


def test_github_s_limits_are_kept(full_result, assignment, tmp_path, monkeypatch, capsys):
    noisy = replace(full_result["smote"], printed="é\n" * 50_000, comment="`" * 50_000)
    result = replace(full_result, exercises=(noisy,) * 55, skipped=full_result.skipped * 500)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    github.publish(result, assignment, "en", tmp_path)
    levels = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert levels == ["::error"] * 10 + ["::warning"] * 10 + ["::notice::Score:"]
    assert (tmp_path / "summary.md").stat().st_size < 2**20
