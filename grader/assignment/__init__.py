"""Load an assignment's folder: `exercises/`, and `reference/` where it is there."""

from grader.assignment.exercises import load_assignment, select
from grader.assignment.references import has_reference, load_references

__all__ = ["has_reference", "load_assignment", "load_references", "select"]
