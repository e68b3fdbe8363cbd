"""Gradescope's `results.json`."""

import json
from typing import Any

from grader.model.exercises import Assignment
from grader.model.results import ExerciseResult, Result
from grader.report import wording
from grader.report.markup import plain
from grader.report.plain import describe, remarks
from grader.text import Language


def render_gradescope(result: Result, assignment: Assignment, lang: Language) -> str:
    document = {
        "score": result.score,
        "output": "\n".join([wording.score_line(result, lang), *remarks(result, lang)]),
        # The default format would render a student's HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "tests": [_test(exercise, assignment, lang) for exercise in result.exercises],
    }
    return json.dumps(document, indent=1) + "\n"


def _test(exercise: ExerciseResult, assignment: Assignment, lang: Language) -> dict[str, Any]:
    test: dict[str, Any] = {
        "name": f"{plain(wording.title(exercise, assignment), lang)} ({exercise.id})",
        "output": describe(exercise, lang, width=100),
        "extra_data": {"id": exercise.id, "status": exercise.status, "mistake": exercise.mistake},
    }
    # What nobody has judged yet gets no score, rather than a zero.
    if exercise.status in ("review", "internal"):
        return test
    status = "passed" if exercise.status == "passed" else "failed"
    return test | {
        "status": status,
        "score": round(exercise.score, 2),
        "max_score": exercise.max_score,
    }
