"""Names of people, as names of files that every system accepts and tells apart."""

import re
import unicodedata
from itertools import chain, count

MAX_BYTES = 100

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$)")


def safe(name: str) -> str:
    name = _FORBIDDEN.sub("_", name).encode()[:MAX_BYTES].decode(errors="ignore").strip(". ")
    return f"_{name}" if not name or _WINDOWS_DEVICE.match(name) else name


def folded(name: str) -> str:
    """The same for any two names that Windows or macOS would take for one."""
    return unicodedata.normalize("NFKD", name.upper().casefold())


def take(name: str, taken: set[str]) -> str:
    """`name`, or else `name-2` and so on. It joins `taken`, which holds folded names."""
    candidates = chain([name], (f"{name}-{number}" for number in count(2)))
    free = next(candidate for candidate in candidates if folded(candidate) not in taken)
    taken.add(folded(free))
    return free
