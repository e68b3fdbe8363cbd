"""`grader.check("id")`: one exercise's feedback, below a notebook's cell."""

import linecache
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from IPython.core.getipython import get_ipython
from IPython.display import display

from grader.assignment import load_assignment
from grader.assignment.selecting import unknown_exercise
from grader.errors import UserError, our_fault
from grader.grading.in_kernel import KernelGrader
from grader.grading.misplaced import as_misplaced
from grader.key import Key
from grader.model.exercises import Assignment, Written
from grader.paths import KEY_FILE, bundled_folder
from grader.report import plain, wording
from grader.report.html import render_exercise
from grader.report.safety import printable
from grader.running.kernel import LoadedKernel
from grader.submission.cells import Cell, read_cells
from grader.text import LANGUAGES, Language, Text, locale_language

_WRITTEN = Text(
    fr="`{name}` est une réponse rédigée : une personne la lira et la notera.",
    en="`{name}` is a written answer: a person will read and mark it.",
)
_NOT_A_NAME = Text(
    fr='Donnez le nom de l\'exercice entre guillemets, comme dans `grader.check("{name}")`.',
    en='Give the exercise\'s name in quotes, as in `grader.check("{name}")`.',
)


def show_feedback(exercise: object, lang: str | None, assignment: str | None) -> None:
    """Never raises, so that "Run all" goes on to the next cell."""
    language = next((name for name in LANGUAGES if name == str(lang).lower()), locale_language())
    try:
        _show(exercise, language, _folder(assignment))
    except Exception as error:
        message = error.text if isinstance(error, UserError) else our_fault(error)
        print(printable(message.render(language)), file=sys.stderr)


def _folder(assignment: str | None) -> Path | None:
    """A starter names its author's folder, in place of which a student has the kit."""
    if not assignment:
        return None
    is_kit = (bundled_folder() / KEY_FILE).is_file()
    return None if is_kit and not Path(assignment).is_dir() else Path(assignment).resolve()


def _show(name: object, lang: Language, folder: Path | None) -> None:
    assignment, key = _loaded(folder)
    if not isinstance(name, str):
        example = getattr(name, "__name__", next(iter(assignment.exercises)))
        raise UserError(_NOT_A_NAME.fill(name=example))
    if name not in assignment.exercises:
        raise UserError(unknown_exercise(name, assignment.exercises))
    exercise = assignment.exercises[name]
    if isinstance(exercise, Written):
        raise UserError(_WRITTEN.fill(name=name))
    shell = get_ipython()  # type: ignore[no-untyped-call, unused-ignore]
    if shell and shell.history_manager:
        namespace, cells = shell.user_ns, shell.history_manager.input_hist_raw
    else:
        namespace = vars(sys.modules["__main__"])
        cells = ["".join(linecache.getlines(namespace.get("__file__", "")))]
    result = KernelGrader(LoadedKernel(namespace, cells, assignment), assignment, key).grade(
        exercise
    )
    if result.status == "missing" and not result.code:
        result = as_misplaced(exercise, _saved_cells(namespace), assignment) or result
    text = f"{name}: {wording.status(result).render(lang)}\n{plain.describe(result, lang)}"
    if shell:
        shown = {"text/html": render_exercise(result, assignment, lang), "text/plain": text}
        display(shown, raw=True)  # type: ignore[no-untyped-call, unused-ignore]
    else:
        print(text)


def _saved_cells(namespace: Mapping[str, object]) -> list[Cell]:
    """A kernel never sees text cells, but Jupyter and VS Code tell it which file it serves."""
    name = namespace.get("__vsc_ipynb_file__") or namespace.get("__session__") or ""
    with suppress(OSError, UserError):
        path = Path(str(name))
        return read_cells(path.name, (path if path.is_file() else Path(path.name)).read_bytes())
    return []


@cache
def _loaded(folder: Path | None) -> tuple[Assignment, Key]:
    assignment = load_assignment(folder)
    return assignment, Key(assignment)
