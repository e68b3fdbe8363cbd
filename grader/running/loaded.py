"""What grading needs to know of a student's code once it has run."""

from collections.abc import Mapping
from typing import Protocol

from grader.model.results import Excerpt, Skipped
from grader.running.messages import Binding
from grader.running.mishaps import Mishap
from grader.submission import Submission
from grader.submission.statements import Statement


class Loaded(Protocol):
    """A file in its worker, or a notebook's kernel."""

    @property
    def submission(self) -> Submission: ...

    @property
    def mishaps(self) -> Mapping[Statement, Mishap]: ...

    @property
    def bindings(self) -> Mapping[str, Binding]: ...

    @property
    def unreadable(self) -> Mapping[str, Mishap]: ...

    @property
    def overwritten(self) -> Mapping[str, Excerpt]:
        """The typed answers that a statement further down changed, and the last one that did."""

    def skipped(self, statement: Statement) -> Skipped: ...
