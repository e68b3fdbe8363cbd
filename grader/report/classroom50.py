"""Classroom 50's `result.json`, whose scores are whole numbers."""

import json
import os
from datetime import UTC, datetime

from grader.model.exercises import Assignment
from grader.model.results import Result
from grader.report.plain import describe
from grader.text import Language

_VARIABLES = {
    "classroom": "CLASSROOM",
    "assignment": "ASSIGNMENT",
    "submission": "SUBMISSION_TAG",
    "commit": "COMMIT_URL",
    "release": "RELEASE_URL",
    "review": "REVIEW_URL",
}


def render_classroom50(result: Result, assignment: Assignment, lang: Language) -> str:
    """Scores are in hundredths of a point, so nothing is rounded. Written answers are left out."""
    tests = [
        {
            "test-name": exercise.id,
            "passed": exercise.status == "passed",
            "score": _hundredths(exercise.score),
            "max-score": _hundredths(exercise.max_score),
            "status": exercise.status,
            "mistake": exercise.mistake,
            "message": describe(exercise, lang),
        }
        for exercise in result.graded
    ]
    document = {
        "schema": "classroom50/result/v1",
        **{key: os.environ.get(variable, "") for key, variable in _VARIABLES.items()},
        "datetime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "score": sum(_hundredths(exercise.score) for exercise in result.graded),
        "max-score": sum(_hundredths(exercise.max_score) for exercise in result.graded),
        "tests": tests,
    }
    return json.dumps(document, indent=1) + "\n"


def _hundredths(points: float) -> int:
    return round(points * 100)
