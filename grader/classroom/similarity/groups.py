"""Which answers are the same answer, and in what order to read those that are only alike."""

import re
from collections.abc import Hashable, Sequence
from unicodedata import normalize
from zlib import crc32

from grader.classroom.marks.mark import code_lines, pictures_of, seen, used_by
from grader.classroom.storage.store import Record
from grader.model.results import ExerciseResult

WRONG = ("partial", "failed", "error", "timeout")

# Only on a Latin letter: the stroke of ≠ is a combining mark too.
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
# Between two digits, a space tells "1 2" from "12".
_SPACING = re.compile(r"(?<!\d) | (?!\d)")
_APOSTROPHES = str.maketrans("’‘", "''")
# Comparing every pair of texts takes memory and time in the square of their number.
_MOST_COMPARED = 3_000
_COMPARED_CHARACTERS = 2_000
_BUCKETS = 2_048


def group_of(record: Record, exercise: ExerciseResult) -> Hashable:
    """Equal for the answers to one exercise that one decision can mark."""
    alone = ("alone", record.student)
    if record.result.problem:
        return alone
    if exercise.written is not None:
        # A note says that some of the answer was left out, and that part may differ.
        if exercise.status != "review" or exercise.notes:
            return alone
        return "written", plain_form(exercise.written), pictures_of(exercise)
    if exercise.mistake:
        return "mistake", exercise.mistake, exercise.score
    if exercise.status in WRONG and exercise.behaviour:
        return "behaviour", exercise.behaviour, exercise.score
    sources = (seen(record.result, exercise)[0], *used_by(record, exercise))
    if not exercise.code:
        return alone
    return "code", tuple(map(code_lines, sources)), exercise.status, exercise.score


def plain_form(text: str) -> str:
    """The text without its case, accents and spacing. Signs and punctuation stay."""
    bare = _ACCENTS.sub("", normalize("NFD", text.casefold())).translate(_APOSTROPHES)
    return _SPACING.sub("", " ".join(bare.split()))


def reading_order(texts: Sequence[str]) -> list[int]:
    """Their positions, with texts that share many runs of three letters next to each other."""
    forms = [plain_form(text)[:_COMPARED_CHARACTERS] for text in texts]
    order = sorted(range(len(texts)), key=forms.__getitem__)
    if not 2 < len(texts) <= _MOST_COMPARED:
        return order

    import numpy as np
    from scipy.cluster.hierarchy import leaves_list, linkage
    from scipy.spatial.distance import squareform

    runs = np.zeros((len(texts), _BUCKETS), dtype=np.float32)
    for row, position in zip(runs, order, strict=True):
        data = forms[position].encode(errors="replace")
        row[[crc32(data[start : start + 3]) % _BUCKETS for start in range(len(data) or 1)]] = 1
    runs /= np.linalg.norm(runs, axis=1, keepdims=True)
    distances = squareform(np.clip(1 - runs @ runs.T, 0, None), checks=False)
    return [order[leaf] for leaf in leaves_list(linkage(distances, "average"))]
