"""Grade the starter and the solution as a student's files would be."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from grader.grading import Grader
from grader.kit.sheet import render_sheet
from grader.kit.solution import reference_answers
from grader.model.exercises import Assignment
from grader.model.results import Result
from grader.submission import from_files
from grader.text import Language, Text, joined, verbatim

_STARTER_ANSWERS = Text(
    fr="Le fichier de départ vaut déjà une réponse : retirez ce nom de `imports`, ou de la "
    "`Note` qui le définit.",
    en="The starter already counts as an answer: take that name out of `imports`, or of the "
    "`Note` that sets it.",
)
_SOLUTION_FAILS = Text(
    fr="Le fichier qu'écrit `grader solution` échoue : {message}",
    en="The file that `grader solution` writes does not pass: {message}",
)


def sheet_holes(
    assignment: Assignment, only: Iterable[str] | None, seed: int | None, lang: Language
) -> Iterator[tuple[str, Text]]:
    name = Path("answers.ipynb")
    starter = render_sheet(name, assignment, lang)
    solution = render_sheet(name, assignment, lang, reference_answers(assignment, lang))
    with Grader(assignment, only=only, seed=seed) as grader:

        def grade(sheet: bytes) -> Result:
            return grader.grade_submission(from_files({name.name: sheet}, assignment))

        for exercise in grade(starter).exercises:
            if exercise.status != "missing":
                yield exercise.id, _STARTER_ANSWERS
        for exercise in grade(solution).exercises:
            if exercise.status not in ("passed", "review"):
                said = exercise.message
                if exercise.failure:
                    said = joined(said, verbatim(exercise.failure.message))
                yield exercise.id, _SOLUTION_FAILS.fill(message=said)
