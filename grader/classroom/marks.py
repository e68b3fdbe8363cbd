"""The marks that people give. They have a file of their own, which no regrade touches."""

import sqlite3
from contextlib import closing
from dataclasses import astuple, dataclass, replace
from pathlib import Path
from typing import Any

from grader.classroom.storage.store import PRIVATE
from grader.errors import UserError
from grader.model.results import ExerciseResult, Result, Status
from grader.text import Text

FILE = Path(PRIVATE, "marks.sqlite3")
FORMAT = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS marks (
    student TEXT NOT NULL,
    exercise TEXT NOT NULL,
    share REAL CHECK (share BETWEEN 0 AND 1),
    comment TEXT NOT NULL,
    answer TEXT NOT NULL,
    verdict TEXT NOT NULL,
    PRIMARY KEY (student, exercise)
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""

_NEWER = Text(
    fr="{file} vient d'une version plus récente du correcteur : mettez-le à jour.",
    en="{file} comes from a newer version of the grader: upgrade it.",
)
_UNUSABLE = Text(
    fr="Le fichier des notes {file} est inutilisable ({reason}). Il n'a pas été modifié.",
    en="The file of marks {file} is unusable ({reason}). It was not changed.",
)
_MARKED = Text(fr="Corrigé par votre enseignant.", en="Marked by your instructor.")
_OVERRIDDEN = Text(
    fr="Votre enseignant a remplacé la note automatique, qui était de {score} sur {points}.",
    en="Your instructor replaced the automatic mark, which was {score} out of {points}.",
)
_STALE = Text(
    fr="Cette note a été donnée à une version antérieure de la réponse.",
    en="This mark was given to an earlier version of the answer.",
)


@dataclass(frozen=True)
class Mark:
    # A share of the points, so that it outlives a change of points. None for a comment alone.
    share: float | None
    comment: str
    # What the person was looking at.
    answer: str
    verdict: str

    def is_stale(self, result: Result, exercise: ExerciseResult) -> bool:
        answer, verdict = seen(result, exercise)
        changed = self.answer.split() != answer.split() or self.verdict != verdict
        return self.share is not None and changed


def seen(result: Result, exercise: ExerciseResult) -> tuple[str, str]:
    """The answer and its automatic status: a mark is stale once either has changed."""
    answer = exercise.written or (exercise.code.code if exercise.code else "")
    return answer.encode(errors="replace").decode(), (
        "ungradable" if result.problem else exercise.status
    )


class Marks:
    """The marks of one output folder. Any thread or process may use them at any time."""

    def __init__(self, folder: Path) -> None:
        self._file = folder / FILE

    def of(self, student: str) -> dict[str, Mark]:
        query = "SELECT exercise, share, comment, answer, verdict FROM marks WHERE student = ?"
        return {exercise: Mark(*rest) for exercise, *rest in self._run(query, student)}

    def everyone(self) -> dict[str, dict[str, Mark]]:
        found: dict[str, dict[str, Mark]] = {}
        query = "SELECT student, exercise, share, comment, answer, verdict FROM marks"
        for student, exercise, *rest in self._run(query):
            found.setdefault(student, {})[exercise] = Mark(*rest)
        return found

    def save(self, student: str, exercise: str, mark: Mark) -> None:
        """On disk when it returns. A mark with neither share nor comment is removed."""
        if mark.share is None and not mark.comment:
            self._run("DELETE FROM marks WHERE student = ? AND exercise = ?", student, exercise)
        else:
            query = "REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?)"
            self._run(query, student, exercise, *astuple(mark), create=True)

    def apply(self, student: str, result: Result) -> Result:
        """The automatic result with people's marks and comments in place."""
        marks = self.of(student)
        marked = [(e, marks[e.id]) for e in result.exercises if e.id in marks]
        if not marked:
            return result
        changed = {e.id: _with_mark(e, mark, mark.is_stale(result, e)) for e, mark in marked}
        applied = replace(result, exercises=tuple(changed.get(e.id, e) for e in result.exercises))
        # A person who marks an ungradable submission has dealt with it.
        if result.problem and any(
            mark.share is not None and not mark.is_stale(result, e) for e, mark in marked
        ):
            return replace(applied, problem=None, notes=(result.problem, *result.notes))
        return applied

    def stale(self, student: str, result: Result) -> list[str]:
        """The exercises of this automatic result that changed after they were marked."""
        marks = self.of(student)
        return [e.id for e in result.exercises if e.id in marks and marks[e.id].is_stale(result, e)]

    def _run(self, query: str, *values: object, create: bool = False) -> list[Any]:
        if not (create or self._file.exists()):
            return []
        try:
            with closing(sqlite3.connect(self._file, timeout=60, isolation_level=None)) as database:
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise UserError(_NEWER.fill(file=str(self._file)))
                if version == 0:
                    database.executescript(_SCHEMA)
                return database.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise UserError(_UNUSABLE.fill(file=str(self._file), reason=str(error))) from error


def _with_mark(exercise: ExerciseResult, mark: Mark, stale: bool) -> ExerciseResult:
    if mark.share is None:
        return replace(exercise, comment=mark.comment)
    status: Status = "passed" if mark.share == 1 else "partial" if mark.share else "failed"
    notes = (*exercise.notes, _STALE) if stale else exercise.notes
    if exercise.written is None and exercise.status != "internal":
        notes = (*notes, _OVERRIDDEN.fill(score=exercise.score, points=exercise.max_score))
    score = round(mark.share * exercise.max_score, 4)
    marked = replace(exercise, status=status, score=score, comment=mark.comment, notes=notes)
    # The automatic diagnosis stays only where the person agrees that something is wrong.
    if status != "passed" and exercise.status in ("partial", "failed", "error", "timeout"):
        return marked
    return replace(
        marked, message=_MARKED, mistake=None, explanation=None, example=None, failure=None
    )
