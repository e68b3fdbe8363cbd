"""The Python API, which `grader` exports."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal

from grader.assignment import load_assignment
from grader.grading import Grader
from grader.model.results import Result
from grader.report.html import render_feedback
from grader.report.result_json import render_json
from grader.text import Language, locale_language


def grade(
    path: str | PathLike[str],
    *,
    only: Iterable[str] | None = None,
    seed: int | None = None,
    timeout: float | None = None,
    from_scratch: bool = False,
    strict: bool = False,
    repairs: bool = True,
    assignment: str | Path | None = None,
) -> Result:
    """Grade a file, a folder or a zip. Raises `UserError` if it is unusable."""
    with Grader(
        load_assignment(assignment),
        seed=seed,
        only=[only] if isinstance(only, str) else only,
        timeout=timeout,
        from_scratch=from_scratch,
        strict=strict,
        repairs=repairs,
    ) as grader:
        return grader.grade(Path(path))


def render(
    result: Result,
    format: Literal["html", "json"] = "html",
    *,
    lang: Language | None = None,
    assignment: str | Path | None = None,
) -> str:
    """The feedback page, or the JSON that `grader check --json` writes."""
    if format == "json":
        return render_json(result, lang or locale_language())
    return render_feedback(result, load_assignment(assignment), lang or locale_language())
