"""Dicts: the same keys and no others. One that a person typed may spell them freely."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Mapping
from typing import Any

from grader.values.channel import Node, Reader, Unsendable, WireError, Writer, checked_keys
from grader.values.comparing import Comparison, Difference, group
from grader.values.kinds.keys import as_key
from grader.values.labelled import Labelled, as_table
from grader.values.labels import identity
from grader.values.printing import Printer
from grader.values.standins import Opaque
from grader.values.words import simplify

TAGS: tuple[str, ...] = ("dict", "Counter", "OrderedDict", "defaultdict")
_CLASSES: dict[str, Any] = {"dict": dict, "Counter": Counter, "OrderedDict": OrderedDict}
_FACTORIES = {"None": None} | {cls.__name__: cls for cls in (int, float, str, list, set, dict)}
_SHOWN = 12
# A person types a few named figures. A dict with more keys, such as a count of words, is data.
_MOST_NAMED_FIGURES = 5


def holds(cls: type) -> bool:
    return issubclass(cls, Mapping)


def encode(value: Any, writer: Writer) -> Node:
    writer.require(value, *_CLASSES.values(), defaultdict)
    parts = [writer.write(part) for k, item in value.items() for part in (as_key(k, writer), item)]
    if writer.exact and isinstance(value, defaultdict):
        if (factory := _factory_name(value)) is None:
            raise Unsendable(f"defaultdict({Opaque.of(value.default_factory)})")
        return ["defaultdict", factory, *parts]
    return [type(value).__name__ if writer.exact else "dict", *parts]


def _factory_name(value: Any) -> str | None:
    return next((name for name, cls in _FACTORIES.items() if cls is value.default_factory), None)


def decode(node: Node, reader: Reader) -> Any:
    tag, *parts = node
    if tag != "dict" and not reader.exact:
        raise WireError("not a message")
    factory = _FACTORIES[parts.pop(0)] if tag == "defaultdict" else None
    values = list(map(reader.read, parts))
    pairs = dict(zip(checked_keys(values[::2]), values[1::2], strict=True))
    return defaultdict(factory, pairs) if tag == "defaultdict" else _CLASSES[tag](pairs)


def pairs_of(value: Any) -> list[tuple[Any, Any]] | None:
    """The keys and values of a dict, the labels and values of a Series, or a frame's columns."""
    if (table := as_table(value)) is None:
        return list(value.items()) if isinstance(value, Mapping) else None
    if table.header is None:
        return list(zip(table.labels, table.data[0].cells, strict=True))
    columns = (Labelled((column,), table.row_axis) for column in table.data)
    return list(zip(table.labels, columns, strict=True))


def parts_by_key(given: Any, expected: Mapping[Any, Any], typed: bool) -> dict[Any, Any] | None:
    """What was given for each expected key: under that very key or, if typed, another spelling.

    Other keys are kept as they are, unless a person typed a few named figures, and one to spare.
    """
    pairs = pairs_of(given)
    if pairs is None:
        return None
    exact = {identity(key): key for key in expected}
    spelled = {identity(simplify(key)): key for key in expected if typed}
    are_named = len(expected) <= _MOST_NAMED_FIGURES and all(isinstance(k, str) for k in expected)
    parts = {}
    for key, item in pairs:
        if identity(key) in exact:
            parts[exact[identity(key)]] = item
        elif (spelling := identity(simplify(key))) in spelled:
            parts.setdefault(spelled[spelling], item)
        elif not (typed and are_named and expected):
            parts[key] = item
    return parts


def differ(given: Any, expected: Any, how: Comparison) -> Difference | None:
    pairs = pairs_of(parts_by_key(given, expected, typed=True) if how.typed else given)
    if pairs is None:
        return Difference("type", given, expected)
    keys, wanted = [key for key, _ in pairs], list(expected.items())
    groups = group(keys, list(expected))
    if groups.missing:
        return Difference("missing", given, expected, "key", [wanted[j][0] for j in groups.missing])
    if groups.extra:
        return Difference("extra", given, expected, "key", [keys[i] for i in groups.extra])
    for found, places in groups.shared:
        for i, j in zip(found, places, strict=True):
            key, item = wanted[j]
            if difference := how.at(key).differ(pairs[i][1], item):
                return difference.under(key)
    if how.ordered and any(found != places for found, places in groups.shared):
        return Difference("order", given, expected, "key")
    return None


def show(value: Any, printer: Printer) -> str:
    pairs = (f"{printer.show(key)}: {printer.show(item)}" for key, item in value.items())
    braces = f"{{{printer.listed(pairs, len(value), _SHOWN)}}}"
    if isinstance(value, defaultdict) and (factory := _factory_name(value)):
        return printer.using("collections", f"collections.defaultdict({factory}, {braces})")
    if type(value) in (Counter, OrderedDict):
        return printer.using("collections", f"collections.{type(value).__name__}({braces})")
    return braces
