import json

import nbformat
import pytest

from grader.assignment import load_assignment
from grader.model.exercises import Choice, Written
from tests.kit.environments import TANGLED

BUILT_IN = load_assignment()


@pytest.mark.parametrize(("name", "lang"), [("td.py", "fr"), ("td.ipynb", "en")])
def test_the_solution_earns_full_marks(grader, check, tmp_path, name, lang):
    assert grader("solution", tmp_path / name, "--lang", lang).returncode == 0
    checked = check(tmp_path / name, "--from-scratch")
    assert checked.statuses == {
        e.id: "review" if isinstance(e, Written) else "passed" for e in BUILT_IN.exercises.values()
    }
    assert checked.process.returncode == 0
    assert "@solution" not in (tmp_path / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("lang", ["fr", "en"])
@pytest.mark.parametrize("name", ["td.py", "td.ipynb"])
def test_the_starter_is_all_missing(grader, check, tmp_path, name, lang):
    grader("starter", tmp_path / name, "--lang", lang)
    checked = check(tmp_path / name)
    assert checked.statuses == dict.fromkeys(BUILT_IN.exercises, "missing")
    assert checked.process.returncode == 1


def test_the_notebook_is_valid_and_has_each_statement_and_check(grader, tmp_path):
    grader("starter", tmp_path / "TD.IPYNB", "--lang", "fr")
    notebook = nbformat.reads((tmp_path / "TD.IPYNB").read_text(encoding="utf-8"), 4)
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells)
    for exercise in BUILT_IN.exercises.values():
        options = exercise.options.values() if isinstance(exercise, Choice) else ()
        assert all(part.render("fr").strip() in text for part in (exercise.statement, *options))
        has_check = f'grader.check("{exercise.id}", lang="fr")' in text
        assert has_check != isinstance(exercise, Written)


@pytest.mark.parametrize("name", ["tangled.py", "tangled.ipynb"])
def test_helpers_that_share_a_name_across_modules_stay_apart(grader, check, tmp_path, name):
    grader("solution", tmp_path / name, "--assignment", TANGLED)
    checked = check(tmp_path / name, "--assignment", TANGLED)
    assert list(checked.statuses.values()) == ["passed"] * 6 + ["review"]
    text = (tmp_path / name).read_text(encoding="utf-8")
    assert "# A comment that is kept." in text
    assert "half = 0.5" in text
    assert "squared" not in text


def test_a_model_answer_keeps_its_quotes_and_backslashes(grader, tmp_path):
    grader("solution", tmp_path / "tangled.py", "--assignment", TANGLED)
    names = {}
    exec((tmp_path / "tangled.py").read_bytes(), names)
    assert names["even_text"] == '$\\beta$ divides """two"""'


def test_work_is_never_overwritten_without_force(grader, tmp_path):
    path = tmp_path / "new" / "td.ipynb"
    arguments = ("starter", path, "--assignment", TANGLED)
    assert [grader(*arguments).returncode for _ in range(2)] == [0, 0]
    path.write_text("my work")
    refused = grader(*arguments)
    assert (refused.returncode, path.read_text()) == (2, "my work")
    assert "--force" in refused.stderr
    assert grader(*arguments, "--force").returncode == 0
    assert json.loads(path.read_bytes())["cells"]


def test_another_suffix_is_refused(grader, tmp_path):
    refused = grader("starter", tmp_path / "td.docx", "--assignment", TANGLED)
    assert (refused.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "`.py` or `.ipynb`" in refused.stderr
