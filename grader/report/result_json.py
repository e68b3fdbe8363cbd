"""The result for scripts."""

import json
from typing import Any

from grader.model.results import Example, Excerpt, ExerciseResult, Failure, Result, Skipped
from grader.report import repairs
from grader.report.markup import plain
from grader.report.plain import diagnosis
from grader.report.safety import visible
from grader.text import Language, Text

FORMAT = 1


def render_json(result: Result, lang: Language) -> str:
    document = {
        "format": FORMAT,
        "student": visible(result.student),
        "file": visible(result.file),
        "seed": result.seed,
        "lang": lang,
        "score": result.score,
        "max_score": result.max_score,
        "pending": result.pending,
        "sandboxed": result.sandboxed,
        "problem": _text(result.problem, lang),
        "notes": [plain(note, lang) for note in result.notes],
        "skipped": [_skipped(skipped, lang) for skipped in result.skipped],
        "skipped_count": result.skipped_count,
        "exercises": [_exercise(exercise, lang) for exercise in result.exercises],
    }
    # ASCII, so that it reads the same under any default encoding.
    return json.dumps(document, indent=1) + "\n"


def _exercise(exercise: ExerciseResult, lang: Language) -> dict[str, Any]:
    return {
        "id": exercise.id,
        "status": exercise.status,
        "score": round(exercise.score, 2),
        "max_score": exercise.max_score,
        "mistake": exercise.mistake,
        "message": diagnosis(exercise, lang),
        "notes": [plain(note, lang) for note in exercise.notes],
        "location": exercise.code and _location(exercise.code),
        "example": exercise.example and _example(exercise.example, lang),
        "error": exercise.failure and _error(exercise.failure),
        "cause": exercise.cause and _skipped(exercise.cause, lang),
        "repair": exercise.repair and repairs.as_json(exercise.repair),
        "printed": visible(exercise.printed),
        "written": exercise.written and visible(exercise.written),
        "comment": visible(exercise.comment),
        "criteria": [{"text": plain(c.text, lang), "met": c.met} for c in exercise.criteria],
    }


def _example(example: Example, lang: Language) -> dict[str, Any]:
    given, expected = _text(example.given, lang), _text(example.expected, lang)
    return {
        "call": example.call,
        "code": example.code or None,
        "given": given,
        "expected": expected,
    }


def _error(failure: Failure) -> dict[str, Any]:
    frames = [_location(frame) | {"code": visible(frame.code)} for frame in failure.frames]
    return {"kind": visible(failure.kind), "message": visible(failure.message), "frames": frames}


def _skipped(skipped: Skipped, lang: Language) -> dict[str, Any]:
    code, reason = visible(skipped.excerpt.code), plain(skipped.reason, lang)
    return _location(skipped.excerpt) | {"code": code, "reason": reason}


def _location(excerpt: Excerpt) -> dict[str, Any]:
    return {"file": visible(excerpt.file), "cell": excerpt.cell, "line": excerpt.line}


def _text(text: Text | None, lang: Language) -> str | None:
    return plain(text, lang) if text else None
