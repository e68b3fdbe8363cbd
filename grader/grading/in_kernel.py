"""Grade an answer where it lives, in a notebook's kernel. Nothing is contained here."""

from contextlib import suppress
from dataclasses import replace

from grader.assignment import course_files
from grader.explaining import deserves_search, is_turned_off
from grader.grading.answers import AnswerGrader
from grader.grading.beside import with_course_files
from grader.model.exercises import Choice, Function, Value
from grader.model.results import Excerpt, ExerciseResult, Repair
from grader.running.kernel import KernelCallee, LoadedKernel
from grader.running.limits import Limits
from grader.running.surroundings import generators_kept
from grader.sandbox import Launcher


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
        result = self._with_repair(exercise, super().grade(exercise))
        failure, cause, repair = result.failure, result.cause, result.repair
        return replace(
            result,
            code=result.code and _unplaced(result.code),
            failure=failure and replace(failure, frames=tuple(map(_unplaced, failure.frames))),
            cause=cause and replace(cause, excerpt=_unplaced(cause.excerpt)),
            repair=repair
            and Repair(tuple(replace(c, place=_unplaced(c.place)) for c in repair.changes)),
        )

    def _with_repair(
        self, exercise: Function | Value | Choice, result: ExerciseResult
    ) -> ExerciseResult:
        """Edited code runs in a worker, which is given the cells that the answer needs."""
        if is_turned_off() or not (isinstance(exercise, Function) and deserves_search(result)):
            return result
        from grader.grading.repairs import Repairer

        assignment = self.assignment
        submission = with_course_files(self.loaded.submission, course_files(assignment))
        secrets = [f / name for f in assignment.folders for name in ("exercises", "reference")]
        with suppress(OSError, RuntimeError), generators_kept(()), Launcher(secrets) as launcher:
            (result,) = Repairer(
                submission, [result], assignment, self.key, launcher, Limits()
            ).explained()
        return result


def _unplaced(excerpt: Excerpt) -> Excerpt:
    return excerpt if excerpt.cell is None else replace(excerpt, file="", cell=None)
