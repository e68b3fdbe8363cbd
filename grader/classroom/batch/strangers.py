"""Tell a file written for another assignment, which shares a name with this one by chance."""

from dataclasses import replace

from grader.model.exercises import Assignment
from grader.model.results import Result
from grader.submission import Submission
from grader.text import Text

_NAMES_SHOWN = 3
_ANOTHER_ASSIGNMENT = Text(
    fr="`{file}` semble écrit pour un autre sujet : des noms attendus, il ne définit que {shared}, "
    "à côté de {foreign}. Est-ce le bon fichier ?",
    en="`{file}` looks written for another assignment: of the expected names it only defines "
    "{shared}, beside {foreign}. Is it the right file?",
)
_OTHER_PARAMETERS = Text(
    fr="`{file}` semble écrit pour un autre sujet : des noms attendus, il ne définit que {shared}, "
    "avec d'autres paramètres. Est-ce le bon fichier ?",
    en="`{file}` looks written for another assignment: of the expected names it only defines "
    "{shared}, with other parameters. Is it the right file?",
)


def with_doubt(result: Result, submission: Submission, assignment: Assignment) -> Result:
    """A zero on such a file waits for a person. Points that it earned stand, with a note."""
    ids = assignment.exercises.keys()
    # The starter's stubs count too: they show where the file comes from.
    shared = {name for s in submission.steps for name in s.binds if name in ids}
    shared |= submission.elsewhere.keys()
    is_graded = not result.problem and all(e.status != "internal" for e in result.exercises)
    if not is_graded or submission.written or not 0 < 2 * len(shared) <= len(ids):
        return result
    defined = {name for s in submission.steps if s.is_definition for name in s.binds} - ids
    unused = defined.difference(*(s.binds for s in submission.needed_by(shared)))
    misfits = {e.id for e in result.exercises if e.mistake == "wrong-signature"}
    has_earned = bool(result.score or result.pending)
    if len(unused) >= len(shared) + has_earned:
        doubt = _ANOTHER_ASSIGNMENT.fill(foreign=_listed(unused))
    elif misfits == shared and defined:
        doubt = _OTHER_PARAMETERS
    else:
        return result
    doubt = doubt.fill(file=submission.file, shared=_listed(shared))
    if has_earned:
        return replace(result, notes=tuple(dict.fromkeys((doubt, *result.notes))))
    return replace(result, problem=doubt)


def _listed(names: set[str]) -> str:
    return ", ".join(sorted(names)[:_NAMES_SHOWN]) + ("…" if len(names) > _NAMES_SHOWN else "")
