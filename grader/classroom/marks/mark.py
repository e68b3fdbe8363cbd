"""One person's decision on one answer, and whether that answer has changed since."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from grader.classroom.storage.store import Record
from grader.model.results import Criterion, ExerciseResult, Result

# In place of an exercise's id: the decision on a hand-in that could not be graded.
WHOLE = ""
# In place of the digest of a hand-in's files, which folders of format 1 did not keep.
FORMAT_1_FILES = "format-1"


@dataclass(frozen=True)
class Mark:
    # A share of the points, so that it outlives a change of points. None for a comment alone.
    share: float | None = None
    comment: str = ""

    # What the person was looking at.
    answer: str = ""
    verdict: str = ""
    used_code: tuple[str, ...] = ()
    pictures: str = ""
    files: str = ""

    # In points, on top of the share or of the automatic mark.
    bonus: float = 0.0
    criteria: tuple[Criterion, ...] = ()
    # Whether it deals with a hand-in that could not be graded. That lapses when the files change.
    settles: bool = False
    # Taken out of its group.
    apart: bool = False

    # Both are empty in a mark from a file of format 1.
    marker: str = ""
    given_at: str = ""
    # Its row in the file. A save names the version that it replaces, and 0 stands for none.
    version: int = 0

    @property
    def decision(self) -> tuple[object, ...]:
        """All that reaches the student."""
        share = None if self.share is None else round(self.share, 9)
        return share, self.bonus, self.criteria, self.comment

    @property
    def is_blank(self) -> bool:
        return self.share is None and not (self.comment or self.bonus or self.settles)

    def score(self, exercise: ExerciseResult) -> float:
        earned = exercise.score if self.share is None else self.share * exercise.max_score
        return earned + self.bonus

    def given_to(self, record: Record, exercise: ExerciseResult) -> "Mark":
        answer, verdict = seen(record.result, exercise)
        return replace(
            self,
            answer=answer,
            verdict=verdict,
            used_code=used_by(record, exercise),
            pictures=pictures_of(exercise),
            files=files_of(record),
        )

    def is_stale(self, record: Record, exercise: ExerciseResult) -> bool:
        """Whether the student changed this answer. A better reading of the same files does not."""
        if self.is_blank or has_files(record, self.files):
            return False
        now = self.given_to(record, exercise)
        if self.files == FORMAT_1_FILES:
            # That format knew an answer's helper functions, and nothing else that it used.
            functions = (code for code in now.used_code if code.startswith(("def ", "class ", "@")))
            now = replace(now, used_code=tuple(functions))
        is_prose = exercise.written is not None
        return _substance(self, is_prose) != _substance(now, is_prose)


def seen(result: Result, exercise: ExerciseResult) -> tuple[str, str]:
    """The answer and its automatic status."""
    answer = exercise.written or (exercise.code.code if exercise.code else "")
    verdict = "ungradable" if result.problem else exercise.status
    return answer.encode(errors="replace").decode(), verdict


def used_by(record: Record, exercise: ExerciseResult) -> tuple[str, ...]:
    return tuple(code for name, code in record.used_code if name == exercise.id)


def pictures_of(exercise: ExerciseResult) -> str:
    """A digest of a written answer's pictures, empty if it has none."""
    pictures = exercise.drawn if exercise.written is not None else ()
    return " ".join(sha256(picture.content).hexdigest()[:16] for picture in pictures)


def files_of(record: Record) -> str:
    return record.files_digest or FORMAT_1_FILES


def has_files(record: Record, files: str) -> bool:
    return files == files_of(record) or (files == FORMAT_1_FILES and record.same_as_release)


def is_settled(record: Record, marks: Mapping[str, Mark]) -> bool:
    return any(mark.settles and has_files(record, mark.files) for mark in marks.values())


def code_lines(code: str) -> tuple[str, ...]:
    """Indentation counts. Blank lines and other spacing do not."""
    lines = (line for line in code.splitlines() if line.strip())
    return tuple(line[: len(line) - len(line.lstrip())] + " ".join(line.split()) for line in lines)


def dropped(record: Record, marks: Mapping[str, Mark]) -> list[str]:
    graded = {WHOLE, *(exercise.id for exercise in record.result.exercises)}
    return [name for name, mark in marks.items() if name not in graded and not mark.is_blank]


def local_time(given_at: str) -> str:
    return f"{datetime.fromisoformat(given_at).astimezone():%Y-%m-%d %H:%M}" if given_at else ""


def _substance(mark: Mark, is_prose: bool) -> tuple[object, ...]:
    answer = mark.answer.split() if is_prose else code_lines(mark.answer)
    # Whether a fault keeps some credit is the author's choice, not a change of the answer.
    verdict = "failed" if mark.verdict == "partial" else mark.verdict
    return answer, verdict, set(map(code_lines, mark.used_code)), mark.pictures
