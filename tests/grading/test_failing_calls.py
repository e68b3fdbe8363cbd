"""The failing call runs as it is after the student's file, and fails as it did for us."""

import pytest

from tests.grading.pasting import run_after

ANSWERS = """
from numpy import random

def f_measure(a, b, c, d):
    return a / (a + b + c + d)

def recall_at_k(y_true, scores, k):
    return np.mean(y_true)

def random_over_sample(X, y, ratio, seed):
    raise ValueError(random.randint(10**9), random.rand(1).shape, X.sum(), y.sum(), ratio, seed)

def cross_validated_f1(X, y, *others):
    raise ValueError(X.shape, X.dtype, X.sum(), y.sum(), others)
"""


@pytest.fixture(scope="module")
def checked(check):
    only = "f_measure,recall_at_k,random_over_sample,cross_validated_f1"
    return check(ANSWERS, "--only", only, "--lang", "en")


def test_it_prints_what_was_given_even_under_other_parameter_names(checked, tmp_path):
    example = checked["f_measure"]["example"]
    printed = run_after(ANSWERS, example["code"], tmp_path).stdout
    assert float(printed) == pytest.approx(float(example["given"]), rel=1e-3)


@pytest.mark.parametrize("exercise", ["recall_at_k", "random_over_sample", "cross_validated_f1"])
def test_it_raises_the_same_error_from_the_same_data_and_draws(checked, tmp_path, exercise):
    error = checked[exercise]["error"]
    process = run_after(ANSWERS, checked[exercise]["example"]["code"], tmp_path)
    assert process.stderr.splitlines()[-1].startswith(f"{error['kind']}: {error['message']}")


def test_the_button_copies_it(checked, browser, tmp_path):
    (tmp_path / "feedback.html").write_text(checked.html, encoding="utf-8")
    page = browser.new_context(permissions=["clipboard-read"]).new_page()
    page.goto((tmp_path / "feedback.html").as_uri())
    for exercise in ("recall_at_k", "cross_validated_f1"):
        button = page.locator(f"#{exercise} .copy")
        button.click()
        assert button.inner_text() == "Copied"
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.strip() == checked[exercise]["example"]["code"]
