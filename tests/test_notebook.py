"""`grader.check` in a real kernel."""

import re
import shutil

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from tests.kit.environments import TANGLED

SQUARE = """
import random
def double(x):
    random.random(), np.random.rand(), rng.random()
    return x * x
"""
STATE = "repr((random.getstate(), np.random.get_state(), rng.bit_generator.state, names()))"


def run(notebook, folder):
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}}).execute()
    return {cell.source: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}


@pytest.fixture
def starter(grader, tmp_path):
    course = shutil.copytree(TANGLED, tmp_path / "course")
    grader("starter", tmp_path / "td.ipynb", "--assignment", course, "--lang", "fr")
    return nbformat.read(tmp_path / "td.ipynb", 4)


def test_feedback_shows_in_place_and_leaves_the_kernel_as_it_was(starter, check, tmp_path):
    checks = [c.source for c in starter.cells if c.source.startswith("grader.check")]
    check_double = checks[1] + "  # again"
    added = [
        "rng = np.random.default_rng(0)",
        "names = lambda: sorted(n for n in globals() if n[0] != '_')",
        SQUARE,
        f"before = None\nbefore = {STATE}",
        check_double,
        f"assert before == {STATE}",
        "ba_all_negative = 0.5\ngrader.check('ba_all_negative', lang='en')",
        "grader.check('smot', lang='en')",
        "grader.check(double, lang='en')",
    ]
    starter.cells += map(new_code_cell, added)
    outputs = run(starter, tmp_path)

    assert len(checks) == 6
    assert all("Non traité" in outputs[source][0].data["text/html"] for source in checks)
    (shown,) = outputs[check_double]
    assert "est le carré" in shown.data["text/html"]
    assert "double(x=4)" in shown.data["text/plain"]
    (styles,) = re.findall(r"<style>(.*?)</style>", shown.data["text/html"], re.DOTALL)
    assert styles.startswith(".grader-feedback")
    assert "Passed" in outputs[added[-3]][0].data["text/html"]
    assert "Did you mean `smote`?" in outputs[added[-2]][0].text
    assert 'grader.check("double")' in outputs[added[-1]][0].text

    # While the notebook is graded, its checks neither run nor fail.
    starter.cells += [new_code_cell("import sys\nhalf = 0.5 + ('grader.notebook' in sys.modules)")]
    nbformat.write(starter, tmp_path / "td.ipynb")
    checked = check(tmp_path / "td.ipynb", "--assignment", TANGLED)
    assert (checked["half"]["status"], checked["double"]["mistake"]) == ("passed", "squared")


def test_the_starter_runs_before_the_kit_is_installed(starter, tmp_path):
    starter.cells.insert(0, new_code_cell("import sys\nsys.modules['grader'] = None"))
    outputs = run(starter, tmp_path)
    printed = [output.text for cell in outputs.values() for output in cell]
    assert len(printed) == 6
    assert all("n'est pas installé" in text for text in printed)
