"""Everything that the author of an assignment imports."""

from grader.model.editions import vary
from grader.model.exercises import Assignment, Choice, Function, Note, Value, Written
from grader.model.figures import Plot, Table
from grader.model.judges import Close, Edge, Fault, Invariance, Misreading, Rules, Trial
from grader.model.reference import Rubric, facts, mistake, solution
from grader.text import Text

__all__ = [
    "Assignment",
    "Choice",
    "Close",
    "Edge",
    "Fault",
    "Function",
    "Invariance",
    "Misreading",
    "Note",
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
    "vary",
]
