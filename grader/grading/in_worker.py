"""Grade the answers of a file, in the worker that loaded it."""

from grader.grading.answers import AnswerGrader
from grader.judging.verdicts import verdict
from grader.key import Key
from grader.model.exercises import Assignment, Choice, Function, Value
from grader.model.results import ExerciseResult
from grader.running.callees import WorkerCallee
from grader.running.loading import LoadedSubmission
from grader.text import Text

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
