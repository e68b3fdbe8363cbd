"""How much CPU time a submission gets."""

from dataclasses import dataclass

from grader.model.exercises import Function

_USUAL_SECONDS = 15.0


@dataclass(frozen=True)
class Limits:
    timeout: float | None = None
    # What the submission's other files have used.
    spent: float = 0

    @property
    def statement(self) -> float:
        return self.timeout or _USUAL_SECONDS

    @property
    def library_import(self) -> float:
        """A library that is slow to import is not the student's doing."""
        return max(self.statement, 60)

    @property
    def loading(self) -> float:
        """Once it is spent, a statement that no answer seems to need gets `late_statement`."""
        return 2 * self.statement

    @property
    def late_statement(self) -> float:
        """Enough for bookkeeping that an answer needs unseen, and too little for an experiment."""
        return self.statement / 15

    @property
    def late_loading(self) -> float:
        """Once it is spent, only the statements that the answers need still run."""
        return 2 * self.loading

    @property
    def total(self) -> float:
        return max(40 * self.statement, 600)

    def exercise(self, exercise: Function) -> float:
        return self.timeout or exercise.seconds or _USUAL_SECONDS
