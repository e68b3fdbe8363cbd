from dataclasses import replace

import numpy as np
import pytest

from grader.assignment import load_assignment
from grader.model.results import (
    Example,
    Excerpt,
    ExerciseResult,
    Failure,
    Plot,
    Result,
    Skipped,
    Table,
)
from grader.text import Text, verbatim


@pytest.fixture(scope="session")
def assignment():
    return load_assignment(None)


@pytest.fixture(scope="session")
def full_result():
    """Every status, and every field holding a word of its own that starts with `the-`."""

    def text(name):
        return Text(fr=f"the-{name} en français", en=f"the-{name} in English")

    def exercise(name, status, score, most, **details):
        return ExerciseResult(name, status, score, most, text(f"{status}-message"), **details)

    code = Excerpt("td.ipynb", 3, 1, "def smote(X):\n    return the_code")
    frame = replace(code, line=2, code="return the_frame")
    plot = Plot(text("plot"), text("x"), text("y"), equal_axes=True)
    for index, style in enumerate(["background", "primary", "secondary", "faulty", "dashed"]):
        plot = plot.add(style, text(style), np.array([[0, 0], [1, 2], [3, 1]]) + index)
    exercises = (
        exercise("balanced_accuracy", "passed", 1, 1, notes=(text("variant"),)),
        exercise(
            "f_measure",
            "failed",
            0,
            2,
            mistake="the-slug",
            explanation=text("explanation"),
            example=Example("the_call()", verbatim("the-given"), verbatim("the-expected")),
            plots=(plot,),
            tables=(Table(text("table"), (("", text("column")), ("the-row", 0.125))),),
        ),
        exercise("beta_role", "partial", 0.5, 1, comment="the-comment"),
        exercise("beta_role_text", "review", 0, 1, written="the-written"),
        exercise("best_hypothesis_text", "missing", 0, 1, written=""),
        exercise("roc_auc", "timeout", 0, 3),
        exercise("tomek_links", "internal", 0, 3),
        exercise(
            "smote",
            "error",
            0,
            5,
            code=code,
            failure=Failure("the-kind", "the-error", (frame,)),
            cause=Skipped(Excerpt("td.ipynb", 1, 4, "import the_cause"), text("cause-reason")),
            printed="the-printed",
        ),
        exercise("since_removed", "missing", 0, 1),
    )
    skipped = Skipped(Excerpt("td.ipynb", 2, 7, "the_skipped()"), text("skipped-reason"))
    return Result(
        "the-student", "td.ipynb", 987654321, True, exercises, (skipped,), (text("note"),)
    )
