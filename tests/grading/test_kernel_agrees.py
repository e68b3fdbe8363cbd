"""`grader.check()` in a real kernel says what the command says of the same cells."""

import os
import re

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from grader.assignment import load_assignment
from grader.grading import Grader
from grader.report import wording
from grader.report.markup import plain
from grader.submission import from_files
from tests.answers import F_MEASURE, H1_SCORES, notebook

DEF = "def f_measure(tp, fn, fp, beta):\n"
STUB = f"{DEF}    raise NotImplementedError\n"
BODY = F_MEASURE.removeprefix(DEF)
WITH_SUM = F_MEASURE.replace("square * fn + fp)", "sum([square * fn, fp]))")
# Cells, the exercise to check, and its status and mistake.
CASES = {
    "pass": ([f"{DEF}    pass"], "f_measure", "missing", None),
    "a docstring": ([f'{DEF}    """To do."""\n    ...'], "f_measure", "missing", None),
    "the stub": ([STUB], "f_measure", "missing", None),
    "the stub, run again": ([F_MEASURE, STUB], "f_measure", "passed", None),
    "a blank": (["ratio_20_80 = ..."], "ratio_20_80", "missing", None),
    "None": (["ratio_20_80 = None"], "ratio_20_80", "missing", None),
    "None, computed": (["ratio_20_80 = print(0.25)"], "ratio_20_80", "failed", None),
    "misnamed": ([F_MEASURE.replace("measure", "mesure")], "f_measure", "missing", "misnamed"),
    "misnamed, below its stub": (
        [STUB, F_MEASURE.replace("f_m", "F_m")],
        "f_measure",
        "missing",
        "misnamed",
    ),
    "a misnamed value": (["ratio_2080 = 0.25"], "ratio_20_80", "missing", "misnamed"),
    "a raise left above": ([STUB + BODY], "f_measure", "error", "leftover-raise"),
    "a raise left below": ([F_MEASURE + STUB.removeprefix(DEF)], "f_measure", "passed", None),
    "its name reused": (
        [F_MEASURE, "f_measure = f_measure(3, 7, 0, 1)"],
        "f_measure",
        "passed",
        None,
    ),
    "a built-in reused": ([WITH_SUM, "sum = 0"], "f_measure", "passed", None),
    "a helper reused": (
        ["def sq(x): return x * x", F_MEASURE.replace("beta**2", "sq(beta)"), "sq = sq(2)"],
        "f_measure",
        "passed",
        None,
    ),
    "no function": (["f_measure = 0.5"], "f_measure", "missing", "not-a-function"),
    "a syntax error": ([F_MEASURE.replace("):", ")")], "f_measure", "error", None),
    "another answer is needed": ([H1_SCORES], "h1_scores", "error", "needs-another-answer"),
    "a stub is called": ([STUB, H1_SCORES], "h1_scores", "error", "needs-another-answer"),
    "changed later": (
        [F_MEASURE, H1_SCORES, "other = h1_scores\nother['accuracy'] = 0.1"],
        "h1_scores",
        "partial",
        "changed-later",
    ),
    "a blank is read": (
        ["ratio_20_80 = ...", F_MEASURE.replace("beta**2", "beta**2 + 0 * ratio_20_80")],
        "f_measure",
        "error",
        "needs-another-answer",
    ),
    "an edited blank fails": (
        ["h1_scores = {'accuracy': ...}", H1_SCORES],
        "h1_scores",
        "error",
        "needs-another-answer",
    ),
    "its cell fails above it": ([STUB, f"1 / 0\n{F_MEASURE}"], "f_measure", "passed", None),
}


@pytest.fixture(scope="module")
def in_kernel(tmp_path_factory):
    cells, checks = [], {}
    for case, (sources, exercise, *_) in CASES.items():
        checks[case] = new_code_cell(f"import grader\ngrader.check({exercise!r}, lang='en')")
        cells += [*map(new_code_cell, ["get_ipython().reset()", *sources]), checks[case]]
    folder = {"metadata": {"path": tmp_path_factory.mktemp("kernel")}}
    client = NotebookClient(new_notebook(cells=cells), allow_errors=True, resources=folder)
    client.execute(env=os.environ | {"GRADER_NO_REPAIRS": "1"})
    return {case: cell.outputs[0].data["text/plain"] for case, cell in checks.items()}


@pytest.fixture(scope="module")
def command():
    with Grader(load_assignment(None), only=["f_measure", "h1_scores", "ratio_20_80"]) as grader:
        yield grader


@pytest.mark.parametrize("case", CASES)
def test_same_verdict_and_same_words(in_kernel, command, case):
    sources, exercise, status, mistake = CASES[case]
    submission = from_files({"td.ipynb": notebook(*sources).encode()}, command.assignment)
    result = command.grade_submission(submission, part=[exercise])[exercise]
    assert (result.status, result.mistake) == (status, mistake)
    assert in_kernel[case].startswith(f"{exercise}: {wording.status(result).render('en')}\n")
    for text in filter(None, (result.message, result.explanation, *result.notes)):
        # A kernel cannot number its cells.
        for words in re.split(r"\(cell \d, line \d\)", plain(text, "en")):
            assert words in in_kernel[case]
