"""Which of a submission's code files to grade, for which answers, and what to say about it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from grader.model.exercises import Assignment, Function
from grader.submission.submission import Submission
from grader.text import Text

_NAMES_SHOWN = 8
_SPARE_COPY = re.compile(
    r"(?<![a-z])(?:old|ancien(?:ne)?|backup|bak|sauvegarde|draft|brouillon|cop(?:y|ie))(?![a-z])"
)
_MOST = Text(
    fr="Parmi {count} fichiers de réponses, `{name}` est corrigé : il en définit le plus.",
    en="Of {count} files with answers, `{name}` is graded: it defines the most.",
)
_TIE = Text(
    fr="`{name}` est corrigé, mais `{other}` définit autant de réponses. Ne rendez que le bon.",
    en="`{name}` is graded, but `{other}` defines as many answers. Hand in the right one alone.",
)
_ALSO = Text(
    fr="Ces réponses sont lues dans `{name}` : {answers}.",
    en="These answers are read from `{name}`: {answers}.",
)
_SPARE = Text(
    fr="`{name}` a le nom d'une copie, et n'est pas corrigé. Lui seul répond à : {answers}.",
    en="`{name}` is named like a spare copy, and is not graded. It alone answers: {answers}.",
)


def choose(
    files: Sequence[Submission], assignment: Assignment
) -> tuple[Submission, dict[str, Submission], list[Text]]:
    """The main file, the file of each answer that the main one lacks, and notes on both."""
    own = _answers(files, assignment)
    by_module = defaultdict[str, set[str]](set)
    for file in files:
        by_module[file.module] |= own[file]
    imported = {file: _imported(file, by_module) & assignment.exercises.keys() for file in files}

    def count(file: Submission) -> tuple[int, int]:
        return len(own[file] | imported[file]), len(own[file] - imported[file])

    def rank(file: Submission) -> tuple[object, ...]:
        # Between equals: no spare copy, the shallower file, then `TD (2)` over `TD (1)` over `TD`.
        numbers = [int(digits[:9]) for digits in re.findall(r"[0-9]+", file.file)]
        return count(file), not _is_spare(file), -file.file.count("/"), numbers, file.file

    best, *others = sorted(files, key=rank, reverse=True)
    owners: dict[str, Submission] = {}
    notes = []
    if rivals := [file for file in others if own[file] & own[best] - imported[best]]:
        is_tie = count(rivals[0]) == count(best)
        note = _TIE.fill(other=rivals[0].file) if is_tie else _MOST.fill(count=len(rivals) + 1)
        notes.append(note.fill(name=best.file))
    taken = own[best] | imported[best]
    for file in sorted(others, key=_is_spare):
        added = own[file] - imported[file] - taken
        # `draft.py` may be all that there is of a section. If it repeats answers, it is a copy.
        is_copy = _is_spare(file) and bool((own[file] - imported[file]) & taken)
        if added:
            notes.append(
                (_SPARE if is_copy else _ALSO).fill(name=file.file, answers=_listed(added))
            )
        if not is_copy:
            owners |= dict.fromkeys(added, file)
            taken |= added
    return best, owners, notes


def _answers(files: Sequence[Submission], assignment: Assignment) -> dict[Submission, set[str]]:
    """`smote = SMOTE()` in one file is no answer, where another one has `def smote`."""
    functions = {name for name, e in assignment.exercises.items() if isinstance(e, Function)}
    definitions = {file: functions.intersection(_definitions(file)) for file in files}
    anywhere = set[str]().union(*definitions.values())
    return {
        file: (assignment.exercises.keys() & file.defined) - (anywhere - definitions[file])
        for file in files
    }


def _definitions(file: Submission) -> Iterator[str]:
    for statement in file.statements:
        is_function = statement.is_definition or "lambda" in statement.excerpt.code
        if (is_function or statement.syntax_error) and not statement.is_stub:
            yield from statement.binds


def _imported(file: Submission, answers_by_module: Mapping[str, set[str]]) -> set[str]:
    """The names that a file takes from the others."""
    names: set[str] = set()
    for statement in file.statements:
        module = statement.module.rpartition(".")[2]
        if module != file.module and module in answers_by_module:
            names |= answers_by_module[module] if "*" in statement.binds else statement.binds
    return names


def _is_spare(file: Submission) -> bool:
    return bool(_SPARE_COPY.search(file.file.lower()))


def _listed(names: Iterable[str]) -> str:
    ordered = sorted(names)
    return ", ".join(ordered[:_NAMES_SHOWN]) + ("…" if len(ordered) > _NAMES_SHOWN else "")
