"""Code as students leave it: the mess costs nothing, or only the answer that it is in."""

import pytest

from tests.answers import ALL_PASSED, CLEAN, F_MEASURE, H1_SCORES, ONLY, RATIO, markdown, notebook

MAGICS = """\
%matplotlib inline
!pip install imbalanced-learn \\
   --quiet
%load_ext autoreload
files = !ls
len?
display("x")
get_ipython().system("pip install numpy")
for name in ["a"]:
    !echo $name
"""
INTERRUPTIONS = """\
import argparse, sys
name = input("Nom ? ")
parser = argparse.ArgumentParser()
parser.add_argument("path")
parser.parse_args()
breakpoint()
import ipywidgets
sys.exit()
exit()
"""
MODERN = """\
from __future__ import annotations
import warnings
from dataclasses import dataclass
from tqdm import tqdm
warnings.warn("careful")
@dataclass
class Share:
    part: NotDefinedYet
    rest: int
ratio_20_80 = [s.part / s.rest for s in tqdm([Share(20, 80)])][0]
"""
SAME_MARKS = {
    "magics in a script": MAGICS + CLEAN,
    "magics in a notebook": notebook(MAGICS + F_MEASURE, "%%bash\nrm x", H1_SCORES, RATIO),
    "under magics": notebook(f"%%time\n{F_MEASURE}", f"%%capture o\n{H1_SCORES}", f"%time {RATIO}"),
    "exported by Jupyter": f"get_ipython().run_cell_magic('time', '', {F_MEASURE!r})\n{H1_SCORES}"
    f"get_ipython().run_line_magic('time', {RATIO!r})",
    "exported by Colab": "# Commented out IPython magic to ensure Python compatibility.\n# %%time\n"
    + "".join(f"# {line}\n" for line in F_MEASURE.splitlines())
    + f"\n{H1_SCORES}{RATIO}",
    "interruptions": INTERRUPTIONS + CLEAN,
    "modern Python": MODERN + F_MEASURE + H1_SCORES,
    "one name of an import is gone": "from operator import div, truediv\n"
    f"{F_MEASURE}{H1_SCORES}ratio_20_80 = truediv(1, 4)",
    "main block in a script": f"{CLEAN}if __name__ == '__main__':\n    ratio_20_80 = 3",
    "main block in a notebook": notebook(
        F_MEASURE, H1_SCORES, f"if __name__ == '__main__':\n    {RATIO}"
    ),
    "defined twice": "ratio_20_80 = 4\ndef f_measure(tp, fn, fp, beta):\n    return 0\n" + CLEAN,
    "stubs after answers": f"{CLEAN}ratio_20_80 = ...\n"
    "def f_measure(tp, fn, fp, beta):\n    'Doc.'\n    raise NotImplementedError",
    "any globals": f"t = f = result = grader = np = wire = 3\n{CLEAN}",
    "a helper's name reused": F_MEASURE.replace("beta**2", "squared(beta)")
    + f"def squared(x):\n    return x * x\n{H1_SCORES}{RATIO}squared = squared(3)",
    "a module's and a built-in's names reused": "import numpy as np\n"
    + F_MEASURE.replace("beta**2", "sum([np.square(beta)])")
    + f"{H1_SCORES}{RATIO}np = sum = 0",
    "a built-in's name used as a value": F_MEASURE.replace("**2", "**pow")
    + f"pow = 2\n{H1_SCORES}{RATIO}",
    "indented cell": notebook(F_MEASURE, H1_SCORES, f"  {RATIO}"),
    "open string": f'"""never closed\n{CLEAN}',
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "a dict filled key by key": f"{F_MEASURE}{RATIO}h1_scores = {{}}\n"
    "h1_scores['accuracy'] = 0.993\nh1_scores.update(balanced_accuracy=0.65, f_measure=6 / 13)",
    "pasted data": "%pwd\nx = [\n" + "1,\n" * 20_000 + f"]\n{CLEAN}ratio_20_80 = x[0] / 4",
    "open bracket": f"x = [1,\n{CLEAN}",
    "check cells": f"import grader\n{CLEAN}grader.check('f_measure')",
}


