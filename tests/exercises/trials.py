"""Grade the trial answers, which models wrote from the statements without seeing the judges.

`python -m tests.exercises.trials PATH SEED...` lists each disagreement, then the totals.
`data/trials/` has a folder for each section and a file for each exercise, and PATH is any of them.
In a file, each answer follows a line `#### right|common|subtle exercise: description`.
"""

import re
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from grader.assignment import load_assignment
from grader.grading import Grader
from grader.submission import from_files

_HEADER = re.compile(r"^#### (right|common|subtle) (\w+): *(.*)\n", re.MULTILINE)


@dataclass(frozen=True)
class Answer:
    kind: str
    exercise: str
    description: str
    source: str


def read_answers(path):
    for file in sorted(path.rglob("*.txt")) if path.is_dir() else [path]:
        _, *parts = _HEADER.split(file.read_text(encoding="utf-8"))
        yield from (Answer(*parts[start : start + 4]) for start in range(0, len(parts), 4))


def grade_answers(answers, seed):
    assignment = load_assignment()
    with Grader(assignment, seed=seed) as grader:
        for answer in answers:
            submission = from_files({"answer.py": answer.source.encode()}, assignment)
            yield answer, grader.grade_submission(submission)[answer.exercise]


def is_true(answer, result):
    if answer.kind == "right":
        return result.status == "passed"
    return result.status in ("failed", "partial", "error", "timeout")


if __name__ == "__main__":
    totals = Counter()
    for seed in map(int, sys.argv[2:]):
        for answer, result in grade_answers(read_answers(Path(sys.argv[1])), seed):
            named = "named" if result.mistake else "unnamed"
            outcome = "UNTRUE" if not is_true(answer, result) else named
            totals[answer.kind, outcome] += 1
            if answer.kind != "right" or outcome == "UNTRUE":
                said = result.mistake or f"{result.status}: {result.message.render('en')[:160]}"
                print(seed, outcome, answer.kind, answer.exercise, answer.description, "=>", said)
    print(*sorted(totals.items()), sep="\n")
