"""A new student does the core path in JupyterLab, from a French kit and its README."""

import json
import re
import subprocess
import sys

from tests.answers import F_MEASURE
from tests.platforms.jupyter import jupyterlab, run, save
from tests.platforms.tools import succeed

ANSWERS = {
    "imbalance_causes": 'imbalance_causes = "ac"',
    "balanced_accuracy": """\
def balanced_accuracy(tp, fn, fp, tn):
    return (tp / (tp + fn) + tn / (tn + fp)) / 2""",
    "ba_all_negative": "ba_all_negative = balanced_accuracy(0, 35, 0, 65)",
    "f_measure": F_MEASURE,
    "h1_scores": 'h1_scores = {"accuracy": 0.993, "balanced_accuracy": 0.65, "f_measure": 6 / 13}',
    "h2_scores": 'h2_scores = {"accuracy": 0.996, "balanced_accuracy": 0.9485, "f_measure": 9/11}',
    "best_hypothesis": 'best_hypothesis = "h2"',
    "random_under_sample": """\
def random_under_sample(X, y, ratio, seed):
    kept = np.random.default_rng(seed).permutation(np.flatnonzero(y == 0))[: round(y.sum() / ratio)]
    rows = np.r_[np.flatnonzero(y), kept]
    return X[rows], y[rows]

plot_sampler(random_under_sample, ratio=0.5, seed=0)""",
    "tomek_links": """\
def tomek_links(X, y):
    nearest = np.linalg.norm(X[:, None] - X, axis=2).argsort(axis=1)[:, 1]
    linked = (nearest[nearest] == np.arange(len(y))) & (y == 0) & (y[nearest] == 1)
    return X[~linked], y[~linked]""",
    "smote": """\
def smote(X, y, ratio, k, seed):
    rng, rare = np.random.default_rng(seed), X[y == 1]
    new = []
    for _ in range(round(ratio * (y == 0).sum()) - len(rare)):
        x = rng.choice(rare)
        z = rare[rng.choice(np.linalg.norm(rare - x, axis=1).argsort()[1 : k + 1])]
        new.append(x + rng.random() * (z - x))
    return np.vstack([X, new]), np.r_[y, [1] * len(new)]

plot_sampler(smote, ratio=0.5, k=3, seed=0)""",
    "ratio_balanced": "ratio_balanced = 1.0",
    "ratio_20_80": "ratio_20_80 = 20 / 80",
    "weights_10_90": "weights_10_90 = {1: 9, 0: 1}",
    "final_model": """\
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

def final_model(X_train, y_train, X_test):
    model = make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced"))
    return model.fit(X_train, y_train).predict(X_test)""",
}
SLIP = ANSWERS["smote"].replace("(z - x)", "z - x")
FORMULA = "**Je pondère**, avec $w_1 = \\frac{n_0}{n_1}$. Mes mesures :"
PLOT = 'scores = tabulate_models({"le mien": final_model})\nscores.plot.bar()\nscores'
CONCLUSION = "## Bilan\n\nLa pondération suffit."

SELECT = """start => {
  const notebook = jupyterapp.shell.currentWidget.content;
  const sources = notebook.widgets.map(cell => cell.model.sharedModel.getSource());
  notebook.activeCellIndex = sources.findIndex(source => new RegExp(start).test(source));
}"""
ACTIVE = "jupyterapp.shell.currentWidget.content.activeCell"


def fill(page, source):
    page.evaluate(f"source => {ACTIVE}.model.sharedModel.setSource(source)", source)
    run(page, "notebook:run-cell")


def feedback(page, name):
    page.evaluate(SELECT, f'^grader.check\\("{name}"')
    run(page, "notebook:run-cell")
    return page.evaluate(f"{ACTIVE}.model.outputs.get(0).data['text/plain']")


def answer(page, name, source):
    page.evaluate(SELECT, f"(^|\\n)(def {name}\\(|{name} =)")
    fill(page, source)
    return feedback(page, name)


def test_the_core_path(grader, browser, tmp_path):
    kit = tmp_path / "TD déséquilibre"
    assert grader("release", kit, "--lang", "fr").returncode == 0
    python = kit / ".venv" / "bin" / "python"
    succeed(sys.executable, "-m", "venv", kit / ".venv")
    readme = (kit / "README.md").read_text(encoding="utf-8")
    for package in re.findall(r"^python -m pip install (.+)", readme, re.MULTILINE):
        succeed(python, "-m", "pip", "install", package, cwd=kit)

    with jupyterlab(browser, python, kit, "answers.ipynb") as page:
        for given in ("^import numpy", "^try:", "^def plot_sampler", "^def tabulate_models"):
            page.evaluate(SELECT, given)
            run(page, "notebook:run-cell")
        assert "à la ligne 7" in answer(page, "smote", SLIP)
        page.screenshot(path=tmp_path / "slip.png")
        for name, source in ANSWERS.items():
            assert "Réussi" in answer(page, name, source), name
        page.evaluate(SELECT, "^\\*\\*Réponse `final_model_text`")
        fill(page, f"**Réponse `final_model_text`**\n\n{FORMULA}")
        for kind, source in (("code", PLOT), ("markdown", CONCLUSION)):
            run(page, "notebook:insert-cell-below")
            run(page, f"notebook:change-cell-to-{kind}")
            fill(page, source)
        page.screenshot(path=tmp_path / "written.png")
        save(page)

    check = ["check", "answers.ipynb", "--lang", "fr", "--only", "core", "--json", "result.json"]
    subprocess.run([python.with_name("grader"), *check], cwd=kit, check=False)
    result = json.loads((kit / "result.json").read_bytes())
    assert {e["id"] for e in result["exercises"] if e["status"] == "passed"} == set(ANSWERS)

    page = browser.new_page()
    page.goto((kit / "feedback.html").as_uri())
    written = page.locator("#final_model_text")
    written.screenshot(path=tmp_path / "returned.png")
    for shown in ("strong:text('Je pondère')", "mfrac", "img", ":text('La pondération suffit.')"):
        assert written.locator(shown).first.is_visible(), shown
