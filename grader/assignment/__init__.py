"""Load an assignment's folder: `exercises/`, and `reference/` where it is there."""

from grader.assignment.exercises import load_assignment, load_edition
from grader.assignment.files import beside_course_files, course_files
from grader.assignment.references import has_reference, load_references
from grader.assignment.selecting import select, shortened

__all__ = [
    "beside_course_files",
    "course_files",
    "has_reference",
    "load_assignment",
    "load_edition",
    "load_references",
    "select",
    "shortened",
]
