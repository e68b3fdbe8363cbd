"""A kit in a Python that has Colab's versions of the libraries. It is not Colab itself."""

import json
import os
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.platforms.tools import TYPICAL_MISTAKES, WITH_REPAIRS, succeed, tool, uv, verdicts

VERSIONS = Path(__file__).with_name("colab.txt")


@pytest.fixture(scope="module")
def colab(grader, tmp_path_factory):
    """Its Python, with what pip listed before and after it installed the kit."""
    folder = tmp_path_factory.mktemp("colab")
    python = folder / "venv" / "bin" / "python"
    succeed(tool("linux/bin/python"), "-m", "venv", folder / "venv")
    uv("pip", "install", "--python", python, "--requirement", VERSIONS)
    assert grader("release", folder / "kit", "--lang", "fr").returncode == 0
    before = set(succeed(python, "-m", "pip", "freeze").splitlines())
    succeed(python, "-m", "pip", "install", *folder.glob("kit/*.whl"))
    return python, before, set(succeed(python, "-m", "pip", "freeze").splitlines())


def test_the_kit_upgrades_nothing(colab):
    _, before, after = colab
    assert "psutil==5.9.5" in before
    assert before - after == set()
    added = {line.partition("==")[0].partition(" @")[0] for line in after - before}
    assert added == {"imbalanced-grader", "latex2mathml", "msgspec"}


def test_the_kit_gives_the_same_verdicts(colab, check, tmp_path):
    options = "--json", "result.json", "--fail-under", 0
    succeed(colab[0], "-m", "grader", "check", TYPICAL_MISTAKES, *options, cwd=tmp_path)
    result = json.loads((tmp_path / "result.json").read_bytes())
    assert verdicts(result) == verdicts(check(TYPICAL_MISTAKES, env=WITH_REPAIRS).result)


def test_a_notebook_checks_its_own_answer(colab, tmp_path):
    cells = "def f_measure(tp, fn, fp, beta):\n    return 0.5", "ratio_20_80 = 0.25"
    checks = (
        f"import grader\ngrader.check({name!r}, lang='en')" for name in ("f_measure", "ratio_20_80")
    )
    file = tmp_path / "td.ipynb"
    nbformat.write(new_notebook(cells=list(map(new_code_cell, (*cells, *checks)))), file)
    path = f"{colab[0].parent}{os.pathsep}{os.defpath}"
    succeed(
        colab[0].with_name("jupyter-execute"), "--inplace", file, env=os.environ | {"PATH": path}
    )
    shown = [cell.outputs[0].data["text/plain"] for cell in nbformat.read(file, 4).cells[2:]]
    assert [text.partition("\n")[0] for text in shown] == [
        "f_measure: Failed",
        "ratio_20_80: Passed",
    ]
