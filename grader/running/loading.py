"""Load a submission into its worker statement by statement, and again after a crash."""

import marshal
import re
import time
from collections.abc import Mapping
from functools import cached_property

from grader.model.exercises import Exercise
from grader.model.results import Skipped
from grader.running.limits import Limits
from grader.running.messages import Binding, Collect, Reply, Run, RunInModule
from grader.running.mishaps import TOO_LATE, Mishap, mishap_in, mishap_of
from grader.running.session import Session
from grader.submission import Submission
from grader.submission.statements import Statement


class LoadedSubmission:
    """A submission in its worker. `mishaps` and `bindings` say how loading went."""

    def __init__(
        self,
        session: Session,
        submission: Submission,
        exercises: Mapping[str, Exercise],
        limits: Limits,
    ) -> None:
        self.session, self.submission, self.limits = session, submission, limits
        self._exercises = exercises
        self._started = time.monotonic()
        self.mishaps: dict[Statement, Mishap] = {
            statement: mishap_of(statement.syntax_error)
            for statement in submission.steps
            if statement.syntax_error
        }
        self._ran: set[Statement] = set()
        self.bindings: dict[str, Binding] = {}
        # The answers whose very value hangs or crashes when it is read.
        self.unreadable: dict[str, Mishap] = {}

    def load(self) -> None:
        """Start a worker and bring it up to date. Each failed try leaves one culprit out."""
        while not self.session.alive:
            if self._start():
                self._collect()

    def has_spent(self, seconds: float) -> bool:
        # The clock is cheaper to read than the CPU time, and on few cores never far behind it.
        return (
            time.monotonic() - self._started > seconds / 4 and self.session.seconds_used > seconds
        )

    def skipped(self, statement: Statement) -> Skipped:
        return Skipped(statement.excerpt, self.mishaps[statement].reason)

    def _start(self) -> bool:
        """Run the file in a new worker. False if a statement ended that worker."""
        self.session.start()
        for index, statement in enumerate(self.submission.steps):
            if self._is_worth_running(statement):
                self._run(index, statement)
            if not self.session.alive:
                return False
        return True

    def _is_worth_running(self, statement: Statement) -> bool:
        earlier = self.mishaps.get(statement)
        is_blank_answer = statement.is_stub and statement.binds <= self._exercises.keys()
        is_blank_answer &= self.submission.steps[statement] is self.submission
        return bool(statement.code) and not is_blank_answer and (not earlier or earlier.repeatable)

    def _run(self, index: int, statement: Statement) -> None:
        if statement not in self._ran and self._is_too_late_for(statement):
            self.mishaps[statement] = TOO_LATE
            return
        self._ran.add(statement)
        seconds, code = self._seconds_for(statement), marshal.dumps(statement.code)
        file = self.submission.steps[statement]
        reply = self.session.ask(
            Run(index, code, self._answers_not_called(statement), seconds)
            if file is self.submission
            else RunInModule(file.module, code, seconds)
        )
        if mishap := mishap_in(reply, seconds, self.submission):
            self.mishaps[statement] = mishap

    def _answers_not_called(self, statement: Statement) -> tuple[str, ...]:
        """The answers' names that the statement reads as values."""
        names = () if statement.is_definition else statement.uses & self._exercises.keys()
        return tuple(
            name for name in names if not re.search(rf"\b{name}\(", statement.excerpt.code)
        )

    def _is_too_late_for(self, statement: Statement) -> bool:
        return self.has_spent(self.limits.loading) and (
            statement not in self._essential or self.has_spent(self.limits.total)
        )

    @cached_property
    def _essential(self) -> set[Statement]:
        """Imports, definitions, assignments of answers, and of the globals that those read."""
        statements = self.submission.steps
        return {
            *(s for s in statements if s.is_import or s.is_definition),
            *(s for s in statements if s.binds & self._exercises.keys()),
            *filter(_is_short_assignment, self.submission.needed_by(self._exercises)),
        }

    def _seconds_for(self, statement: Statement) -> float:
        own_modules = (helper.module for helper in self.submission.helpers)
        is_library = statement.is_import and statement.uses.isdisjoint(own_modules)
        return self.limits.library_import if is_library else self.limits.statement

    def _collect(self) -> None:
        """Read every name at once. Only if that fails, one by one to find the culprit."""
        names = tuple(name for name in self._exercises if name not in self.unreadable)
        if not names or self._read(names) is None:
            return
        if not (self.session.alive or self._start()):
            return
        for name in names:
            if mishap := self._read((name,)):
                self.unreadable[name] = mishap
            if not self.session.alive:
                return

    def _read(self, names: tuple[str, ...]) -> Mishap | None:
        if self.has_spent(self.limits.total) and len(names) == 1:
            return TOO_LATE
        reply = self.session.ask(Collect(names, self.limits.statement))
        if isinstance(reply, Reply):
            self.bindings.update({binding.name: binding for binding in reply.bindings})
        return mishap_in(reply, self.limits.statement, self.submission)


def _is_short_assignment(statement: Statement) -> bool:
    code = statement.excerpt.code
    return code.count("\n") < 10 and bool(re.match(r"[\w, ]+(?:[-+*/]?=|[:.\[])", code))
