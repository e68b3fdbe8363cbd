"""A program after some edits, and the way back from an edit to the student's own line."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.explaining.edits import Edit, Splice


class Step(NamedTuple):
    part: int
    edit: Edit


@dataclass(frozen=True)
class Version:
    """`texts` has an item for each part of the program."""

    texts: tuple[str, ...]
    parent: "Version | None" = None
    steps: tuple[Step, ...] = ()

    @property
    def cost(self) -> float:
        return sum(step.edit.cost for step in self.steps)

    def after(self, step: Step) -> "Version":
        texts = list(self.texts)
        texts[step.part] = _spliced(texts[step.part], step.edit.splices)
        return Version(tuple(texts), self, (*self.steps, step))

    def without(self, position: int) -> "Version | None":
        """The same edits but one. None if a later one builds on it."""
        earlier = self._lineage()[position]
        dropped = self.steps[position]
        undo = _inverse(earlier.texts[dropped.part], dropped.edit.splices)
        for step in self.steps[position + 1 :]:
            if step.part == dropped.part:
                splices, later_undo = moved(step.edit.splices, undo), moved(undo, step.edit.splices)
                if splices is None or later_undo is None:
                    return None
                line = earlier.texts[step.part].count("\n", 0, splices[0].start) + 1
                step, undo = (
                    Step(step.part, step.edit._replace(splices=splices, line=line)),
                    later_undo,
                )
            earlier = earlier.after(step)
        return earlier

    def amends(self, position: int) -> bool:
        """Whether this edit only changes what the one before it wrote."""
        if position == 0 or self.steps[position - 1].part != self.steps[position].part:
            return False
        part, earlier = self.steps[position - 1]
        written = _inverse(self._lineage()[position - 1].texts[part], earlier.splices)
        splices = self.steps[position].edit.splices
        return all(any(w.start < s.start and s.end <= w.end for w in written) for s in splices)

    def original_lines(self) -> list[int]:
        """For each edit, the line of the unedited part that it bears on."""
        lineage, lines = self._lineage(), []
        for position, (part, edit) in enumerate(self.steps):
            line = edit.line
            for back in reversed(range(position)):
                if self.steps[back].part == part:
                    old, new = lineage[back].texts[part], lineage[back + 1].texts[part]
                    line = _earlier_line(line, old, new, self.steps[back].edit)
            lines.append(line)
        return lines

    def _lineage(self) -> list["Version"]:
        return [*self.parent._lineage(), self] if self.parent else [self]


def beside(version: Version, siblings: Iterable[Version]) -> Iterator[Step]:
    """The last edits of its siblings, as further edits of this version."""
    own = version.steps[-1]
    for part, edit in (sibling.steps[-1] for sibling in siblings):
        if part != own.part:
            yield Step(part, edit)
        elif splices := moved(edit.splices, own.edit.splices):
            line = version.texts[part].count("\n", 0, splices[0].start) + 1
            yield Step(part, edit._replace(splices=splices, line=line))


def moved(splices: Sequence[Splice], by: Sequence[Splice]) -> tuple[Splice, ...] | None:
    """The same splices, for the text that `by` has changed. None if they overlap."""
    shifted = []
    for start, end, text in splices:
        if any(other.start < end and start < other.end for other in by):
            return None
        shift = sum(len(o.text) - (o.end - o.start) for o in by if o.end <= start)
        shifted.append(Splice(start + shift, end + shift, text))
    return tuple(shifted)


def _spliced(text: str, splices: Iterable[Splice]) -> str:
    for start, end, new in sorted(splices, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _inverse(text: str, splices: Iterable[Splice]) -> tuple[Splice, ...]:
    shift, inverse = 0, []
    for start, end, new in sorted(splices):
        inverse.append(Splice(start + shift, start + shift + len(new), text[start:end]))
        shift += len(new) - (end - start)
    return tuple(inverse)


def _earlier_line(line: int, old: str, new: str, edit: Edit) -> int:
    """Where a line of `new` stood in `old`. One that the edit added stands for the edit's own."""
    lines = new.split("\n")
    wanted = lines[line - 1].strip()
    offset = sum(len(text) + 1 for text in lines[:line]) - 2
    undo = _inverse(old, edit.splices)
    if any(splice.start <= offset < splice.end for splice in undo):
        alike = [n for n, text in enumerate(old.split("\n"), 1) if text.strip() == wanted]
        return min(alike, key=lambda number: abs(number - edit.line), default=edit.line)
    offset += sum(len(s.text) - (s.end - s.start) for s in undo if s.end <= offset)
    return old.count("\n", 0, offset) + 1
