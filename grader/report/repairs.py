"""A repair in words, and as a diff where its edit is shown."""

from difflib import unified_diff
from functools import reduce
from typing import Any

from grader.model.results import Change, Excerpt, Repair
from grader.report.safety import visible
from grader.text import Text

WHERE = Text(fr="Où chercher", en="Where to look")
EDIT = Text(fr="Modification qui suffit", en="A change that is enough")

_HEADER_LINES = 3

_ONE = Text(
    fr="Une petite modification suffit pour réussir tous les cas : {changes}.",
    en="One small change makes every case pass: {changes}.",
)
_SEVERAL = Text(
    fr="{count} petites modifications suffisent pour réussir tous les cas : {changes}.",
    en="{count} small changes make every case pass: {changes}.",
)
_COUNTS = {2: Text(fr="Deux", en="Two"), 3: Text(fr="Trois", en="Three")}
_MORE = Text(fr="Quelques", en="A few")
_THEN = Text(fr="{first} ; {second}", en="{first}; {second}")
_ON_LINE = Text(fr="{kind} à la ligne {line}", en="{kind} on line {line}")
_OF_CELL = Text(fr="{change} de la cellule {cell}", en="{change} of cell {cell}")
_OF_FILE = Text(fr="{change} de {file}", en="{change} of {file}")


def claim(repair: Repair, answer: Excerpt | None) -> Text:
    """What is proven. A line's file is named if it is not that of the `answer`."""

    def placed(change: Change) -> Text:
        place = change.place
        text = _ON_LINE.fill(kind=change.kind, line=place.line)
        if place.cell is not None:
            return _OF_CELL.fill(change=text, cell=place.cell)
        is_elsewhere = place.file and answer and place.file != answer.file
        return _OF_FILE.fill(change=text, file=place.file) if is_elsewhere else text

    changes = reduce(lambda a, b: _THEN.fill(first=a, second=b), map(placed, repair.changes))
    if len(repair.changes) == 1:
        return _ONE.fill(changes=changes)
    return _SEVERAL.fill(count=_COUNTS.get(len(repair.changes), _MORE), changes=changes)


def places(repair: Repair) -> list[Excerpt]:
    return list(dict.fromkeys(change.place for change in repair.changes))


def diff(repair: Repair) -> list[str]:
    """Lines that start with "-", "+" or a space, or "…" for a gap. Empty if the edit is hidden."""
    if repair.before is None or repair.code is None:
        return []
    old, new = (visible(text).rstrip("\n").split("\n") for text in (repair.before, repair.code))
    lines = list(unified_diff(old, new, n=1, lineterm=""))[_HEADER_LINES:]
    return ["…" if line.startswith("@@") else line for line in lines]


def as_json(repair: Repair) -> dict[str, Any]:
    lines = [{"file": visible(p.file), "cell": p.cell, "line": p.line} for p in places(repair)]
    return {"lines": lines, "code": repair.code}