@pytest.mark.parametrize("mess", SAME_MARKS)
def test_same_marks(check, mess):
    source = SAME_MARKS[mess]
    checked = check(source, *ONLY, name="td.ipynb" if source.startswith("{") else "td.py")
    assert checked.statuses == ALL_PASSED
    assert checked.process.returncode == 0


def test_plots_and_parallel_options_run(check_twice):
    scratch = """\
import matplotlib.pyplot as plt
from sklearn.neighbors import NearestNeighbors
plt.plot([1, 2])
plt.show()
gaps = NearestNeighbors(n_neighbors=1, n_jobs=-1).fit([[0], [0.25]]).kneighbors()[0]
ratio_20_80 = gaps[0, 0]
"""
    checked = check_twice(F_MEASURE + H1_SCORES + scratch, *ONLY)
    assert (checked.statuses, checked.result["skipped"]) == (ALL_PASSED, [])


def test_a_failed_statement_is_reported_and_the_rest_of_its_cell_runs(check_twice):
    cell = f"import os\nfrom google.colab import drive\nopen('C:/Users/x.csv')\n{F_MEASURE}"
    checked = check_twice(
        notebook(markdown("# TD"), cell, H1_SCORES, RATIO), *ONLY, name="td.ipynb"
    )
    assert checked.statuses == ALL_PASSED
    assert "cell 2, line 2" in checked.process.stdout
    assert "FileNotFoundError" in checked.html


def test_a_name_error_points_to_its_first_cause(check_twice):
    source = "import absent_package\npower = absent_package.power\nratio_20_80 = power(0.5, 2)\n"
    checked = check_twice(source + F_MEASURE.replace("beta**2", "power(beta, 2)"), *ONLY)
    for name in ("f_measure", "ratio_20_80"):
        assert (checked[name]["status"], checked[name]["mistake"]) == ("error", "earlier-error")
    assert "absent_package" in checked.html.split('id="f_measure"')[1].split('id="h1_scores"')[0]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("beta):", "beta)", "def f_measure"),
        ("    square =", "square =", "square ="),
        ("    return", "return", "return"),
        ("    return", "      return", "return"),
        ("+ fp)", "+ fp", "return"),
    ],
)
def test_a_syntax_error_costs_one_answer(check, old, new, shown):
    source = "ba_all_negative = 0.5\n" + F_MEASURE.replace(old, new) + RATIO
    checked = check(source, "--only", "ba_all_negative,f_measure,ratio_20_80")
    assert list(checked.statuses.values()) == ["passed", "error", "passed"]
    assert "Error" in checked["f_measure"]["message"]
    assert shown.split()[0] in checked.html


@pytest.mark.parametrize(
    ("stray", "lost"),
    [
        (" ba_all_negative = 0.5\n", "ba_all_negative"),
        ("\n# Next\n  def sampling_ratio(share):\n    return share\n", "sampling_ratio"),
    ],
)
@pytest.mark.parametrize("above", [F_MEASURE, RATIO])
def test_a_stray_space_does_not_cost_the_answer_above(check, above, stray, lost):
    checked = check(CLEAN.replace(above, above + stray), ONLY[0], f"{ONLY[1]},{lost}")
    assert checked.statuses == ALL_PASSED | {lost: "error"}


def test_an_import_under_the_main_guard_is_named_as_the_cause(check):
    source = "if __name__ == '__main__':\n    import math\n"
    checked = check(source + F_MEASURE.replace("beta**2", "math.pow(beta, 2)"), *ONLY)
    assert checked["f_measure"]["mistake"] == "block-not-run"


