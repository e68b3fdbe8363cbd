"""Grade a student's file, get a frozen result, render it.

The names below load on first use, because the student's process imports this package too.
"""

from importlib import import_module

# Not `typing`'s, which takes longer to import than all the rest before the command starts.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.api import grade, render
    from grader.errors import UserError
    from grader.model.results import ExerciseResult, Result

__version__ = "0.1.0"
__all__ = ["ExerciseResult", "Result", "UserError", "check", "grade", "render"]

_HOMES = {
    "grade": "api",
    "render": "api",
    "UserError": "errors",
    "ExerciseResult": "model.results",
    "Result": "model.results",
}


def check(exercise: str, *, lang: str | None = None, assignment: str | None = None) -> None:
    """In a notebook, show the feedback on one exercise. While being graded, do nothing."""
    import os

    if "GRADER_WORKER" not in os.environ:
        import_module("grader.notebook").show_feedback(exercise, lang, assignment)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    return getattr(import_module(f"grader.{_HOMES[name]}"), name)
