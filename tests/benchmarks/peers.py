"""The same ten exercises for pytest, nbgrader and otter-grader, each in its own environment.

Their checks are the few assertions that an instructor would write: far lighter than ours.
"""

import json
import subprocess
import sys
import zipfile
from importlib.metadata import version
from textwrap import indent

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tests.benchmarks.submissions import cells

LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "imbalanced-learn")
PACKAGES = {
    "pytest": ["pytest"],
    "nbgrader": ["nbgrader", "ipykernel"],
    "otter": ["otter-grader", "ipykernel"],
}
DATA = """\
import numpy as np
X = np.random.default_rng(0).normal(size=(100, 2))
y = (np.arange(100) < 20).astype(int)
"""
CHECKS = {
    "f_measure": "assert abs(f_measure(3, 7, 2, 2.0) - 15 / 45) < 1e-4",
    "tomek_links": DATA + "from imblearn.under_sampling import TomekLinks\n"
    "assert len(tomek_links(X, y)[1]) == len(TomekLinks().fit_resample(X, y)[1])",
    "smote": DATA + "assert abs(smote(X, y, 0.5, 3, 0)[1].sum() - 40) <= 1",
    "ba_all_negative": "assert abs(ba_all_negative - 0.5) < 0.005",
    "h1_scores": "assert abs(h1_scores['balanced_accuracy'] - 0.65) < 0.005",
    "h2_scores": "assert abs(h2_scores['f_measure'] - 9 / 11) < 0.005",
    "best_hypothesis": "assert best_hypothesis == 'h2'",
    "ratio_balanced": "assert abs(ratio_balanced - 1) < 0.005",
    "ratio_20_80": "assert abs(ratio_20_80 - 0.25) < 0.005",
    "weights_10_90": "assert abs(weights_10_90[1] / weights_10_90[0] - 9) < 0.18",
}


def install(name, folder):
    """An environment with the same numerical libraries as ours. pip compiles their bytecode."""
    if not (folder / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        pinned = [f"{library}=={version(library)}" for library in LIBRARIES]
        subprocess.run([folder / "bin/pip", "install", "-q", *PACKAGES[name], *pinned], check=True)
        (folder / "ready").touch()
    return folder / "bin"


def with_pytest(run, tools, folder, count):
    tests = [
        f"def test_{name}():\n    from answers import {name}\n{indent(check, '    ')}\n"
        for name, check in CHECKS.items()
    ]
    (folder / "test_answers.py").write_text("\n".join(tests))
    (folder / "pytest.ini").touch()
    seconds = 0
    for number in range(count):
        (student := folder / str(number)).mkdir()
        (student / "answers.py").write_text("\n".join(cells(number)))
        command = [tools / "python", "-m", "pytest", "-q", folder / "test_answers.py"]
        done = run(command, cwd=student, codes=(0, 1))
        assert " passed" in done.output
        seconds += done.seconds
    return seconds / count


def with_nbgrader(run, tools, folder, count):
    def cell(source, name, **kind):
        settings = {"grade": False, "solution": False, "locked": False, "task": False, **kind}
        metadata = {"nbgrader": {"grade_id": name, "schema_version": 3, **settings}}
        return new_code_cell(source, metadata=metadata)

    def save(number, path):
        answers = [cell(code, f"cell{i}", solution=True) for i, code in enumerate(cells(number))]
        tests = [cell(code, name, grade=True, points=1) for name, code in CHECKS.items()]
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
        path.mkdir(parents=True)
        nbformat.write(new_notebook(cells=answers + tests, metadata=kernel), path / "td.ipynb")

    save(0, folder / "source/td")
    run([tools / "nbgrader", "generate_assignment", "td"], cwd=folder)
    for number in range(count):
        save(number, folder / f"submitted/s{number}/td")
    steps = ("autograde", "generate_feedback")
    seconds = sum(run([tools / "nbgrader", step, "td"], cwd=folder).seconds for step in steps)
    assert len(list(folder.glob("feedback/*/td/td.html"))) == count
    return seconds / count


def with_otter(run, tools, folder, count):
    with zipfile.ZipFile(folder / "autograder.zip", "w") as archive:
        archive.writestr("otter_config.json", "{}")
        for name, check in CHECKS.items():
            archive.writestr(
                f"tests/{name}.py",
                f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {name!r}\n"
                f"@test_case(points=1)\ndef test_it({name}):\n{indent(check, '    ')}\n",
            )
    seconds = 0
    for number in range(count):
        notebook = new_notebook(cells=[new_code_cell(code) for code in cells(number)])
        nbformat.write(notebook, folder / "td.ipynb")
        command = [tools / "otter", "run", "--autograder", "autograder.zip", "td.ipynb"]
        seconds += run(command, cwd=folder).seconds
        tests = json.loads((folder / "results.json").read_text())["tests"]
        assert sum(test.get("score", 0) for test in tests) > 0
    return seconds / count


PEERS = {"pytest": with_pytest, "nbgrader": with_nbgrader, "otter": with_otter}
