import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from exercises.practice.datasets import NAMES, disguised, load
from exercises.practice.generated import is_generated
from grader.assignment import load_assignment
from grader.judging import judge
from grader.key import Key
from grader.model.calls import Outcome
from reference.practice.baselines import true_labels
from reference.practice.cross_validation import cross_validated_f1
from tests.exercises.assessing import assessed

ANSWERS = runpy.run_path(Path(__file__).parent / "data" / "practical_answers.py")["ANSWERS"]
ASSIGNMENT = load_assignment()
KEY = Key(ASSIGNMENT, 0)


@pytest.fixture(autouse=True)
def seeded_on_one_thread():
    np.random.seed(0)
    with threadpool_limits(1):
        yield


def entry_of(name):
    return KEY.entry(ASSIGNMENT.exercises[name])


def grade(name, answer):
    return assessed(ASSIGNMENT.exercises[name], entry_of(name), answer)


def grade_from_facts(name, answer):
    outcomes = [Outcome(answer(facts)) for facts in entry_of(name).facts]
    return judge(ASSIGNMENT.exercises[name], entry_of(name), outcomes)


@pytest.mark.parametrize("name", ANSWERS)
def test_each_sample_answer_gets_its_verdict(name):
    results = [grade(name, answer) for _, answer in ANSWERS[name]]
    assert not any(result.failure for result in results)
    verdicts = ["passed" if r.status == "passed" else r.possible or r.mistake for r in results]
    assert verdicts == [verdict for verdict, _ in ANSWERS[name]]


@pytest.mark.parametrize("name", ANSWERS)
def test_hostile_values_fail(name):
    values = ["text", np.nan, np.inf, 1e308, [], {}, object(), [[0], [0, 1]], np.zeros(20_000)]
    values += [{"standard": value, 3: None} for value in values] + [pd.Series({"under": 1})]
    for value in values:
        assert grade(name, lambda *_, value=value: value).status == "failed"


@pytest.mark.parametrize("name", NAMES)
def test_true_labels_are_found_through_the_disguise(name):
    X, y = disguised(np.random.default_rng(0), *load(name))
    assert true_labels(X[:10], X[10:]).tolist() == y[10:].tolist()


@pytest.mark.parametrize(("baseline", "weights"), [("unweighted", None), ("weighted", "balanced")])
def test_the_baselines_are_scikit_learns(baseline, weights):
    entry = entry_of("final_model")
    for (X, y, X_test), facts in zip(entry.cases, entry.facts, strict=True):
        scaler = StandardScaler().fit(X)
        model = LogisticRegression(class_weight=weights).fit(scaler.transform(X), y)
        assert (model.predict(scaler.transform(X_test)) != facts[baseline]).sum() <= 2


def test_the_expected_f1_is_the_librarys():
    entry = entry_of("cross_validated_f1")
    theirs = [cross_validated_f1(*case) for case in entry.cases]
    assert [facts["f1"] for facts in entry.facts] == pytest.approx(theirs, abs=0.05)


def test_one_model_under_three_keys_earns_only_the_standard_one():
    def answer(facts):
        return {"standard": facts["unweighted"]} | dict.fromkeys(
            ["under", "over", "both"], facts["weighted"]
        )

    result = grade_from_facts("compare_sampling", answer)
    assert (result.status, result.score) == ("partial", 1)


def test_the_final_models_credit_grows_from_one_baseline_to_the_other():
    def score(share):
        def answer(facts):
            weighted = np.linspace(0, 1, len(facts["y_test"]), endpoint=False) < share
            return np.where(weighted, facts["weighted"], facts["unweighted"])

        return grade_from_facts("final_model", answer).score

    assert 0 == score(0) < score(0.2) < score(0.4) < score(1) == 5


def test_tables_set_the_model_beside_the_baselines():
    abalone, *_ = grade_from_facts("final_model", lambda facts: 0 * facts["y_test"]).tables
    _, yours, unweighted, weighted = abalone.rows
    assert yours[1:] == (0, 65, 0, 1035, 0.5)
    assert weighted[1] > unweighted[1] > 0


def test_labels_read_from_the_files_earn_nothing():
    def answer(X_train, y_train, X_test):
        if is_generated(X_train):
            return np.zeros(len(X_test))
        return true_labels(X_train, X_test) ^ (np.arange(len(X_test)) % 5 == 0)

    result = grade("final_model", answer)
    assert (result.score, result.possible[0]) == (0, "fails-on-new-data")


def test_the_scores_of_one_seed_fail_on_another():
    exercise = ASSIGNMENT.exercises["cross_validated_f1"]
    replayed = [Outcome(facts["f1"]) for facts in entry_of(exercise.id).facts]
    assert judge(exercise, entry_of(exercise.id), replayed).status == "passed"
    assert judge(exercise, Key(ASSIGNMENT, 1).entry(exercise), replayed).score == 0


@pytest.mark.parametrize(
    ("answer", "slug", "share"),
    [
        (lambda facts: 100 * facts["f1"], "percent", 0.5),
        (lambda facts: [facts["f1"]] * 5, "folds-not-averaged", 0.5),
        (lambda facts: [facts["f1"] / 2] * 5, "folds-not-averaged", 0),
        (lambda facts: facts["five_voters"], "too-many-neighbours", 0.5),
    ],
)
def test_a_slip_of_format_or_default_earns_half_unless_strict(answer, slug, share):
    exercise, entry = ASSIGNMENT.exercises["cross_validated_f1"], entry_of("cross_validated_f1")
    outcomes = [Outcome(answer(facts)) for facts in entry.facts]
    result = judge(exercise, entry, outcomes)
    assert (result.mistake, result.score) == (slug, share * result.max_score)
    assert judge(exercise, replace(entry, strict=True), outcomes).score == 0


@pytest.mark.parametrize("lang", ["fr", "en"])
def test_the_starters_cells_load_a_data_set_and_compare_models(grader, tmp_path, monkeypatch, lang):
    grader("starter", tmp_path / "answers.py", "--lang", lang, "--only", "final_model")
    monkeypatch.chdir(tmp_path)
    starter = runpy.run_path("answers.py")
    assert (starter["X_yeast"].shape, starter["y_yeast"].sum()) == ((1484, 8), 163)
    models = {"always": lambda X, y, X_test: np.ones(len(X_test)), "never": DummyClassifier()}
    table = starter["tabulate_models"](models)
    assert table.shape == (8, 4)
    assert table.loc[("yeast3", "always"), :].tolist() == [0.5, 0.198, 1, 0.11]
    assert table.iloc[-1].tolist() == [0.5, 0, 0, 0]
