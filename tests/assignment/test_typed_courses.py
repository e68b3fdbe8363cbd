"""Courses on plain Python and on pandas: their verdicts, and what `validate` tells their author."""

import pytest

HEAD = """
import datetime, math, pathlib, threading
from dataclasses import dataclass
from grader.author import *
ABOUT = {"title": Text(en="T"), "statement": Text(en="S"), "points": 1}
def numbers(rng): return [(12,), (int(rng.integers(13, 999)),)]
"""
TAIL = "ASSIGNMENT = Assignment(title=Text(en='C'), sections={Text(en='S'): ALL})"
EXERCISES = """
def through_a_file(store, n):
    store("kept.txt", n)
    return pathlib.Path("kept.txt").read_text()
ALL = [
    *(
        Function(f"{name}(n)", cases=numbers, **ABOUT)
        for name in ("factorial", "sign", "counts", "letters", "day", "root", "flat", "is_even")
    ),
    Function("Box", cases=numbers, drive=lambda Box, n: Box(n).is_like(Box(n)) * n, **ABOUT),
    Function("store(path, n)", cases=numbers, drive=through_a_file, **ABOUT),
    Value("by_size", **ABOUT),
]
"""
SOLUTIONS = {
    "factorial": "def factorial(n): print('chatter'); return math.factorial(n)",
    "sign": "def sign(n): return f'{n} > 0'",
    "counts": "def counts(n): return {'a': n, 'A': 2}",
    "letters": "def letters(n): return set(f'abcdef{n}')",
    "day": "def day(n): return datetime.date(2024, 1, 1) + datetime.timedelta(n)",
    "root": "def root(n): return (-n) ** 0.5",
    "flat": "def flat(n): return [n, n]",
    "is_even": "def is_even(n): return n % 2 == 0",
    "Box": "@dataclass\nclass Box:\n n: int\n def is_like(self, box): return isinstance(box, Box)",
    "store": "def store(path, n): pathlib.Path(path).write_text(str(n))",
    "by_size": "def by_size(): return {1: 5, 2: 7, 3: 4}",
}
WRONG = """
import datetime, math
def factorial(n): return math.factorial(n) + 1
def sign(n): return f'{n} < 0'
def counts(*n): return {'a': n[0], 'A': 2, 'b': 0}
def letters(n): return set('abcdef')
def day(n): return datetime.date(2024, 1, 2) + datetime.timedelta(n)
def root(n): return -((-n) ** 0.5)
def flat(n): return [[n, n]]
def is_even(n): return str(n % 2 == 0)
by_size = {1: 5, 2: 7, 3: 4, 4: 0}
"""
SLIPS = """
import pandas as pd
LOCK = threading.Lock()
def no_return(answer, n): answer(n)
ALL = [
    Function("given_a_function(n)", cases=lambda rng: [(abs,)], **ABOUT),
    Function("gives_an_object(n)", cases=numbers, **ABOUT),
    Function("locked(n)", cases=numbers, drive=lambda answer, n: LOCK and answer(n), **ABOUT),
    Function("mute(n)", cases=numbers, drive=no_return, **ABOUT),
    Function("no_answer(n)", cases=numbers, drive=lambda n: n, **ABOUT),
    Function("two(n, m)", cases=lambda rng: [(1, 2)], **ABOUT),
    Function("ranked(n)", cases=lambda rng: [(pd.Series(rng.random(3)),)], **ABOUT),
    Value("p_value", **ABOUT),
]
"""


def course(folder, exercises, solutions):
    (folder / "exercises").mkdir()
    (folder / "exercises/__init__.py").write_text(HEAD + exercises + TAIL)
    (folder / "reference").mkdir()
    answers = (f"@solution({name!r})\n{code}\n" for name, code in solutions.items())
    (folder / "reference/answers.py").write_text(HEAD + "".join(answers))
    return folder


@pytest.fixture(scope="module")
def python_course(tmp_path_factory):
    return course(tmp_path_factory.mktemp("course"), EXERCISES, SOLUTIONS)


def test_every_solution_passes_and_leaves_no_trace(grader, python_course, tmp_path):
    process = grader("validate", "--assignment", python_course, "--seeds", 1, cwd=tmp_path)
    assert process.returncode == 0, process.stdout + process.stderr
    assert "chatter" not in process.stdout
    assert not list(tmp_path.iterdir())


def test_near_values_fail_and_pandas_stays_out(check, python_course):
    checked = check(WRONG, "--assignment", python_course, env={"PYTHONPROFILEIMPORTTIME": "1"})
    earned = {e["id"]: e["score"] for e in checked.result["exercises"] if e["status"] != "failed"}
    assert earned == {"Box": 0, "store": 0, "by_size": 0.75}
    assert "without quotes" in checked["is_even"]["message"]
    assert "| numpy" in " ".join(checked.process.stderr.split())
    assert "| pandas" not in " ".join(checked.process.stderr.split())


def test_validate_blames_the_right_file(grader, tmp_path):
    plain = ("given_a_function", "locked", "mute", "no_answer", "two")
    solutions = {name: f"def {name}(n): return n" for name in plain} | {
        "gives_an_object": "def gives_an_object(n): return threading.Event()",
        "ranked": "def ranked(n): return n.sort_values()",
        "p_value": "def p_value(): return 0.0003",
    }
    process = grader("validate", "--assignment", course(tmp_path, SLIPS, solutions), "--seeds", 1)
    told = dict(line.split(": ", 1) for line in process.stdout.splitlines() if ": " in line)
    for name, (blamed, said) in {
        "given_a_function": ("exercises/", "`builtin_function_or_method`, which cannot be sent"),
        "gives_an_object": ("reference/", "`Event`, which cannot be compared"),
        "locked": ("exercises/", "Create it inside the `drive`"),
        "mute": ("exercises/", "must return the values"),
        "no_answer": ("exercises/", "must take the student's answer"),
        "two": ("reference/", "called as `two(n, m)`"),
        "ranked": ("warning", "ordered=True"),
        "p_value": ("warning", "`0` passes too"),
    }.items():
        assert blamed in told[name]
        assert said in told[name]
