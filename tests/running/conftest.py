from contextlib import suppress

import psutil
import pytest

EXERCISES = """
from grader.author import Assignment, Function, Text

def cases(rng):
    return [(rng.uniform(1, 9, size),) for size in (2, 3)]

TEXT = Text(en="Double it.")
EXERCISES = [
    Function(f"{{name}}(x)", title=TEXT, statement=TEXT, points=1, cases=cases) for name in {names}
]
ASSIGNMENT = Assignment(title=TEXT, sections={{TEXT: EXERCISES}})
"""
REFERENCE = """
from grader.author import solution

def double(x):
    "Doubles, secretly."
    return 2 * x

for name in {names}:
    globals()[name] = solution(name, slug=name)(double)
"""


@pytest.fixture
def doubling(tmp_path):
    """Writes an assignment in which every exercise is to double an array."""

    def write(names):
        folder = tmp_path / "assignment"
        for package, source in (("exercises", EXERCISES), ("reference", REFERENCE)):
            (folder / package).mkdir(parents=True, exist_ok=True)
            (folder / package / "__init__.py").write_text(source.format(names=list(names)))
        return folder

    return write


@pytest.fixture
def temporary(tmp_path):
    """A folder for the grader's TMPDIR."""
    (tmp_path / "temporary").mkdir()
    return tmp_path / "temporary"


@pytest.fixture
def leftovers(temporary):
    """Lists the files and the live processes that a grader with that TMPDIR has left."""

    def find():
        found = list(temporary.iterdir())
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.environ().get("TMPDIR", "").startswith(str(temporary)):
                    found.append(process)
        return found

    return find
