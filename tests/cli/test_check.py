"""The contract that scripts depend on."""

import dataclasses
import json
import subprocess
import sys

import pytest

import grader as api
from tests.answers import CLEAN, ONLY, RATIO

RANDOM_ANSWERS = """
import random
import numpy as np
shared = np.random.default_rng()
def noise():
    generators = shared, np.random.default_rng(), random.Random(), np.random
    return sum(generator.random() for generator in generators)
def balanced_accuracy(tp, fn, fp, tn):
    return noise()
def f_measure(tp, fn, fp, beta):
    return noise() + random.random()
"""


def test_the_result_has_the_contracts_keys(check):
    result = check(CLEAN, *ONLY, "--seed", "7", name="durand.py").result
    assert (result["format"], result["student"], result["seed"]) == (1, "durand", 7)
    assert result["score"] == result["max_score"] == 4.5
    assert result["exercises"][0].keys() >= {
        "id",
        "status",
        "score",
        "max_score",
        "mistake",
        "message",
    }


def test_a_seed_gives_one_result_whatever_is_selected(check):
    def f_measure(*arguments):
        return check(RANDOM_ANSWERS, *arguments)["f_measure"]

    alone = f_measure("--seed", "3", "--only", "f_measure")
    assert alone == f_measure("--seed", "3", "--only", "balanced_accuracy,f_measure")
    assert alone != f_measure("--seed", "4", "--only", "f_measure")


@pytest.mark.parametrize(
    ("threshold", "code"), [((), 1), (("--fail-under", "20"), 0), (("--fail-under", "25"), 1)]
)
def test_exit_codes(check, threshold, code):
    assert check(RATIO, *ONLY, *threshold).process.returncode == code


def test_a_missing_file_gets_one_line_in_the_locales_language(grader):
    process = grader("check", "absent.py", env={"LC_ALL": "fr_FR.UTF-8"})
    assert (process.returncode, process.stderr) == (2, "absent.py : ce fichier n'existe pas.\n")
    assert "no such file" in grader("check", "a.py", "--lang", "en", env={"LC_ALL": "fr_FR"}).stderr


def test_an_unknown_id_gets_the_nearest_one(grader):
    process = grader("check", "any.py", "--only", "f_mesure")
    assert (process.returncode, "`f_measure`" in process.stderr) == (2, True)


def test_a_report_never_overwrites_the_submission(grader, tmp_path):
    (file := tmp_path / "td.py").write_text(CLEAN)
    assert grader("check", file, "--json", file).returncode == 2
    assert file.read_text() == CLEAN


def test_list_shows_the_whole_tutorial(grader):
    assert grader("list").stdout.endswith("55 exercises, 100 points\n")
    assert api.__version__ in grader("--version").stdout


@pytest.mark.parametrize("argument", ["--help", "list"])
def test_light_commands_import_no_numerical_library_but_numpy(argument):
    command = [sys.executable, "-X", "importtime", "-m", "grader", argument]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in log.splitlines()}
    assert "click" in imported
    assert not imported & {"scipy", "sklearn", "imblearn", "pandas", "matplotlib"}


def test_the_python_api(tmp_path):
    (file := tmp_path / "td.py").write_text(RATIO)
    result = api.grade(file, only=["ratio_20_80", "ratio_balanced"])
    assert (result.score, result["ratio_balanced"].status) == (1, "missing")
    assert 'lang="fr"' in api.render(result, lang="fr")
    assert json.loads(api.render(result, "json"))["max_score"] == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.seed = 1
    with pytest.raises(api.UserError, match="no such file"):
        api.grade(tmp_path / "absent.py")


def test_redirected_output_keeps_its_signs_whatever_the_code_page(check):
    # What Windows gives a pipe or a file.
    options = ("--only", "ba_all_negative")
    checked = check("ba_all_negative = 0.5", *options, env={"PYTHONIOENCODING": "cp1252"})
    assert "✓" in checked.process.stdout
