"""What the kinds share to compare two values: the tolerance, and how to say where they differ."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from grader.values.labels import identity

Part: TypeAlias = Literal["key", "member", "column", "row", "item"]


@dataclass(frozen=True, eq=False)
class Difference:
    """The first thing that is wrong. `given` and `expected` are the values found down `path`.

    `labels` names the parts that are missing or extra. In a table, `rows` and `columns` hold the
    cell's position on the given side, then on the expected side.
    """

    what: Literal["value", "type", "size", "missing", "extra", "order", "cell", "unmatched"]
    given: Any
    expected: Any
    part: Part = "item"
    labels: Sequence[Any] = ()
    path: tuple[Any, ...] = ()
    rows: tuple[int | None, int | None] = (None, None)
    columns: tuple[int | None, int | None] = (None, None)

    def under(self, *steps: Any) -> "Difference":
        return replace(self, path=(*steps, *self.path))


@dataclass(frozen=True)
class Comparison:
    """`typed` is for what a person typed, whose words and keys are read leniently."""

    differ_of: Callable[[type], Callable[[Any, Any, "Comparison"], Difference | None]]
    within: float | Mapping[Any, float]
    relative: float
    ordered: bool = False
    index: bool = True
    typed: bool = False
    key: Any = None

    def differ(self, given: Any, expected: Any) -> Difference | None:
        return self.differ_of(type(expected))(given, expected, self)

    def at(self, key: Any) -> "Comparison":
        """The comparison for what stands under this key, which may have its own tolerance."""
        return self if isinstance(self.within, int | float) else replace(self, key=key)

    @property
    def absolute(self) -> float:
        within = self.within.get(self.key, 0.0) if isinstance(self.within, Mapping) else self.within
        # The last term keeps a value that lies exactly on the tolerance inside it.
        return within + 1e-12


@dataclass(frozen=True)
class Groups:
    """Positions by label. `shared` pairs the given and the expected positions of each label."""

    shared: list[tuple[list[int], list[int]]]
    missing: list[int]
    extra: list[int]


def group(given: Sequence[Any], expected: Sequence[Any]) -> Groups:
    # Only the expected labels are stored, so a student's cannot crowd the dict.
    places: dict[Any, tuple[list[int], list[int]]] = {}
    for position, label in enumerate(expected):
        places.setdefault(identity(label), ([], []))[1].append(position)
    extra: list[int] = []
    for position, label in enumerate(given):
        found, wanted = places.get(identity(label), ([], []))
        (found if len(found) < len(wanted) else extra).append(position)
    missing = [position for found, wanted in places.values() for position in wanted[len(found) :]]
    return Groups(list(places.values()), missing, extra)


def first_unpaired(
    given: Sequence[int], expected: Sequence[int], same: Callable[[int, int], bool]
) -> tuple[int, int] | None:
    """Pair two lists of one length in any order. If that fails, a given and an expected leftover.

    Under a tolerance an item may suit several, so an earlier pair is undone where that helps.
    With both lists sorted alike, it takes about one comparison for each item.
    """
    partner: dict[int, int] = {}
    free, waiting = deque[int](), []
    for one, other in zip(given, expected, strict=True):
        if same(one, other):
            partner[one] = other
        else:
            free.append(one)
            waiting.append(other)
    for start in waiting:
        if not _make_room(start, free, partner, same):
            return free[0], start
    return None


def _make_room(
    start: int, free: deque[int], partner: dict[int, int], same: Callable[[int, int], bool]
) -> bool:
    """Search breadth first for a chain of exchanges that ends on a free item, and apply it."""
    chains = deque[tuple[int, dict[int, int]]]([(start, {})])
    seen = set()
    while chains:
        seeker, exchanges = chains.popleft()
        taken = next((one for one in free if same(one, seeker)), None)
        if taken is not None:
            free.remove(taken)
            partner.update(exchanges | {taken: seeker})
            return True
        for one, other in partner.items():
            if one not in seen and same(one, seeker):
                seen.add(one)
                chains.append((other, exchanges | {one: seeker}))
    return False
