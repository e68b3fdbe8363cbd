"""Which of a submission's code files to grade, and what to say about it."""

import re
from collections.abc import Mapping
from collections.abc import Set as AbstractSet

from grader.text import Text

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


def choose(
    own: Mapping[str, AbstractSet[str]], imported: Mapping[str, AbstractSet[str]]
) -> tuple[str, list[Text]]:
    """From the answers that each file defines and those that it imports: the file, and a note."""

    def count(file: str) -> tuple[int, int]:
        return len(own[file] | imported[file]), len(own[file] - imported[file])

    def rank(file: str) -> tuple[object, ...]:
        # Between equals: no spare copy, the shallower file, then `TD (2)` over `TD (1)` over `TD`.
        numbers = [int(digits[:9]) for digits in re.findall(r"[0-9]+", file)]
        return count(file), not _SPARE_COPY.search(file.lower()), -file.count("/"), numbers, file

    best, *others = sorted(own, key=rank, reverse=True)
    rivals = [file for file in others if own[file]]
    if not rivals:
        return best, []
    if count(rivals[0]) == count(best):
        return best, [_TIE.fill(name=best, other=rivals[0])]
    return best, [_MOST.fill(count=len(rivals) + 1, name=best)]
