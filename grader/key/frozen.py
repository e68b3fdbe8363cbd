"""The answer key as a file, which a kit holds in place of `reference/`."""

import zlib
from collections.abc import Mapping
from typing import Any

import msgspec

from grader.errors import UserError
from grader.model.calls import Outcome
from grader.model.key import KeyEntry, Known
from grader.model.results import Failure
from grader.text import Text
from grader.values import wire

KEY_FORMAT = 1

_UNREADABLE = Text(
    fr="La clé de ce kit est abîmée, ou vient d'une version plus récente : réinstallez le kit.",
    en="This kit's key is damaged, or comes from a later version: install the kit again.",
)
_OTHER_SEED = Text(
    fr="Ce kit ne contient que les cas de la graine {seed} : retirez `--seed`.",
    en="This kit holds the cases of seed {seed} alone: leave `--seed` out.",
)


def freeze(seed: int, entries: Mapping[str, KeyEntry]) -> bytes:
    def known(item: Known) -> tuple[Any, ...]:
        outcomes = [(o.value, o.failure and o.failure.kind) for o in item.outcomes]
        return item.slug, msgspec.to_builtins(item.text), outcomes

    encoded = {
        name: wire.encode((e.cases, map(known, e.accepted), map(known, e.mistakes), e.facts))
        for name, e in entries.items()
    }
    key = {"format": KEY_FORMAT, "seed": str(seed), "entries": encoded}
    return zlib.compress(msgspec.msgpack.encode(key))


def thaw(content: bytes, seed: int | None) -> tuple[int, dict[str, KeyEntry]]:
    def known(slug: str, text: Any, outcomes: list[Any]) -> Known:
        restored = (Outcome(value, kind and Failure(kind, "")) for value, kind in outcomes)
        return Known(slug, text and msgspec.convert(text, Text), tuple(restored))

    try:
        key = msgspec.msgpack.decode(zlib.decompress(content))
    except (zlib.error, msgspec.DecodeError) as error:
        raise UserError(_UNREADABLE) from error
    if key["format"] != KEY_FORMAT:
        raise UserError(_UNREADABLE)
    if seed not in (None, int(key["seed"])):
        raise UserError(_OTHER_SEED.fill(seed=key["seed"]))
    entries = {}
    for name, encoded in key["entries"].items():
        cases, accepted, mistakes, facts = wire.decode(encoded)
        right, wrong = (tuple(known(*item) for item in items) for items in (accepted, mistakes))
        entries[name] = KeyEntry(cases, right, wrong, facts)
    return int(key["seed"]), entries