def test_a_reused_name_leaves_the_function_graded_and_callable(check_twice):
    reuse = "f_measure = f_measure(1, 1, 1, 1)\nratio_20_80 = f_measure / 2\n"
    checked = check_twice(F_MEASURE + reuse + H1_SCORES, *ONLY)
    assert checked.statuses == ALL_PASSED
    assert "is reused" in checked.html


def test_what_answers_need_still_runs_after_long_experiments(check_twice):
    experiments = "for k in iter(int, 1): pass\n" * 3
    # Nothing shows that an answer needs the call of `note`.
    unseen = "S = {}\ndef note(key):\n    S[key] = 0.25\nnote(0)\n"
    loop = "h1_scores = {}\nfor k, v in scores.items():\n    h1_scores[k] = v\n"
    source = f"{experiments}{unseen}{experiments * 10}{F_MEASURE}{H1_SCORES[3:]}{loop}"
    source += "ratio_20_80 = S[0]"
    checked = check_twice(source, *ONLY, "--timeout", "0.3")
    assert checked.statuses == ALL_PASSED
    assert "Cut off" in checked.html
    assert "Not run" in checked.html


def test_written_answers_come_from_strings_and_markdown_cells(check_twice):
    cells = [
        markdown("**Réponse `beta_role_text`**\n\nβ pondère le rappel."),
        markdown("**Answer `beta_role_text`**\n\n…"),
        markdown("Le rappel compte.", grader={"answer": "best_hypothesis_text"}),
        "cleaning_drawback_text = 'C'est lent'",
        markdown("**Answer `imbalance_causes_text`**\n\n<!-- here -->"),
    ]
    only = "imbalance_causes_text,beta_role_text,best_hypothesis_text,cleaning_drawback_text"
    checked = check_twice(notebook(*cells), "--only", only, name="td.ipynb")
    assert list(checked.statuses.values()) == ["missing", "review", "review", "review"]
    assert "β pondère le rappel." in checked.html
    assert (checked.result["score"], checked.result["pending"]) == (0, 3)


HEADING, NEXT = "**Réponse `beta_role_text`**", "### Un coût par exemple (3 Q3, 2 points)\n\nLisez."
BLANK = 'beta_role_text = """..."""\n'
TEXT = "Un grand $\\beta$ favorise (a \\times b)\nle rappel."
WRITTEN = {
    "exported by Jupyter": "".join(
        "".join(f"# {line}\n" for line in cell.split("\n")) + "\n"
        for cell in (f"{HEADING}\n\n{TEXT}", NEXT)
    ),
    "exported by Colab": f'"""{HEADING}\n\n{TEXT}\n\n{NEXT}"""\n',
    "in the cell below": notebook(markdown(f"{HEADING}\n\n..."), markdown(TEXT), markdown(NEXT)),
    "in a cell switched to code": notebook(f"{HEADING}\n\n{TEXT}", markdown(NEXT)),
    "with backslashes": f'beta_role_text = """{TEXT}"""\n',
    "below the blank": f"{BLANK}{TEXT}\n\n\n# Question 4\n",
    "in comments below the blank": BLANK
    + "# "
    + TEXT.replace("\n", "\n# ")
    + "\n# ------\n# Next\n",
    "over several lines": f'beta_role_text = "{TEXT}"\n{RATIO}',
}


@pytest.mark.parametrize("place", WRITTEN)
def test_a_written_answer_reaches_the_marker_whole(check, place):
    answer = check(WRITTEN[place], "--only", "beta_role_text")["beta_role_text"]
    assert answer["status"] == "review"
    assert answer["written"].strip('"') == TEXT


@pytest.mark.parametrize(
    "source", [f'"""{HEADING}\n\n...\n\n{NEXT}"""\n', f"{BLANK}\n\n# Question 4\n{RATIO}"]
)
def test_the_next_question_is_not_taken_for_an_answer(check, source):
    assert check(source, "--only", "beta_role_text").statuses == {"beta_role_text": "missing"}
