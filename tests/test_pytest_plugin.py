import os
import subprocess
import sys

from tests.kit.environments import TANGLED

ANSWERS = """
import os
assert "GRADER_WORKER" in os.environ or os._exit(9)
half = 0.5
def double(x):
    return x * x
"""


def run_pytest(folder, *arguments):
    return subprocess.run(
        [
            sys.executable,
            "-P",
            "-m",
            "pytest",
            "-q",
            "-rA",
            "-p",
            "no:hypothesispytest",
            *arguments,
        ],
        cwd=folder,
        env={**os.environ, "LC_ALL": "C.UTF-8"},
        capture_output=True,
        encoding="utf-8",
    )


def test_each_exercise_is_a_test_that_fails_with_its_diagnosis(tmp_path):
    # Named like a test, and still never imported by pytest itself.
    (tmp_path / "test_answers.py").write_text(ANSWERS)
    arguments = ("--submission", "test_answers.py", f"--grader-assignment={TANGLED}")
    everything = run_pytest(tmp_path, *arguments)
    assert "5 failed, 1 passed, 1 skipped" in everything.stdout
    assert "PASSED test_answers.py::half" in everything.stdout
    assert "That is the square." in everything.stdout
    assert "def runtest" not in everything.stdout

    selected = run_pytest(tmp_path, *arguments, "-k", "half")
    assert selected.returncode == 0
    assert "1 passed, 6 deselected" in selected.stdout


def test_a_missing_file_is_one_line(tmp_path):
    refused = run_pytest(tmp_path, "--submission", "gone.py", f"--grader-assignment={TANGLED}")
    assert refused.returncode == 4
    (line,) = refused.stderr.strip().splitlines()
    assert "gone.py" in line


def test_an_unrelated_run_loads_nothing_else_of_ours(tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_modules():\n"
        "    loaded = {m for m in sys.modules if m.startswith(('grader', 'numpy', 'click'))}\n"
        "    assert loaded == {'grader', 'grader.pytest_plugin'}\n"
    )
    assert "1 passed" in run_pytest(tmp_path).stdout
