"""The marks that people give. They have a file of their own, which no regrade touches."""

from grader.classroom.marks.book import Conflict, Marks
from grader.classroom.marks.file import FILE
from grader.classroom.marks.mark import WHOLE, Mark, seen

__all__ = ["FILE", "WHOLE", "Conflict", "Mark", "Marks", "seen"]
