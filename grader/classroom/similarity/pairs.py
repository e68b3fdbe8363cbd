"""Pairs of students whose answers share what few others wrote. It never changes a mark."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from grader.classroom.similarity.fingerprints import size_of

# Sizes are those of `size_of`: an ordinary line of code is about 12.
MIN_RARE_IN_ANSWER = 24
MIN_SHARE = 0.7
# Over many exercises, two honest students write a few short answers alike. So a pair needs either
# one long answer in common, or a good part of all that one of the two wrote.
LONG_ANSWER = 100
MIN_RARE_IN_PAIR = 48
MIN_PART_OF_ALL = 0.15
# Two answers are compared only if they share one of the rarest pieces of either.
_PROBES = 4


@dataclass(frozen=True)
class Match:
    exercise: str
    # How much of the shorter answer is in the other.
    share: float
    # The size of what both hold and few others do.
    rare: int


@dataclass(frozen=True)
class Pair:
    students: tuple[str, str]
    matches: tuple[Match, ...]

    @property
    def rare(self) -> int:
        return sum(match.rare for match in self.matches)


class Index:
    """Holds eight bytes per statement, so that a class of thousands fits in a few megabytes."""

    def __init__(self) -> None:
        self._answers: dict[str, dict[str, bytes]] = defaultdict(dict)
        self._sizes: Counter[str] = Counter()

    def add(self, student: str, fingerprints: tuple[tuple[str, bytes], ...]) -> None:
        for exercise, prints in fingerprints:
            self._answers[exercise][student] = prints
            self._sizes[student] += _size(array("Q", prints))

    def pairs(self) -> list[Pair]:
        """The most alike first."""
        matches = defaultdict(list)
        for exercise, answers in self._answers.items():
            for students, match in _matches(exercise, answers):
                matches[students].append(match)
        pairs = (
            Pair(students, tuple(sorted(found, key=lambda match: -match.rare)))
            for students, found in matches.items()
        )
        return sorted(filter(self._is_telling, pairs), key=lambda pair: (-pair.rare, pair.students))

    def _is_telling(self, pair: Pair) -> bool:
        written = min(self._sizes[student] for student in pair.students)
        enough = max(MIN_RARE_IN_PAIR, MIN_PART_OF_ALL * written)
        return pair.matches[0].rare >= LONG_ANSWER or pair.rare >= enough


def _matches(exercise: str, answers: dict[str, bytes]) -> Iterator[tuple[tuple[str, str], Match]]:
    holders = _rare_pieces(answers)
    compared = set()
    for student, prints in answers.items():
        own = set(array("Q", prints))
        rare = own & holders.keys()
        if _size(rare) < MIN_RARE_IN_ANSWER:
            continue
        probes = sorted(rare, key=lambda piece: (len(holders[piece]), -size_of(piece), piece))
        for other in {other for piece in probes[:_PROBES] for other in holders[piece]} - {student}:
            students = (min(student, other), max(student, other))
            theirs = set(array("Q", answers[other]))
            if students in compared or (size := _size(rare & theirs)) < MIN_RARE_IN_ANSWER:
                continue
            share = _size(own & theirs) / min(_size(own), _size(theirs))
            if share >= MIN_SHARE:
                compared.add(students)
                yield students, Match(exercise, share, size)


def _rare_pieces(answers: dict[str, bytes]) -> dict[int, list[str]]:
    """Who holds each piece that is shared, but by too few to be simply the usual way."""
    most = min(max(3, len(answers) // 8), 20)
    every_piece = np.frombuffer(b"".join(answers.values()), dtype=np.uint64)
    pieces, counts = np.unique(every_piece, return_counts=True)
    holders: dict[int, list[str]] = {
        p: [] for p in pieces[(counts > 1) & (counts <= most)].tolist()
    }
    for student, prints in answers.items():
        for piece in holders.keys() & array("Q", prints):
            holders[piece].append(student)
    return holders


def _size(pieces: Iterable[int]) -> int:
    return sum(map(size_of, pieces))
