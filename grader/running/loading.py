"""Load a submission into its worker statement by statement, and again after a crash."""

import marshal
import re
import time
from collections import deque
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import islice, takewhile

from grader.model.exercises import Choice, Exercise, Value
from grader.model.results import Excerpt, Skipped
from grader.running.limits import Limits
from grader.running.messages import (
    Binding,
    Collect,
    Reply,
    Run,
    RunInModule,
    RunSeveral,
    TakeFigures,
)
from grader.running.mishaps import NOT_WRITTEN, TOO_LATE, Mishap, mishap_in, mishap_of
from grader.running.session import Session
from grader.submission import Submission
from grader.submission.statements import Statement

_MOST_BRIEF = 32
_BRIEF_SECONDS = 0.5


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
        self._one_by_one = False
        self.bindings: dict[str, Binding] = {}
        # The answers whose very value hangs or crashes when it is read.
        self.unreadable: dict[str, Mishap] = {}
        self.overwritten: dict[str, Excerpt] = {}
        # By the last statement of a written answer's code: its figures, and how many it drew.
        self.figures: dict[Statement, tuple[tuple[bytes, ...], int]] = {}
        answers = (answer for name, answer in submission.written.items() if name in exercises)
        sketches = [sketch for answer in answers for sketch in answer.sketches]
        self._sketch_of = {statement: sketch for sketch in sketches for statement in sketch}
        typed = (name for name, e in exercises.items() if isinstance(e, Value | Choice))
        self._typed = tuple(name for name in typed if name in submission.defined)
        # The statement that last wrote each typed answer under its own name, and its position.
        self._written_at: dict[str, tuple[int, Statement]] = {}

    def load(self) -> None:
        """Start a worker and bring it up to date. Each failed try leaves one culprit out."""
        while not self.session.alive:
            if self._start():
                self._collect()

    def has_spent(self, seconds: float) -> bool:
        seconds -= self.limits.spent
        # The clock is cheaper to read than the CPU time, and on few cores never far behind it.
        return (
            time.monotonic() - self._started > seconds / 4 and self.session.seconds_used > seconds
        )

    def skipped(self, statement: Statement) -> Skipped:
        mishap = self.mishaps[statement]
        name = mishap.undefined_name or ""
        if name in self._exercises and name not in self.submission.defined:
            return Skipped(statement.excerpt, NOT_WRITTEN.fill(name=name))
        return Skipped(statement.excerpt, mishap.reason)

    def _start(self) -> bool:
        """Run the file in a new worker. False if a statement ended that worker."""
        self.session.start()
        steps = deque(enumerate(self.submission.steps))
        while steps and self.session.alive:
            if self._run_brief_ones(steps):
                continue
            index, statement = steps.popleft()
            if self._is_worth_running(statement):
                self._run(index, statement)
            if self.session.alive and self._sketch_of.get(statement, [None])[-1] is statement:
                self._take_figures(statement)
        return self.session.alive

    def _run_brief_ones(self, steps: deque[tuple[int, Statement]]) -> bool:
        """Take several steps in one exchange, which costs more than they do. False if none was."""
        brief = list(takewhile(lambda step: self._is_brief(step[1]), islice(steps, _MOST_BRIEF)))
        # Only while it would cost little to start again.
        if len(brief) < 2 or self._one_by_one or self.has_spent(self.limits.late_statement):
            return False
        seconds = min(_BRIEF_SECONDS, self.limits.late_statement)
        runs = tuple((self._request(index, s, seconds), s.imported) for index, s in brief)
        reply = self.session.ask(RunSeveral(runs, seconds))
        if not isinstance(reply, Reply) or reply.out_of_time:
            # They were not so brief. A new worker finds which one is to blame.
            self._one_by_one = True
            self.session.close()
            return True
        ran = list(zip(brief, reply.returned, strict=False))
        for number, ((index, statement), returned) in enumerate(ran, 1):
            self._ran.add(steps.popleft()[1])
            if mishap := mishap_in(Reply((returned,)), seconds, self.submission):
                self.mishaps[statement] = mishap
            self._note_changes(index, statement, reply.overwritten if number == len(ran) else ())
        return bool(ran)

    def _is_brief(self, statement: Statement) -> bool:
        is_ordinary = statement not in self._sketch_of and self._is_worth_running(statement)
        is_own = self.submission.steps[statement] is self.submission
        return statement.is_brief and is_ordinary and is_own

    def _is_worth_running(self, statement: Statement) -> bool:
        earlier = self.mishaps.get(statement)
        is_blank_answer = statement.is_stub and statement.binds <= self._exercises.keys()
        is_blank_answer &= self.submission.steps[statement] is self.submission
        return bool(statement.code) and not is_blank_answer and (not earlier or earlier.repeatable)

    def _run(self, index: int, statement: Statement) -> None:
        seconds = usual = self._seconds_for(statement)
        if statement not in self._ran and self.has_spent(self.limits.loading):
            seconds = self._seconds_when_late(statement)
        if not seconds:
            self.mishaps[statement] = TOO_LATE
            return
        self._ran.add(statement)
        file, run = self.submission.steps[statement], self._request(index, statement, seconds)
        reply = self.session.ask(
            run if file is self.submission else RunInModule(file.module, run.code, seconds)
        )
        if mishap := mishap_in(reply, seconds, self.submission):
            self.mishaps[statement] = TOO_LATE if mishap.out_of_time and seconds < usual else mishap
        if isinstance(reply, Reply):
            self._note_changes(index, statement, reply.overwritten)

    def _request(self, index: int, statement: Statement, seconds: float) -> Run:
        code, as_values = marshal.dumps(statement.code), self._answers_not_called(statement)
        watched = () if statement.is_definition else self._typed
        return Run(index, code, as_values, seconds, watched, statement in self._sketch_of)

    def _note_changes(self, index: int, statement: Statement, overwritten: Sequence[str]) -> None:
        """`x = round(x, 2)` in the cell of `x`, or on the next line, is part of the answer."""
        written = (statement.binds | statement.fills).intersection(self._typed)
        for name in set(overwritten).intersection(self._typed):
            position, earlier = self._written_at.get(name, (index, statement))
            cell = statement.excerpt.cell
            is_near = earlier.excerpt.cell == cell if cell else position >= index - 1
            if not (name in written and is_near):
                self.overwritten[name] = statement.excerpt
        self._written_at |= dict.fromkeys(written, (index, statement))

    def _take_figures(self, statement: Statement) -> None:
        if statement in self.figures or self.has_spent(self.limits.late_loading):
            self.figures.setdefault(statement, ((), 0))
            return
        self.figures[statement] = (), 1
        reply = self.session.ask(TakeFigures(self.limits.statement))
        if isinstance(reply, Reply) and reply.returned:
            self.figures[statement] = reply.returned[0].figures, reply.figure_count

    def _answers_not_called(self, statement: Statement) -> tuple[str, ...]:
        """The answers' names that the statement reads as values."""
        names = () if statement.is_definition else statement.uses & self._exercises.keys()
        return tuple(
            name for name in names if not re.search(rf"\b{name}\(", statement.excerpt.code)
        )

    def _seconds_when_late(self, statement: Statement) -> float:
        if statement in self._essential:
            return 0 if self.has_spent(self.limits.total) else self._seconds_for(statement)
        return 0 if self.has_spent(self.limits.late_loading) else self.limits.late_statement

    @cached_property
    def _essential(self) -> set[Statement]:
        """Imports, definitions, and whatever gives an answer its value, directly or not."""
        values = (e for e in self._exercises.values() if isinstance(e, Value))
        names = [*self._exercises, *(name for value in values for name in value.companions)]
        return {
            *(s for s in self.submission.steps if s.is_import or s.is_definition),
            *self.submission.feeding(names),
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
