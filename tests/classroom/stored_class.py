"""An output folder with chosen scores, for the tests of what comes after a batch."""

import csv
import io

from grader.classroom.storage.store import Record, Settings, Store
from grader.model.results import ExerciseResult, Result
from grader.text import Text


def record(name, score=8, *, number="", status="partial", written=None, problem=None, **more):
    """A submission out of 10: 8 points of code, and 2 of a written answer."""
    text_status = "review" if written else "missing"
    exercises = (
        ExerciseResult("f_measure", status, score, 8, Text(en="Judged.")),
        ExerciseResult("beta_role_text", text_status, 0, 2, Text(), written=written or ""),
    )
    student = more.pop("student", f"{name}_{number}" if number else name)
    result = Result(student, "td.py", 1, True, exercises, problem=problem and Text(en=problem))
    more.setdefault("platform", "moodle" if number else "plain")
    return Record(student=student, name=name, result=result, platform_id=str(number), **more)


def stored(folder, *records, lang="en", **settings):
    store = Store.create(folder, Settings(seed=1, lang=lang, **settings))
    for each in records:
        store.save(each)
    return store


def table(path, separator=","):
    text = io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter=separator))
