"""Load a submission into its worker statement by statement, and again after a crash."""

import marshal
import re
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from grader.grading.limits import Limits
from grader.results import Failure, Skipped
from grader.runner.messages import Binding, Collect, Raised, Reply, Run
from grader.runner.session import Death, Session
from grader.spec.exercises import Exercise, Function
from grader.submission import Submission
from grader.submission.statements import Statement
from grader.text import Text

_RAISED = Text(fr="`{kind}` : {message}", en="`{kind}`: {message}")
_CUT_OFF = Text(fr="Interrompu après {seconds} s.", en="Cut off after {seconds} s.")
_DIED = Text(fr="Python s'est arrêté : {reason}.", en="Python stopped: {reason}.")
_NO_TIME = Text(
    fr="Non exécuté : le temps accordé au chargement du fichier était écoulé.",
    en="Not run: the time allowed for loading the file was spent.",
)


@dataclass(frozen=True)
class Mishap:
    """Why a statement, or reading a value, did not come to its end."""

    reason: Text
    failure: Failure | None = None
    undefined_name: str | None = None
    out_of_time: bool = False
    # It raised and no more, so running it again is safe and restores what it did first.
    repeatable: bool = False


class Loaded:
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
            statement: _raised(statement.syntax_error)
            for statement in submission.statements
            if statement.syntax_error
        }
        self._ran: set[Statement] = set()
        self.bindings: dict[str, Binding] = {}
        # The answers whose very value hangs or crashes when it is read.
        self.unreadable: dict[str, Mishap] = {}

    def load(self) -> None:
        """Start a worker and bring it up to date. Each failed try leaves one culprit out."""
        while not self.session.alive:
            self.session.start()
            if all(map(self._run, range(len(self.submission.statements)))):
                self._collect()

    def has_spent(self, seconds: float) -> bool:
        # The clock is cheaper to read than the CPU time, and on few cores never far behind it.
        return (
            time.monotonic() - self._started > seconds / 4 and self.session.seconds_used > seconds
        )

    def failure_of(self, raised: Raised) -> Failure:
        lines = (self.submission.line(filename, number) for filename, number in raised.frames)
        return Failure(raised.kind, raised.message, tuple(filter(None, lines)))

    def skipped(self, statement: Statement) -> Skipped:
        return Skipped(statement.excerpt, self.mishaps[statement].reason)

    def needed_by(self, names: Iterable[str]) -> list[Statement]:
        """The statements that give these names their values, directly or not."""
        wanted, pending = set(names), list(names)
        while pending:
            for statement in self._binders.get(pending.pop(), ()):
                pending += statement.uses - wanted
                wanted |= statement.uses
        return [statement for statement in self.submission.statements if statement.binds & wanted]

    @cached_property
    def _binders(self) -> dict[str, list[Statement]]:
        binders: dict[str, list[Statement]] = {}
        for statement in self.submission.statements:
            for name in statement.binds:
                binders.setdefault(name, []).append(statement)
        return binders

    @cached_property
    def _essential(self) -> set[Statement]:
        """Imports, definitions, assignments of answers, and of the globals that those read."""
        statements = self.submission.statements
        essential = {s for s in statements if s.is_import or s.is_definition}
        essential |= {s for s in statements if s.binds & self._exercises.keys()}
        plain = (s for s in self.needed_by(self._exercises) if s.excerpt.code.count("\n") < 10)
        return essential | {s for s in plain if re.match(r"[\w, ]+[:=]", s.excerpt.code)}

    def _run(self, index: int) -> bool:
        """Whether the worker is still alive afterwards."""
        statement = self.submission.statements[index]
        earlier = self.mishaps.get(statement)
        is_stub = statement.is_stub and statement.binds <= self._exercises.keys()
        if not statement.code or is_stub or (earlier and not earlier.repeatable):
            return True
        if statement not in self._ran and self._is_too_late_for(statement):
            self.mishaps[statement] = Mishap(_NO_TIME, out_of_time=True)
            return True
        self._ran.add(statement)
        as_values = tuple(
            name
            for name in statement.uses & self._exercises.keys()
            if not statement.is_definition and not re.search(rf"\b{name}\(", statement.excerpt.code)
        )
        seconds = self._seconds_for(statement)
        reply = self.session.ask(Run(index, marshal.dumps(statement.code), as_values, seconds))
        if mishap := self._mishap_in(reply, seconds):
            self.mishaps[statement] = mishap
        return self.session.alive

    def _is_too_late_for(self, statement: Statement) -> bool:
        return self.has_spent(self.limits.loading) and (
            statement not in self._essential or self.has_spent(self.limits.total)
        )

    def _seconds_for(self, statement: Statement) -> float:
        own_modules = (PurePosixPath(helper.file).stem for helper in self.submission.helpers)
        is_library = statement.is_import and statement.uses.isdisjoint(own_modules)
        return self.limits.library_import if is_library else self.limits.statement

    def _collect(self) -> None:
        """Read every name at once. Only if that fails, one by one to find the culprit."""
        names = tuple(name for name in self._exercises if name not in self.unreadable)
        if not names or self._read(names) is None:
            return
        if not self.session.alive:
            self.session.start()
            if not all(map(self._run, range(len(self.submission.statements)))):
                return
        for name in names:
            if mishap := self._read((name,)):
                self.unreadable[name] = mishap
            if not self.session.alive:
                return

    def _read(self, names: tuple[str, ...]) -> Mishap | None:
        if self.has_spent(self.limits.total) and len(names) == 1:
            return Mishap(_NO_TIME, out_of_time=True)
        reply = self.session.ask(Collect(names, self.limits.statement))
        if isinstance(reply, Reply):
            self.bindings.update({binding.name: binding for binding in reply.bindings})
        return self._mishap_in(reply, self.limits.statement)

    def _mishap_in(self, reply: Reply | Death, seconds: float) -> Mishap | None:
        if isinstance(reply, Death):
            return Mishap(_DIED.fill(reason=reply.reason))
        if reply.out_of_time:
            return Mishap(_CUT_OFF.fill(seconds=seconds), out_of_time=True)
        raised = next((returned.raised for returned in reply.returned), None)
        return _raised(self.failure_of(raised), raised.undefined_name) if raised else None


def function_names(exercises: Mapping[str, Exercise]) -> tuple[str, ...]:
    return tuple(name for name, exercise in exercises.items() if isinstance(exercise, Function))


def _raised(failure: Failure, undefined_name: str | None = None) -> Mishap:
    reason = _RAISED.fill(kind=failure.kind, message=failure.message[:300] or "-")
    return Mishap(reason, failure, undefined_name, repeatable="MemoryError" not in failure.kind)
