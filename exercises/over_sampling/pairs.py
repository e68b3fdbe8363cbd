"""Read back, from where a new point lies, the two rows that it was interpolated between."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from exercises.common.rows import Floats, Ints, Mask
from exercises.common.signs import mistakes_with
from grader.author import Trial

# Across less than this, the rounding of a coordinate hides its α.
_SHORTEST_SPAN = 0.05
_SAME_ALPHA = 0.01


@dataclass(frozen=True, eq=False)
class Pairs:
    """One trial's new points, set against the pairs that one scheme of the key would use.

    Pair p goes from row `starts[p]` to row `partners[p]`, its neighbour of rank `ranks[p]`, and
    yields `expected[p]` points on average. A scheme that misses its partners gives `ends` instead.
    """

    trial: Trial
    slug: str
    range: list[int]
    starts: Ints
    partners: Ints
    ranks: Ints
    expected: Floats
    ends: Floats | None = None
    # By the two ends, the points in their box. A trial's schemes have most pairs in common.
    boxes: dict[tuple[int, int], Mask] = field(default_factory=dict)

    @cached_property
    def X(self) -> Floats:
        return np.asarray(self.trial.args[0])

    @cached_property
    def points(self) -> Floats:
        return np.asarray(self.trial.given.X)

    @cached_property
    def spans(self) -> Floats:
        """From each start to the other end of its pair."""
        return (self.X[self.partners] if self.ends is None else self.ends) - self.X[self.starts]

    @cached_property
    def inside(self) -> Mask:
        """Whether each pair's box (a row) holds each point (a column). A segment is in its box."""
        if self.ends is not None or not len(self.starts):
            return self._compare_with_boxes()
        keys = list(zip(self.starts.tolist(), self.partners.tolist(), strict=True))
        if new := [key for key in keys if key not in self.boxes]:
            starts, partners = np.array(new).T
            rows = replace(self, starts=starts, partners=partners)._compare_with_boxes()
            self.boxes.update(zip(new, rows, strict=True))
        return np.array([self.boxes[key] for key in keys])

    def _compare_with_boxes(self) -> Mask:
        centres = self.X[self.starts] + self.spans / 2
        reaches = np.abs(self.spans) / 2 + self.tolerance
        # Two cheap tests leave few couples to compare in every column.
        first = self.points[:, 0].copy()
        inside = (first >= (centres - reaches)[:, :1]) & (first <= (centres + reaches)[:, :1])
        inside &= self.in_own_columns
        pair, point = np.divmod(np.flatnonzero(inside), max(len(first), 1))
        inside[pair, point] = (np.abs(self.points[point] - centres[pair]) <= reaches[pair]).all(1)
        return np.asarray(inside)

    @cached_property
    def strays(self) -> Mask:
        return np.asarray(~self.inside.any(axis=0))

    @cached_property
    def same_as(self) -> Ints:
        """The first pair with the same two ends: a point does not show which one was its start."""
        if self.ends is not None:
            return np.arange(len(self.starts))
        low, high = np.sort([self.starts, self.partners], axis=0)
        _, first, which = np.unique(
            low * len(self.X) + high, return_index=True, return_inverse=True
        )
        return first[which]

    @cached_property
    def origin(self) -> Ints:
        """Each point's pair: of those that hold it, the likeliest, whose box is the smallest."""
        by_volume = np.log(np.abs(self.spans) + self.tolerance).sum(axis=1).argsort()
        return np.asarray(self.same_as[by_volume[self.inside[by_volume].argmax(axis=0)]])

    @cached_property
    def alphas(self) -> Floats:
        """Each point's way from start to partner, by column. NaN where the two hardly differ."""
        spans = np.where(np.abs(self.spans) > _SHORTEST_SPAN, self.spans, np.nan)
        alphas = (self.points - self.X[self.starts[self.origin]]) / spans[self.origin]
        # Stored by column, since numpy is slow to reduce each of many short rows.
        return np.asfortranarray(alphas)

    @cached_property
    def on_segments(self) -> bool:
        """Whether a point's coordinates share one α."""
        spreads = np.fmax.reduce(self.alphas, axis=1) - np.fmin.reduce(self.alphas, axis=1)
        return bool((spreads < _SAME_ALPHA).sum() > len(spreads) / 2)

    def at_their_count(self) -> "Pairs":
        """The same shares, of as many points as were made."""
        count = len(self.points)
        expected = self.expected * max(count, 1) / max(self.expected.sum(), 1)
        return replace(self, range=[count, count], expected=expected)

    def log_likelihood(self) -> float:
        """Of the points falling in the boxes that they do, to compare one scheme with another."""
        return float(np.log(self.expected @ self.inside / self.expected.sum()).sum())

    def head_for_majority(self) -> bool:
        """Whether some point is explained by no pair of two minority rows."""
        return not self.inside[self.trial.args[1][self.partners] == 1].any(axis=0).all()

    def keep_to_their_columns(self) -> bool:
        """Whether every point is zero in all the columns where both ends of some pair are."""
        return bool(self.in_own_columns.any(axis=0).all())

    def per_start(self) -> tuple[Ints, Floats, Ints, Ints]:
        """The starts, their dues, and the fewest and the most points that each can have made."""
        rows, first = np.unique(self.starts, return_index=True)
        possible = self._possible_starts
        certain = possible & (possible.sum(axis=0) == 1)
        dues = np.add.reduceat(self.expected, first).round(6)
        return rows, dues, certain.sum(axis=1), possible.sum(axis=1)

    def per_group(self) -> tuple[Ints, Ints]:
        """Group the starts that can have made a same point. Each group's size, and its points."""
        possible = self._possible_starts
        linked = np.linalg.matrix_power(possible @ possible.T, len(possible))
        groups = np.unique(linked, axis=0)
        return groups.sum(axis=1), (groups @ possible).sum(axis=1)

    @cached_property
    def _possible_starts(self) -> Mask:
        """By start and point: whether one of the start's pairs holds the point."""
        _, first = np.unique(self.starts, return_index=True)
        return np.asarray(np.logical_or.reduceat(self.inside, first))

    @cached_property
    def tolerance(self) -> float:
        # Several roundings to float32.
        return 1e-6 * float(np.abs(self.X).max())

    @cached_property
    def in_own_columns(self) -> Mask:
        """By pair and point: whether the point is zero wherever both ends of the pair are."""
        unused = (self.spans == 0) & (self.X[self.starts] == 0)
        clashes = unused.astype(np.float32) @ (np.abs(self.points.T) > self.tolerance)
        return np.asarray(clashes == 0)


def right_schemes(trials: Sequence[Trial]) -> list[list[Pairs]]:
    """Each accepted variant, over all the trials."""
    variants = trials[0].expected["variants"]
    return _schemes(trials, [(v, [t.expected["variants"][v] for t in trials]) for v in variants])


def wrong_schemes(trials: Sequence[Trial]) -> list[list[Pairs]]:
    return _schemes(trials, mistakes_with("pairs", trials))


def _schemes(trials: Sequence[Trial], listed: list[tuple[str, list[Any]]]) -> list[list[Pairs]]:
    boxes: list[dict[tuple[int, int], Mask]] = [{} for _ in trials]
    return [
        [Pairs(trials[n], slug, **pairs, boxes=boxes[n]) for n, pairs in enumerate(by_trial)]
        for slug, by_trial in listed
    ]
