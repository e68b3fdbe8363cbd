"""Grade an answer where it lives, in a notebook's kernel. Nothing is contained here."""

from dataclasses import replace

from grader.grading.answers import AnswerGrader
from grader.model.exercises import Choice, Function, Value
from grader.model.results import Excerpt, ExerciseResult
from grader.running.kernel import KernelCallee, LoadedKernel


class KernelGrader(AnswerGrader):
    loaded: LoadedKernel

    def callee(
        self, exercise: Function | Value | Choice, restored: tuple[str, ...]
    ) -> KernelCallee:
        return KernelCallee(
            exercise=exercise,
            entry=self.key.entry(exercise),
            seed=self.key.seed,
            restored=restored,
            answer=self.loaded.answers[exercise.id],
            namespace=self.loaded.namespace,
            kernel=self.loaded,
        )

    def grade(self, exercise: Function | Value | Choice) -> ExerciseResult:
        """A kernel does not know where its cells stand in the notebook, so none is cited."""
        result = super().grade(exercise)
        failure, cause = result.failure, result.cause
        return replace(
            result,
            code=result.code and _unplaced(result.code),
            failure=failure and replace(failure, frames=tuple(map(_unplaced, failure.frames))),
            cause=cause and replace(cause, excerpt=_unplaced(cause.excerpt)),
        )


def _unplaced(excerpt: Excerpt) -> Excerpt:
    return excerpt if excerpt.cell is None else replace(excerpt, file="", cell=None)
