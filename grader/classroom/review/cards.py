"""The cards of a page. Each holds answers of one group that have the same mark, or none yet."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256

from grader.classroom.marks import Mark
from grader.classroom.review.answers import Answer
from grader.classroom.review.marking import draft_of
from grader.classroom.similarity.groups import group_of, reading_order
from grader.model.results import ExerciseResult
from grader.text import Text


@dataclass(frozen=True)
class Card:
    members: Sequence[Answer]
    # With the members of the group's other cards.
    group_size: int = 1

    @property
    def first(self) -> Answer:
        return self.members[0]

    @property
    def shown(self) -> Answer:
        """The member whose work stands for the others': one with a repair, if any has."""
        return next((member for member in self.members if member.result.repair), self.first)

    @property
    def result(self) -> ExerciseResult:
        return self.shown.result

    @property
    def group(self) -> str:
        """The same on cards that offer each other their marks."""
        key = group_of(self.first.record, self.first.result)
        return "" if self.first.mark.apart else sha256(ascii(key).encode()).hexdigest()[:16]

    def state(
        self, criteria: Sequence[Text], histories: Mapping[tuple[str, str], list[Mark]]
    ) -> dict[str, object]:
        """What the page's script needs to draw the mark, and to save another."""
        keys = ((member.record.student, member.result.id) for member in self.members)
        marks = (mark for key in keys for mark in histories.get(key, []))
        # One decision on a group is a row for each member.
        decisions = {(m.given_at, m.marker, m.decision, m.apart): m for m in marks}.values()
        return {
            "members": [
                {"student": a.handle, "digest": a.digest, "version": a.mark.version}
                for a in self.members
            ],
            "draft": draft_of(self.first.mark, criteria),
            "stale": any(member.stale for member in self.members),
            "history": [signed(m, criteria) for m in sorted(decisions, key=lambda m: -m.version)],
        }


def signed(mark: Mark, criteria: Sequence[Text]) -> dict[str, object]:
    draft = draft_of(mark, criteria)
    return {"draft": draft, "marker": mark.marker, "at": mark.given_at, "apart": mark.apart}


def cards_of(answers: Iterable[Answer]) -> list[Card]:
    """For one exercise. A group's cards follow each other, and so do texts that are alike."""
    by_group: dict[Hashable, list[Answer]] = defaultdict(list)
    for answer in answers:
        by_group[group_of(answer.record, answer.result)].append(answer)
    groups = list(by_group.values())
    if any(group[0].result.written for group in groups):
        texts = [group[0].result.written or "" for group in groups]
        groups = [groups[position] for position in reading_order(texts)]
    else:
        groups.sort(key=lambda group: (group[0].result.status == "passed", -len(group)))
    return [card for group in groups for card in _split(group)]


def _split(group: list[Answer]) -> list[Card]:
    by_mark: dict[Hashable, list[Answer]] = defaultdict(list)
    for answer in group:
        # A changed answer is shown beside what it was, which is its own.
        is_alone = answer.mark.apart or answer.stale
        by_mark[answer.handle if is_alone else answer.mark.decision].append(answer)
    cards = (Card(members, len(group)) for members in by_mark.values())
    return sorted(cards, key=lambda c: (c.first.mark.apart, c.first.waiting, -len(c.members)))
