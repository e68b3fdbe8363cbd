"""Grade the answers of a student's code, loaded in a worker or in a notebook's kernel."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace

from grader.grading.absence import (
    explain_absence,
    not_loaded,
    with_cause,
    with_failed_step,
    with_leftover_raise,
)
from grader.grading.changed import with_later_change
from grader.grading.helpers import may_be_a_helpers_fault, with_wrong_helper
from grader.grading.unread import with_unread_parameter
from grader.grading.usage import Usage
from grader.judging import assess
from grader.judging.halts import forbidden_call
from grader.key import Key
from grader.model.calls import Callee
from grader.model.exercises import Assignment, Choice, Function, Value
from grader.model.results import Excerpt, ExerciseResult
from grader.running.loaded import Loaded
from grader.running.messages import Binding
from grader.text import Text

_REBOUND = Text(
    fr="Plus loin, le nom `{name}` est réutilisé pour autre chose. La correction lui garde son "
    "premier sens, mais donnez un autre nom à cette variable.",
    en="Further down, the name `{name}` is reused for something else. It was graded with its "
    "earlier meaning, but do give that variable another name.",
)


class AnswerGrader(ABC):
    """Finds each answer, has it assessed, and adds what the rest of the code explains."""

    def __init__(self, loaded: Loaded, assignment: Assignment, key: Key) -> None:
        self.loaded, self.assignment, self.key = loaded, assignment, key
        self._alone: dict[str, ExerciseResult] = {}

    @abstractmethod
    def callee(self, exercise: Function | Value | Choice, restored: tuple[str, ...]) -> Callee:
        """`restored` are the reused names that mean their function again during its calls."""

    def grade(self, exercise: Function | Value | Choice) -> ExerciseResult:
        result = self._grade_alone(exercise)
        if not (isinstance(exercise, Function) and may_be_a_helpers_fault(result)):
            return result
        return with_wrong_helper(result, map(self._grade_alone, self._answers_used_by(exercise)))

    def _grade_alone(self, exercise: Function | Value | Choice) -> ExerciseResult:
        if exercise.id not in self._alone:
            self._alone[exercise.id] = self.find_and_assess(exercise)
        return self._alone[exercise.id]

    def find_and_assess(self, exercise: Function | Value | Choice) -> ExerciseResult:
        binding = self.loaded.bindings.get(exercise.id)
        if mishap := self.loaded.unreadable.get(exercise.id):
            return not_loaded(exercise, mishap, None)
        if not binding or (isinstance(exercise, Function) and binding.statement is None):
            return explain_absence(exercise, self.loaded, self.assignment)
        if isinstance(exercise, Function):
            result = replace(self._function(exercise, binding), code=self._code(binding))
            return with_unread_parameter(result, exercise)
        result = with_later_change(self._assess(exercise), self.loaded)
        return replace(with_failed_step(result, self.loaded), code=self._code(binding))

    def _function(self, exercise: Function, binding: Binding) -> ExerciseResult:
        usage = Usage(self.loaded.submission, exercise.id) if exercise.forbidden else None
        if usage and (found := usage.forbidden(exercise.forbidden)):
            return forbidden_call(exercise, *found)
        result, rebound = self._assess(exercise), [exercise.id] if binding.rebound else []
        if displaced := self._displaced(exercise, result):
            again = self._assess(exercise, displaced)
            if again.status != "error":
                result, rebound = again, [*rebound, *displaced]
        notes = (_REBOUND.fill(name=name) for name in rebound)
        return replace(with_leftover_raise(result), notes=(*result.notes, *notes))

    def _assess(
        self, exercise: Function | Value | Choice, restored: tuple[str, ...] = ()
    ) -> ExerciseResult:
        result = assess(exercise, self.key.entry(exercise), self.callee(exercise, restored))
        undefined = result.failure.undefined_name if result.failure else None
        return with_cause(result, undefined, self.loaded, self.assignment) if undefined else result

    def _displaced(self, exercise: Function, result: ExerciseResult) -> tuple[str, ...]:
        """The names whose later value may be why the answer raised, as in `sum = 0`."""
        if not (result.failure and result.failure.kind in ("TypeError", "AttributeError")):
            return ()
        submission = self.loaded.submission
        needed = submission.needed_by([exercise.id])
        code = "\n".join(s.excerpt.code for s in needed if s.is_definition)
        names = submission.reused - self.assignment.exercises.keys()
        return tuple(sorted(names.intersection(re.findall(r"(?<![\w.])(\w++)[(.]", code))))

    def _answers_used_by(self, exercise: Function) -> list[Function]:
        submission, exercises = self.loaded.submission, self.assignment.exercises
        others = exercises.keys() - {exercise.id}
        # Most answers use no other, and this is known without parsing them again.
        if all(s.uses.isdisjoint(others) for s in submission.needed_by([exercise.id])):
            return []
        used = Usage(submission, exercise.id).names & others
        return [e for name, e in exercises.items() if name in used and isinstance(e, Function)]

    def _code(self, binding: Binding) -> Excerpt | None:
        """The statement that gave the answer: if it is an import, the one in the helper module."""
        submission, name = self.loaded.submission, binding.name
        statements = [
            statement
            for index, statement in enumerate(submission.steps)
            if index == binding.statement
            or (binding.statement is None and name in statement.binds and not statement.is_stub)
        ]
        if all(statement.is_import for statement in statements):
            helpers = (s for helper in submission.helpers for s in helper.statements)
            statements += [s for s in helpers if name in s.binds and not s.is_stub]
        return statements[-1].excerpt if statements else None
