"""What a review works on. A batch may change it at any time, so each request reads it afresh."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from grader.assignment import load_assignment, load_references
from grader.classroom.marks import Marks
from grader.classroom.storage.store import Store
from grader.model.exercises import Assignment
from grader.model.reference import Rubric
from grader.text import Language, Text

# Loading an assignment changes `sys.modules`.
_LOADING = Lock()


@dataclass(frozen=True)
class Options:
    folder: Path
    # None for the batch's own.
    assignment: Path | None
    lang: Language
    marker: str


@dataclass(frozen=True)
class Review:
    store: Store
    assignment: Assignment
    rubrics: Mapping[str, Rubric]
    lang: Language
    # Who signs a mark, unless its window gives another name.
    marker: str

    @property
    def marks(self) -> Marks:
        return Marks(self.store.folder)

    def criteria(self, exercise: str) -> tuple[Text, ...]:
        return tuple(self.rubrics[exercise].criteria) if exercise in self.rubrics else ()


def current_review(options: Options) -> Review:
    store = Store(options.folder)
    with _LOADING:
        assignment, rubrics = _loaded(options.assignment or store.settings.assignment)
    return Review(store, assignment, rubrics, options.lang, options.marker)


@cache
def _loaded(folder: Path | str | None) -> tuple[Assignment, dict[str, Rubric]]:
    assignment = load_assignment(folder)
    references = load_references(assignment)
    return assignment, {name: r.rubric for name, r in references.items() if r.rubric}
