"""Each student's folder name: safe on every file system, and theirs for good."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

import msgspec

from grader.classroom.sources import Handin
from grader.classroom.storage import atomic, file_names
from grader.errors import UserError
from grader.text import Text

_DAMAGED = Text(
    fr="{file} est abîmé : restaurez-en une copie, car il dit à qui est chaque dossier.",
    en="{file} is damaged: restore a copy, as it says whose each folder is.",
)


def assign_folders(handins: Sequence[Handin], file: Path) -> list[str]:
    """A name for each hand-in. `file` remembers them, as people's marks are kept by that name."""
    try:
        known = msgspec.json.decode(file.read_bytes(), type=dict[str, str]) if file.exists() else {}
    except msgspec.DecodeError as error:
        raise UserError(_DAMAGED.fill(file=str(file))) from error
    before = dict(known)
    present = {handin.identity for handin in handins}
    # A copy through a Mac spells the accents of a file's name in another way.
    respelt = {_composed(identity): identity for identity in known.keys() - present}
    for identity in sorted(present - known.keys()):
        if earlier := respelt.pop(_composed(identity), None):
            known[identity] = known.pop(earlier)
    # `ada.py` may replace `ada.pdf`. Of those that left, only a file of that very stem counts.
    left = {_stem(identity): identity for identity in known.keys() - present}
    taken = {file_names.folded(name) for name in known.values()}
    for handin in handins:
        if handin.identity in known:
            continue
        if replaced := left.pop(_stem(handin.identity), None):
            known[handin.identity] = known.pop(replaced)
            continue
        base = "_".join(filter(None, [file_names.safe(handin.name), _safe_id(handin)]))
        known[handin.identity] = file_names.take(base, taken)
    if known != before:
        atomic.write(file, msgspec.json.format(msgspec.json.encode(known)), durable=True)
    return [known[handin.identity] for handin in handins]


def _composed(identity: str) -> str:
    return unicodedata.normalize("NFC", unquote(identity))


def _stem(identity: str) -> str:
    """A plain hand-in's identity is `plain/<stem>/<exact name>`."""
    return identity.rpartition("/")[0] if identity.startswith("plain/") else identity


def _safe_id(handin: Handin) -> str:
    return "" if handin.name.endswith(f" {handin.platform_id}") else handin.platform_id[:40]
