"""Turn what an answer gives into a verdict."""

from grader.judging.outcomes import judge
from grader.judging.sequence import assess

__all__ = ["assess", "judge"]
