"""What is read grows with the file and no faster, and stops at a stated limit."""

import tracemalloc

import pytest

from grader.assignment import load_assignment
from grader.errors import UserError
from grader.submission import from_files
from grader.submission.statements import MAX_STATEMENTS


def statements(count, between):
    return between.join(f"x{number:05} = 1" for number in range(count))


def timed(code):
    return f"get_ipython().run_cell_magic('time', '', {code!r})"


SHAPES = {
    "one line": lambda count: statements(count, "; "),
    "an exported cell": lambda count: timed(statements(count, "\n")),
    "one exported line": lambda count: timed(statements(count, "; ")),
    "one import": lambda count: "import " + statements(count, ", ").replace(" = 1", ""),
}


@pytest.fixture(scope="module")
def read():
    assignment = load_assignment(None)
    return lambda source: from_files({"td.py": source.encode()}, assignment)


@pytest.mark.parametrize("shape", SHAPES)
def test_ten_times_the_statements_take_ten_times_the_room(read, shape):
    def size(count):
        tracemalloc.start()
        try:
            found = read(SHAPES[shape](count)).statements
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert len(found) == count
        return peak, sum(len(statement.excerpt.code) for statement in found)

    (small_peak, small_text), (large_peak, large_text) = size(100), size(1000)
    assert large_peak < 15 * small_peak
    assert large_text == 10 * small_text


def test_too_many_statements_are_refused(read):
    with pytest.raises(UserError, match=f"more than {MAX_STATEMENTS} top-level statements"):
        read("1;" * (MAX_STATEMENTS + 1))
