"""Everything that the author of an assignment imports."""

from grader.results import Plot, Table
from grader.spec.exercises import Assignment, Choice, Function, Value, Written
from grader.spec.judges import Close, Fault, Misreading, Rules, Trial
from grader.spec.reference import Rubric, facts, mistake, solution
from grader.text import Text

__all__ = [
    "Assignment",
    "Choice",
    "Close",
    "Fault",
    "Function",
    "Misreading",
    "Plot",
    "Rubric",
    "Rules",
    "Table",
    "Text",
    "Trial",
    "Value",
    "Written",
    "facts",
    "mistake",
    "solution",
]
