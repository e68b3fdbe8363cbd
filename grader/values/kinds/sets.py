"""Sets: the same members, in any order. A list of them will do, if it repeats none."""

from dataclasses import replace
from itertools import islice
from typing import Any

from grader.values.channel import Node, Reader, WireError, Writer, checked_keys
from grader.values.comparing import Comparison, Difference, first_unpaired, group
from grader.values.kinds import sequences
from grader.values.kinds.keys import as_key
from grader.values.kinds.shapes import as_items
from grader.values.labels import in_order, rank
from grader.values.printing import WHOLE, Printer
from grader.values.standins import Opaque

TAGS: tuple[str, ...] = ("set", "frozenset")
# How many members are examined to word a difference. The verdict rests on all of them.
_SEARCHED = 100


def holds(cls: type) -> bool:
    return issubclass(cls, set | frozenset)


def encode(value: Any, writer: Writer) -> Node:
    writer.require(value, set, frozenset)
    members = in_order(as_key(member, writer) for member in value)
    return ["set" if isinstance(value, set) else "frozenset", sequences.encode(members, writer)]


def decode(node: Node, reader: Reader) -> Any:
    match node:
        case [tag, ["list", *_] | ["packed", "list", *_] as members]:
            return (set if tag == "set" else frozenset)(
                checked_keys(sequences.decode(members, reader))
            )
    raise WireError("not a message")


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    items = list(given) if holds(type(given)) else as_items(given)
    if items is None:
        return Difference("type", given, expected)

    # Members are data, like a list's items, even where a person typed them.
    how = replace(how, typed=False)
    members, wanted = (
        sorted(in_order(side), key=lambda m: rank(_hashable(m))) for side in (items, expected)
    )
    groups = group(list(map(_hashable, members)), list(map(_hashable, wanted)))
    if not groups.missing and not groups.extra:
        return None
    if len(members) == len(wanted):
        everyone = range(len(wanted))
        left = first_unpaired(
            everyone, everyone, lambda i, j: not how.differ(members[i], wanted[j])
        )
        if left is None:
            return None
    # A float that is only near its member is neither missing nor extra.
    absent, extra = [wanted[j] for j in groups.missing], [members[i] for i in groups.extra]
    near = extra[:_SEARCHED]
    lost = (m for m in absent if all(how.differ(other, m) for other in near))
    if labels := list(islice(lost, _SEARCHED)):
        return Difference("missing", given, expected, "member", labels)
    strays = [m for m in near if all(how.differ(m, other) for other in absent[:_SEARCHED])]
    return Difference("extra" if strays else "value", given, expected, "member", strays)


def _hashable(member: Any) -> Any:
    """A pair is a pair, also when it comes as a list or as an array's row."""
    if isinstance(member, frozenset | set):
        return frozenset(member)
    if (items := as_items(member)) is not None:
        return tuple(map(_hashable, items))
    return Opaque("{…}") if isinstance(member, dict) else member


def show(value: Any, printer: Printer) -> str:
    inside = printer.listed(map(printer.show, in_order(value)), len(value), WHOLE)
    braces = f"{{{inside}}}" if value else ""
    return f"frozenset({braces})" if isinstance(value, frozenset) else braces or "set()"
