"""Grade the answers of one loaded submission."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from grader.grading.absence import explain_absence, not_loaded, with_cause
from grader.grading.replies import call_seed, forced_verdict, outcomes_of
from grader.judging import judge, try_misreadings
from grader.judging.verdicts import gave_nothing, verdict
from grader.key import Key
from grader.model.exercises import Assignment, Choice, Exercise, Function, Value, Written
from grader.model.judges import Case
from grader.model.key import Outcome
from grader.model.results import Excerpt, ExerciseResult
from grader.running.loading import LoadedSubmission
from grader.running.messages import Binding, Call, Reply
from grader.running.mishaps import failure_of
from grader.running.session import Death
from grader.submission.written import tidy
from grader.text import Text
from grader.values import wire

AWAITS_MARK = Text(fr="Cette réponse sera lue par un enseignant.", en="A teacher will read this.")
_REBOUND = Text(
    fr="Plus loin, le nom `{name}` est réutilisé pour autre chose. La correction lui garde son "
    "premier sens, mais donnez un autre nom à cette variable.",
    en="Further down, the name `{name}` is reused for something else. It was graded with its "
    "earlier meaning, but do give that variable another name.",
)
_BUDGET = Text(
    fr="Non exécuté : votre fichier avait déjà utilisé ses {seconds} s.",
    en="Not run: your file had already used its {seconds} s.",
)
_UNREADABLE = Text(
    fr="Cette valeur ne peut pas être lue : {kind}, {message}.",
    en="This value cannot be read: {kind}, {message}.",
)


@dataclass(frozen=True)
class AnswerGrader:
    loaded: LoadedSubmission
    assignment: Assignment
    key: Key
    from_scratch: bool

    def grade(self, exercise: Exercise) -> ExerciseResult:
        binding = self.loaded.bindings.get(exercise.id)
        if isinstance(exercise, Written):
            return self._written(exercise, binding)
        if mishap := self.loaded.unreadable.get(exercise.id):
            return not_loaded(exercise, mishap, None)
        if binding and isinstance(exercise, Function) and binding.statement is not None:
            result, rebound = self._function(exercise), [exercise.id] * binding.rebound
            if displaced := self._displaced(exercise, result):
                again = self._function(exercise, displaced)
                if again.status != "error":
                    result, rebound = again, [*rebound, *displaced]
            notes = (_REBOUND.fill(name=name) for name in rebound)
            result = replace(result, notes=(*result.notes, *notes))
        elif binding and isinstance(exercise, Value | Choice) and binding.value:
            result = self._typed(exercise, self._outcomes(Reply((binding.value,)))[0])
        else:
            return explain_absence(exercise, self.loaded, self.assignment)
        return replace(result, code=self._code(binding))

    def _written(self, exercise: Written, binding: Binding | None) -> ExerciseResult:
        text = self.loaded.submission.written.get(exercise.id, "")
        if not text and binding and binding.value:
            value = self._outcomes(Reply((binding.value,)))[0].value
            text = tidy("" if value is None else str(value))
        if not text:
            # A sentence without its quotes may be valid Python, and is still worth reading.
            broken = [s for s in self.loaded.mishaps if exercise.id in s.binds]
            text = tidy(broken[-1].excerpt.code.partition("=")[2]) if broken else ""
        if text:
            return verdict(exercise, "review", AWAITS_MARK, written=text)
        absent = explain_absence(exercise, self.loaded, self.assignment)
        return replace(absent, status="missing", written="")

    def _typed(self, exercise: Value | Choice, outcome: Outcome) -> ExerciseResult:
        if failure := outcome.failure:
            message = _UNREADABLE.fill(kind=failure.kind, message=failure.message)
            return verdict(exercise, "error", message)
        return judge(exercise, self.key.entry(exercise), [outcome])

    def _displaced(self, exercise: Function, result: ExerciseResult) -> tuple[str, ...]:
        """The names whose later value may be why the answer raised, as in `sum = 0`."""
        if not (result.failure and result.failure.kind in ("TypeError", "AttributeError")):
            return ()
        submission = self.loaded.submission
        needed = submission.needed_by([exercise.id])
        code = "\n".join(s.excerpt.code for s in needed if s.is_definition)
        names = submission.reused - self.assignment.exercises.keys()
        return tuple(name for name in sorted(names) if re.search(rf"(?<![\w.]){name}[(.]", code))

    def _function(self, exercise: Function, restored: tuple[str, ...] = ()) -> ExerciseResult:
        limits, entry = self.loaded.limits, self.key.entry(exercise)
        if self.loaded.has_spent(limits.total):
            return verdict(exercise, "timeout", _BUDGET.fill(seconds=limits.total))
        reply = self._call(exercise, entry.encoded_cases, restored)
        if forced := forced_verdict(exercise, entry, reply, limits.exercise(exercise)):
            return forced
        outcomes = self._outcomes(reply)
        assert isinstance(reply, Reply)
        for case, outcome, call in zip(entry.cases, outcomes, reply.returned, strict=True):
            name = call.raised and call.raised.undefined_name
            if name and (raised := gave_nothing(exercise, case, outcome)):
                return with_cause(raised, name, self.loaded, self.assignment)

        def call_again(cases: Sequence[Case]) -> list[Outcome]:
            again = self._outcomes(self._call(exercise, wire.encode(cases), restored))
            return again if len(again) == len(cases) else []

        result = judge(exercise, entry, outcomes)
        if result.status == "passed":
            return result
        submission = self.loaded.submission
        helpers = (s for helper in submission.helpers for s in helper.statements)
        code = "\n".join(s.excerpt.code for s in (*submission.needed_by([exercise.id]), *helpers))
        return try_misreadings(result, exercise, entry, call_again, code)

    def _call(self, exercise: Function, cases: bytes, restored: tuple[str, ...]) -> Reply | Death:
        self.loaded.load()
        return self.loaded.session.ask(
            Call(
                exercise.id,
                exercise.parameters,
                cases,
                call_seed(self.key.seed, exercise.id),
                tuple(exercise.libraries) if self.from_scratch else (),
                restored,
                self.loaded.limits.exercise(exercise),
            )
        )

    def _outcomes(self, reply: Reply | Death) -> list[Outcome]:
        returned = reply.returned if isinstance(reply, Reply) else ()
        return outcomes_of(returned, partial(failure_of, self.loaded.submission))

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
