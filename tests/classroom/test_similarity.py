"""Which answers are found alike. The answers are model-written."""

import pytest

from grader.assignment import load_assignment
from grader.classroom.similarity.fingerprints import with_fingerprints
from grader.classroom.similarity.pairs import Index
from grader.classroom.storage.store import Record
from grader.model.results import ExerciseResult, Result
from grader.submission import from_files
from grader.text import Text

LOOPS = """
def tomek_links(X, y):
    nearest = []
    for i in range(len(X)):
        gaps = np.sqrt(((X - X[i]) ** 2).sum(axis=1))
        gaps[i] = np.inf
        nearest.append(int(np.argmin(gaps)))
    kept = [i for i, j in enumerate(nearest) if y[i] == 1 or y[j] == 0 or nearest[j] != i]
    return X[kept], y[kept]
"""
DISGUISED = '''
def tomek_links(data: "array", labels):
  """Mine alone."""
  import numpy
  v: list = []
  print("starting", data.shape, labels.mean())
  for a in range(len(data)):  # each row
    d = numpy.sqrt(
        ((data - data[a])**2).sum(axis = 1)
    )
    d[a] = (numpy.inf); v.append(int(numpy.argmin(d)))
  unused = 0
  ok = [p for (p, q) in enumerate(v) if labels[p] == 1 or labels[q] == 0 or v[q] != p]
  return (data[ok], labels[ok])
'''
IN_A_HELPER = LOOPS.replace("tomek_links", "clean") + "def tomek_links(X, y): return clean(X, y)"
OTHER_LOOPS = """
def tomek_links(X, y):
    nearest = []
    for i in range(len(X)):
        gaps = np.linalg.norm(X - X[i], axis=1)
        gaps[i] = np.inf
        nearest.append(gaps.argmin())
    kept = np.ones(len(y), dtype=bool)
    for i, j in enumerate(nearest):
        kept[i] = not (nearest[j] == i and y[i] < y[j])
    return X[kept], y[kept]
"""
SHORT = "def tomek_links(X, y):\n    return TomekLinks(sampling_strategy=[0]).fit_resample(X, y)"
STARTER = f'def tomek_links(X, y):\n    """{"Drop links. " * 50}"""\n    raise NotImplementedError'
ESSAY = (
    "Un grand β pénalise surtout les malades que le dépistage laisse repartir chez eux. Dans un "
    "filtre de courrier, je prendrais au contraire un petit β, pour ne perdre aucune lettre utile."
)


@pytest.fixture(scope="module")
def pairs():
    assignment = load_assignment()

    def record(student, source):
        submission = from_files({"td.py": source.encode()}, assignment)
        code = next(s.excerpt for s in submission.statements if "tomek_links" in s.binds)
        answer = ExerciseResult("tomek_links", "passed", 1, 1, Text(), code=code)
        blank = Record(student=student, name="", result=Result("", "", 0, True, (answer,)))
        return with_fingerprints(blank, submission)

    def find(*sources):
        index = Index()
        for number, source in enumerate(sources):
            index.add(str(number), record(str(number), source).fingerprints)
        return [tuple(map(int, pair.students)) for pair in index.pairs()]

    return find


@pytest.mark.parametrize("copy", [LOOPS, DISGUISED, IN_A_HELPER], ids=["same", "renamed", "moved"])
def test_a_copy_is_found_and_the_same_idea_is_not(pairs, copy):
    assert pairs(LOOPS, OTHER_LOOPS, copy, SHORT) == [(0, 2)]


def test_short_common_and_starter_answers_are_ignored(pairs):
    assert pairs(SHORT, SHORT, STARTER, STARTER, *[LOOPS] * 4) == []


def test_a_ring_of_five_stands_out_in_a_class_of_forty(pairs):
    found = pairs(*[LOOPS] * 5, *[OTHER_LOOPS] * 35)
    assert found == [(a, b) for a in range(5) for b in range(a + 1, 5)]


def test_written_answers_are_compared_by_their_words():
    index, nothing = Index(), from_files({"td.py": b"x = 1"}, load_assignment())
    texts = {"a": ESSAY, "b": ESSAY.upper().replace(", ", "\n"), "c": ESSAY[:84], "d": "Oui."}
    for student, text in texts.items():
        answer = ExerciseResult("why", "review", 0, 1, Text(), written=text)
        blank = Record(student=student, name="", result=Result("", "", 0, True, (answer,)))
        index.add(student, with_fingerprints(blank, nothing).fingerprints)
    assert [pair.students for pair in index.pairs()] == [("a", "b")]
