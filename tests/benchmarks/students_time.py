"""Print the seconds that a class's own code takes: each file run, then called on the real cases.

It all happens in this one warm process, so whatever a batch takes beyond it is the grader's.
"""

import sys
import time
from copy import deepcopy
from pathlib import Path

from grader.assignment import beside_course_files, load_assignment, select
from grader.key import Key
from grader.model.exercises import Function


def seconds_for(file, calls):
    source, fresh = file.read_text(encoding="utf-8"), deepcopy(calls)
    start, namespace = time.perf_counter(), {}
    exec(source, namespace)
    for name, case in fresh:
        namespace[name](*case)
    return time.perf_counter() - start


if __name__ == "__main__":
    folder, seed, *only = sys.argv[1:]
    assignment = load_assignment()
    key = Key(assignment, int(seed))
    functions = [e for e in select(assignment, only) if isinstance(e, Function)]
    calls = [(e.id, case) for e in functions for case in key.entry(e).cases]
    files = sorted(Path(folder).resolve().glob("*.py"))
    # The first file pays for the libraries' import, which a batch has to pay once too.
    with beside_course_files(assignment):
        print(sum(seconds_for(file, calls) for file in files))
