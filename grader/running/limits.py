"""How much CPU time a submission gets."""

from dataclasses import dataclass

from grader.model.exercises import Function

_USUAL_SECONDS = 15.0


@dataclass(frozen=True)
class Limits:
    timeout: float | None = None

    @property
    def statement(self) -> float:
        return self.timeout or _USUAL_SECONDS

    @property
    def library_import(self) -> float:
        """A library that is slow to import is not the student's doing."""
        return max(self.statement, 60)

    @property
    def loading(self) -> float:
        """Once it is spent, only the statements that the answers need still run."""
        return 2 * self.statement

    @property
    def total(self) -> float:
        return max(40 * self.statement, 600)

    def exercise(self, exercise: Function) -> float:
        return self.timeout or exercise.seconds or _USUAL_SECONDS
