"""Say in a sentence where two values differ. It states what was seen, and guesses no cause."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from grader.judging.display import show_value
from grader.text import Text, joined
from grader.values.comparing import Comparison, Difference, group
from grader.values.grids import cell_text
from grader.values.kinds.mappings import pairs_of
from grader.values.kinds.shapes import as_grid, as_items
from grader.values.labelled import Labelled

_MOST_LABELS = 5
_LONGEST = 80

_MISSING = {
    "key": Text(fr="Clé absente : `{labels}`.", en="Missing key: `{labels}`."),
    "member": Text(fr="Élément absent : `{labels}`.", en="Missing member: `{labels}`."),
    "column": Text(fr="Colonne absente : `{labels}`.", en="Missing column: `{labels}`."),
    "row": Text(fr="Absent de l'index : `{labels}`.", en="Missing from the index: `{labels}`."),
}
_EXTRA = {
    "key": Text(fr="Clé en trop : `{labels}`.", en="Extra key: `{labels}`."),
    "member": Text(fr="Élément en trop : `{labels}`.", en="Extra member: `{labels}`."),
    "column": Text(fr="Colonne en trop : `{labels}`.", en="Extra column: `{labels}`."),
    "row": Text(fr="En trop dans l'index : `{labels}`.", en="Extra in the index: `{labels}`."),
}
_IN_INDEX = Text(
    fr="`{name}` est dans votre index : `reset_index()` en refait une colonne.",
    en="`{name}` is in your index: `reset_index()` makes it a column again.",
)
_NOT_IN_INDEX = Text(
    fr="`{name}` est attendu comme index : voyez `set_index`.",
    en="`{name}` is wanted as the index: see `set_index`.",
)
_ORDER = Text(
    fr="Le contenu est juste, mais pas dans l'ordre demandé.",
    en="The contents are right, but not in the order asked for.",
)
_LABELS_ALONE = Text(
    fr="Les valeurs y sont toutes, mais pas sous les bonnes étiquettes d'index.",
    en="The values are all there, but not under the right index labels.",
)
_ROWS = Text(
    fr="Nombre de lignes : {given}, au lieu de {expected}.",
    en="Number of rows: {given}, where {expected} are wanted.",
)
_SIZE = Text(
    fr="La taille est {given}, au lieu de {expected}.",
    en="The size is {given}, where {expected} is wanted.",
)
_TYPE = Text(
    fr="On attend une valeur de type `{expected}`, pas `{given}`.",
    en="A value of type `{expected}` is wanted, not `{given}`.",
)
_CELL = Text(fr="Première cellule fausse : `{place}`", en="First wrong cell: `{place}`")
_ITEM = Text(fr="Première différence : `{place}`", en="First difference: `{place}`")
_HOLDS = Text(
    fr="{place} vaut `{given}`, au lieu de `{expected}`.",
    en="{place} is `{given}`, where `{expected}` is wanted.",
)
_ENDED = Text(fr="{place}.", en="{place}.")
_UNMATCHED = Text(
    fr="Une ligne attendue n'a pas d'équivalent parmi les vôtres.",
    en="One expected row has no match among yours.",
)
_INCOMPLETE = Text(
    fr="Il manque quelque chose, ou une étiquette n'est pas la bonne.",
    en="Something is missing, or a label is not the right one.",
)
_INSIDE = Text(fr="Dans `{place}` : {said}", en="In `{place}`: {said}")


def explain(difference: Difference, how: Comparison, *, secret: bool = False) -> Text | None:
    """As `describe`, and for a table whose labels alone are wrong, that they are."""
    said = describe(difference, secret=secret)
    given, expected = difference.given, difference.expected
    is_table = isinstance(given, Labelled) and isinstance(expected, Labelled) and given.has_index
    if not (said and is_table and how.index and difference.part == "row"):
        return said
    unlabelled = replace(how, index=False, ordered=False)
    if difference.what == "order" or unlabelled.differ(given, expected):
        return said
    return joined(_LABELS_ALONE, said)


def describe(difference: Difference, *, secret: bool = False) -> Text | None:
    """None if the two values say it all. With `secret`, no expected content is given away."""
    place = "".join(f"[{_short(step)}]" for step in difference.path)
    if difference.what == "value":
        if not place:
            return None
        return _holding(_ITEM.fill(place=place), difference.given, difference.expected, secret)
    said = _said(difference, secret)
    return _INSIDE.fill(place=place, said=said) if place and said else said


def _said(difference: Difference, secret: bool) -> Text | None:
    given, expected = difference.given, difference.expected
    match difference.what:
        case "missing" if secret and difference.part in ("row", "member"):
            return _INCOMPLETE
        case "missing" | "extra":
            return _about_labels(difference)
        case "order":
            return _ORDER
        case "unmatched":
            return _UNMATCHED
        case "size" if secret:
            return None
        case "size" if difference.part == "row":
            return _ROWS.fill(given=len(given.row_axis), expected=len(expected.row_axis))
        case "size":
            return _SIZE.fill(given=_size(given), expected=_size(expected))
        case "cell":
            return _about_cell(difference, secret)
    return _TYPE.fill(given=_type_name(given), expected=_type_name(expected))


def _about_labels(difference: Difference) -> Text:
    given, expected, part = difference.given, difference.expected, difference.part
    texts = _MISSING if difference.what == "missing" else _EXTRA
    said = texts[part].fill(labels=_listed(difference.labels))
    if part == "row" and difference.what == "missing":
        return _with_extra(said, part, given.row_axis.labels, expected.row_axis.labels)
    if part == "key" and difference.what == "missing":
        return _with_extra(said, part, [key for key, _ in pairs_of(given) or ()], list(expected))
    if part != "column":
        return said
    other, hint = (given, _IN_INDEX) if difference.what == "missing" else (expected, _NOT_IN_INDEX)
    for level in other.row_axis.levels:
        if isinstance(level.name, str) and level.name in difference.labels:
            return joined(said, hint.fill(name=level.name))
    if difference.what == "missing":
        return _with_extra(said, part, given.labels, expected.labels)
    return said


def _with_extra(said: Text, part: str, labels: Sequence[Any], wanted: Sequence[Any]) -> Text:
    """What stands in place of the missing labels often shows the slip."""
    extra = [labels[position] for position in group(labels, wanted).extra]
    return joined(said, _EXTRA[part].fill(labels=_listed(extra))) if extra else said


def _about_cell(difference: Difference, secret: bool) -> Text:
    given, expected = difference.given, difference.expected
    (row, wanted_row), (column, wanted_column) = difference.rows, difference.columns
    labels = [given.row_axis.labels[row]]
    if given.header is not None:
        labels.append(given.header.labels[column])
    cells = given.data[column].cells[row], expected.data[wanted_column].cells[wanted_row]
    return _holding(_CELL.fill(place=f"[{_listed(labels)}]"), *cells, secret)


def _holding(place: Text, given: Any, expected: Any, secret: bool) -> Text:
    if secret:
        return _ENDED.fill(place=place)
    shown = _short(given), _short(expected)
    if shown[0] == shown[1]:
        # Six digits do not part 1234567.1 from 1234567.9.
        shown = show_value(given, exact=True), show_value(expected, exact=True)
    return _HOLDS.fill(place=place, given=shown[0], expected=shown[1])


def _short(value: Any) -> str:
    is_plain = isinstance(value, str | list | dict | set | np.ndarray | Labelled)
    shown = show_value(value) if is_plain else cell_text(value)
    return shown if len(shown) <= _LONGEST else shown[:_LONGEST] + "…"


def _listed(labels: Sequence[Any]) -> str:
    shown = ", ".join(map(_short, labels[:_MOST_LABELS]))
    return shown if len(labels) <= _MOST_LABELS else f"{shown}, …"


def _size(value: Any) -> str:
    grid = as_grid(value)
    return " × ".join(map(str, grid.shape)) if grid is not None else str(len(as_items(value) or ()))


def _type_name(value: Any) -> str:
    if isinstance(value, Labelled):
        return "Series" if value.header is None else "DataFrame"
    name = type(value).__name__
    return repr(value).strip("<>") if name == "Opaque" else name.removesuffix("Type")
