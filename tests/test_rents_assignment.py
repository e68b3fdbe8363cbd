"""The example on pandas, scikit-learn and matplotlib, from `validate` to a student's kit."""

import json
import shutil
from pathlib import Path

from tests.kit.environments import new_environment

EXAMPLES = Path(__file__).parents[1] / "docs" / "examples"
RENTS = ("--assignment", EXAMPLES / "rents")
SAMPLES = EXAMPLES / "submissions" / "rents"


def test_it_has_no_hole_even_where_no_window_can_open(grader):
    process = grader("validate", *RENTS, "--seeds", 1, env={"MPLBACKEND": "module://no_desktop"})
    assert process.returncode == 0, process.stdout


def test_feedback_names_the_mistakes_and_shows_tables_and_figures(check):
    checked = check(SAMPLES / "typical_mistakes.py", *RENTS)
    assert {e["id"]: e["mistake"] for e in checked.result["exercises"] if not e["score"]} == {
        **dict.fromkeys(["missing", "clean", "by_town", "bargains"]),
        "rmse": "forbidden-call",
        "TownMean": "no-fallback",
        "model": "missing-as-zero",
        "plot_rents": "axes-swapped",
    }
    assert "First wrong cell" in checked["clean"]["message"]
    assert "data:image/png" in checked.html


def test_its_kit_passes_right_answers_in_a_fresh_environment(grader, tmp_path):
    kit = tmp_path / "kit"
    assert grader("release", kit, *RENTS).returncode == 0
    assert (kit / "data" / "rents.csv").is_file()
    shutil.copy(SAMPLES / "all_right.py", kit / "answers.py")
    python = new_environment(tmp_path / "venv")
    python.succeed("pip install -q *.whl && grader check answers.py --json result.json", kit)
    assert json.loads((kit / "result.json").read_bytes())["score"] == 20


def test_a_failed_fit_is_the_cause_and_an_unwritten_answer_is_called_so(check):
    source = """\
        from sklearn.linear_model import LinearRegression
        def rmse(truth, guess):
            raise NotImplementedError
        print(rmse([1], [2]))
        model = LinearRegression()
        model.fit([[1, 2]], [3, 4])
    """
    checked = check(source, *RENTS, "--only", "rmse,model")
    assert checked["model"]["mistake"] == "earlier-error"
    assert "It uses `rmse`, which you have not written yet" in checked.process.stdout


def test_a_model_that_was_never_fitted_is_told_so(check):
    source = "from sklearn.linear_model import LinearRegression\nmodel = LinearRegression()"
    assert check(source, *RENTS, "--only", "model")["model"]["mistake"] == "not-fitted"
