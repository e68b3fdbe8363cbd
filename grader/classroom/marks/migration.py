"""Read marks of format 1, which knew neither the hand-in's files nor who had marked."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unicodedata import normalize

from grader.classroom.marks import tables
from grader.classroom.marks.mark import WHOLE, Mark, files_of, seen
from grader.classroom.storage.store import Record, Store
from grader.errors import UserError
from grader.model.results import ExerciseResult


def upgraded(old: sqlite3.Connection, folder: Path) -> sqlite3.Connection:
    """The same marks in today's tables, in memory.

    The folder's records must not have been regraded yet: they tell which marks were up to date.
    """
    by_student: dict[str, dict[str, Mark]] = defaultdict(dict)
    query = "SELECT student, exercise, share, comment, answer, verdict FROM marks"
    for student, exercise, *rest in old.execute(query):
        by_student[normalize("NFC", student)][exercise] = Mark(*rest)
    store, new = Store(folder), tables.empty_database()
    for student, marks in by_student.items():
        try:
            record = store.record(student)
        except UserError:
            record = None
        for exercise, mark in _upgraded(marks, record):
            tables.insert(new, tables.Row(student, exercise, mark))
    return new


def _upgraded(marks: dict[str, Mark], record: Record | None) -> Iterator[tuple[str, Mark]]:
    exercises = {e.id: e for e in record.result.exercises} if record else {}
    by_hand = [n for n, m in marks.items() if m.verdict == "ungradable" and m.share is not None]
    for name, mark in marks.items():
        if record and name in exercises and _was_current(mark, record, exercises[name]):
            helpers = tuple(code for owner, code in record.helpers if owner == name)
            mark = mark.given_to(record, exercises[name])
            mark = replace(mark, used_code=mark.used_code or helpers)
        elif record and record.result.problem and name in by_hand:
            mark = replace(mark, files=files_of(record))
        # "Confirm the zero" was a 0 on what was then the first exercise.
        if name in by_hand and mark.share == 0 and (len(by_hand) == 1 or name in [*exercises][:1]):
            yield WHOLE, Mark(verdict=mark.verdict, files=mark.files, settles=True)
            if mark.comment:
                yield name, replace(mark, share=None)
        else:
            yield name, replace(mark, settles=name in by_hand)


def _was_current(mark: Mark, record: Record, exercise: ExerciseResult) -> bool:
    # A comment alone did not say what it was about.
    if not mark.verdict:
        return True
    answer, verdict = seen(record.result, exercise)
    return (mark.answer.split(), mark.verdict) == (answer.split(), verdict)
