import json
import shutil

import nbformat
import pytest

from grader.assignment import load_assignment
from grader.model.exercises import Choice, Written
from tests.kit.environments import TANGLED

BUILT_IN = load_assignment()
WITH_A_NOTE = r"""
from dataclasses import replace
from grader.author import Note
WORDS = "![A sketch](<a b.png>)\n\n" + r"\begin{align} a &= 1 \\ b &= {n} \end{align}"
NOTE = Note(Text(fr=WORDS, en=WORDS).fill(n=55), code="%matplotlib inline\ntaught = 1")
FOREWORD = {Text(fr="Avant", en="Before"): [NOTE]}
ASSIGNMENT = replace(ASSIGNMENT, sections={**FOREWORD, **ASSIGNMENT.sections})
"""


def test_the_solution_earns_full_marks(grader, check, tmp_path):
    """As a script. `validate` grades it as a notebook."""
    assert grader("solution", tmp_path / "td.py", "--lang", "fr").returncode == 0
    checked = check(tmp_path / "td.py", "--from-scratch")
    assert checked.statuses == {
        e.id: "review" if isinstance(e, Written) else "passed" for e in BUILT_IN.exercises.values()
    }
    assert checked.process.returncode == 0
    assert "@solution" not in (tmp_path / "td.py").read_text(encoding="utf-8")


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


def test_a_starter_never_holds_the_authors_absolute_path(grader, tmp_path):
    home = tmp_path / "ada-home"
    course = shutil.copytree(TANGLED, home / "course")
    for path, way in [(home / "td/a.ipynb", "../course"), (tmp_path / "a.ipynb", "course")]:
        made = grader("starter", path, "--assignment", course, env={"HOME": str(home)})
        text = path.read_text(encoding="utf-8")
        assert f"assignment='{way}'" in text
        assert home.name not in text
        assert ("need the kit" in made.stdout) == (way == "course")


def test_only_shortens_a_starter_and_a_whole_one_marks_the_path(grader, tmp_path):
    grader("starter", tmp_path / "core.py", "--only", "core")
    grader("starter", tmp_path / "all.py")
    core, whole = ((tmp_path / name).read_text(encoding="utf-8") for name in ("core.py", "all.py"))
    assert ("def smote(" in core, "def adasyn(" in core, "★" in core) == (True, False, False)
    assert whole.count("★ core)") == len(BUILT_IN.sets["core"])


def test_a_note_brings_its_picture_maths_and_code_to_each_sheet(grader, tmp_path):
    course = shutil.copytree(TANGLED, tmp_path / "course")
    shutil.copy(BUILT_IN.folders[0] / "exercises/figures/smote.png", course / "exercises/a b.png")
    with (course / "exercises/__init__.py").open("a", encoding="utf-8") as file:
        file.write(WITH_A_NOTE)
    assert grader("release", tmp_path / "kit", "--assignment", course).returncode == 0
    page, notebook, script = (
        (tmp_path / "kit" / name).read_text(encoding="utf-8")
        for name in ("statements.html", "answers.ipynb", "answers.py")
    )
    assert '<img src="data:image/png;base64,' in page
    assert "<mtable" in page
    assert "<mn>55</mn>" in page
    assert "(data:image/png;base64," in notebook
    assert '"%matplotlib inline' in notebook
    names = {}
    exec(script, names)
    assert names["taught"] == 1
    assert "base64" not in script


def test_another_suffix_is_refused(grader, tmp_path):
    refused = grader("starter", tmp_path / "td.docx", "--assignment", TANGLED)
    assert (refused.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "`.py` or `.ipynb`" in refused.stderr
