"""The answer key as a file, which a kit holds in place of `reference/`."""

import zlib
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from grader.errors import UserError
from grader.model.calls import Outcome
from grader.model.key import KeyEntry, Known, KnownEdge
from grader.model.results import Failure
from grader.text import Text
from grader.values import wire

KEY_FORMAT = 2

_UNREADABLE = Text(
    fr="La clé de ce kit est abîmée, ou vient d'une version plus récente : réinstallez le kit.",
    en="This kit's key is damaged, or comes from a later version: install the kit again.",
)
_OTHER_SEED = Text(
    fr="Ce kit ne contient que les cas de la graine {seed} : retirez `--seed`.",
    en="This kit holds the cases of seed {seed} alone: leave `--seed` out.",
)


class _StoredKnown(msgspec.Struct):
    slug: str
    text: Any
    # Each value is a message of its own, so that the wire's limits are not shared between them.
    values: list[bytes]
    failures: list[str | None]
    credit: float
    inferred: bool


class _StoredEntry(msgspec.Struct):
    cases: bytes
    accepted: list[_StoredKnown]
    mistakes: list[_StoredKnown]
    facts: list[bytes]
    edges: list[tuple[int, Any, float]]
    strict: bool
    small: list["_StoredEntry"]


def freeze(seed: int, entries: Mapping[str, KeyEntry]) -> bytes:
    stored = {name: _stored(entry) for name, entry in entries.items()}
    key = {"format": KEY_FORMAT, "seed": str(seed), "entries": stored}
    return zlib.compress(msgspec.msgpack.encode(key))


def thaw(content: bytes, seed: int | None) -> tuple[int, dict[str, KeyEntry]]:
    try:
        key = msgspec.msgpack.decode(zlib.decompress(content))
        restore = {1: _from_format_1, 2: _from_format_2}[key["format"]]
        own_seed = int(key["seed"])
        entries = {name: restore(stored) for name, stored in key["entries"].items()}
    except (zlib.error, msgspec.MsgspecError, LookupError, TypeError, ValueError) as error:
        raise UserError(_UNREADABLE) from error
    if seed not in (None, own_seed):
        raise UserError(_OTHER_SEED.fill(seed=key["seed"]))
    return own_seed, entries


def _stored(entry: KeyEntry) -> _StoredEntry:
    def known(item: Known) -> _StoredKnown:
        values = [wire.encode(outcome.value) for outcome in item.outcomes]
        failures = [o.failure.kind if o.failure else None for o in item.outcomes]
        return _StoredKnown(
            item.slug, item.text, values, failures, float(item.credit), item.inferred
        )

    return _StoredEntry(
        entry.encoded_cases,
        list(map(known, entry.accepted)),
        list(map(known, entry.mistakes)),
        list(map(wire.encode, entry.facts)),
        [(edge.number, edge.text, float(edge.credit)) for edge in entry.edges],
        entry.strict,
        list(map(_stored, entry.small)),
    )


def _from_format_2(stored: Any) -> KeyEntry:
    return _restored(msgspec.convert(stored, _StoredEntry))


def _restored(entry: _StoredEntry) -> KeyEntry:
    def known(item: _StoredKnown) -> Known:
        outcomes = zip(map(wire.decode, item.values), item.failures, strict=True)
        restored = _known(item.slug, item.text, list(outcomes))
        return replace(restored, credit=item.credit, inferred=item.inferred)

    return KeyEntry(
        wire.decode_exact(entry.cases),
        tuple(map(known, entry.accepted)),
        tuple(map(known, entry.mistakes)),
        tuple(map(wire.decode, entry.facts)),
        tuple(KnownEdge(n, msgspec.convert(text, Text), credit) for n, text, credit in entry.edges),
        entry.strict,
        tuple(map(_restored, entry.small)),
    )


def _from_format_1(stored: bytes) -> KeyEntry:
    cases, accepted, mistakes, facts = wire.decode(stored)
    right, wrong = (tuple(_known(*item) for item in items) for items in (accepted, mistakes))
    return KeyEntry(cases, right, wrong, facts)


def _known(slug: str, text: Any, outcomes: list[Any]) -> Known:
    restored = (Outcome(value, kind and Failure(kind, "")) for value, kind in outcomes)
    return Known(slug, text and msgspec.convert(text, Text), tuple(restored))
