"""Say that a typed answer was changed further down, since the student may look at the first."""

from dataclasses import replace

from grader.model.results import Excerpt, ExerciseResult
from grader.running.loaded import Loaded
from grader.text import Text, at_line, joined

_CHANGED = Text(
    fr="`{name}` a été modifié après coup, par `{code}` ({place}) : c'est sa dernière valeur qui "
    "est corrigée.",
    en="`{name}` was changed afterwards, by `{code}` ({place}): its last value is the one graded.",
)
_NO_COPY = Text(
    fr="Affecter un dictionnaire ou une liste à un autre nom, ou le passer à une fonction, n'en "
    "fait pas une copie : écrivez `{name}.copy()`.",
    en="Giving a dict or a list another name, or passing it to a function, makes no copy of it: "
    "write `{name}.copy()`.",
)
_IN_CELL = Text(fr="cellule {cell}, ligne {line}", en="cell {cell}, line {line}")
_IN_KERNEL = Text(fr="dans une cellule déjà exécutée", en="in a cell that has run")
_LONGEST_CODE = 80


def with_later_change(result: ExerciseResult, loaded: Loaded) -> ExerciseResult:
    change = loaded.overwritten.get(result.id)
    if not change or result.status == "passed":
        return result
    first_line = change.code.strip().partition("\n")[0]
    is_cut = first_line != change.code.strip() or len(first_line) > _LONGEST_CODE
    code = first_line[:_LONGEST_CODE] + (" …" if is_cut else "")
    said = _CHANGED.fill(name=result.id, code=code, place=_place(change))
    statements = (s for s in loaded.submission.steps if s.excerpt.code == change.code)
    if any(result.id in s.binds | s.fills for s in statements):
        return replace(result, message=joined(result.message, said))
    # The student never meant this value, so a mistake that would give it is not theirs.
    why = joined(said, _NO_COPY.fill(name=result.id))
    return replace(result, mistake="changed-later", explanation=why, possible=())


def _place(excerpt: Excerpt) -> Text:
    if excerpt.cell:
        return _IN_CELL.fill(cell=excerpt.cell, line=excerpt.line)
    return at_line(excerpt.file, excerpt.line) if excerpt.file else _IN_KERNEL
