"""Grade the answers of a file, in the worker that loaded it."""

from dataclasses import replace
from functools import partial

from grader.grading.absence import explain_absence
from grader.grading.answers import AnswerGrader
from grader.judging.verdicts import verdict
from grader.key import Key
from grader.model.exercises import Assignment, Choice, Function, Value, Written
from grader.model.results import ExerciseResult
from grader.running.callees import WorkerCallee, outcome_of
from grader.running.loading import LoadedSubmission
from grader.running.mishaps import failure_of
from grader.submission.written import tidy
from grader.text import Text

AWAITS_MARK = Text(fr="Cette réponse sera lue par un enseignant.", en="A teacher will read this.")
_BUDGET = Text(
    fr="Non exécuté : votre fichier avait déjà utilisé ses {seconds} s.",
    en="Not run: your file had already used its {seconds} s.",
)


class WorkerGrader(AnswerGrader):
    loaded: LoadedSubmission

    def __init__(
        self, loaded: LoadedSubmission, assignment: Assignment, key: Key, from_scratch: bool
    ) -> None:
        super().__init__(loaded, assignment, key)
        self.from_scratch = from_scratch

    def callee(
        self, exercise: Function | Value | Choice, restored: tuple[str, ...] = ()
    ) -> WorkerCallee:
        return WorkerCallee(
            exercise=exercise,
            entry=self.key.entry(exercise),
            seed=self.key.seed,
            from_scratch=self.from_scratch,
            restored=restored,
            loaded=self.loaded,
        )

    def find_and_assess(self, exercise: Function | Value | Choice) -> ExerciseResult:
        binding, total = self.loaded.bindings.get(exercise.id), self.loaded.limits.total
        if binding and binding.statement is not None and self.loaded.has_spent(total):
            return verdict(exercise, "timeout", _BUDGET.fill(seconds=total))
        return super().find_and_assess(exercise)

    def written(self, exercise: Written) -> ExerciseResult:
        submission, binding = self.loaded.submission, self.loaded.bindings.get(exercise.id)
        text = submission.written.get(exercise.id, "")
        if not text and binding and binding.value:
            value = outcome_of(binding.value, partial(failure_of, submission)).value
            text = tidy("" if value is None else str(value))
        if not text:
            # A sentence without its quotes may be valid Python, and is still worth reading.
            broken = [s for s in self.loaded.mishaps if exercise.id in s.binds]
            text = tidy(broken[-1].excerpt.code.partition("=")[2]) if broken else ""
        if text:
            return verdict(exercise, "review", AWAITS_MARK, written=text)
        absent = explain_absence(exercise, self.loaded, self.assignment)
        return replace(absent, status="missing", written="")
