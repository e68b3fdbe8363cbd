"""Read words and numbers as people type them."""

import re
import unicodedata
from functools import lru_cache

_DECIMAL = r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d{1,3})?"
_TYPED_NUMBER = re.compile(rf"({_DECIMAL})(?:/({_DECIMAL}))?(%)?")
_LONGEST_NUMBER = 100
_LONGEST_WORD = 10_000
# Not the stroke that makes `≠` out of `=`, which is a combining mark too.
_ACCENT = re.compile("[\u0300-\u0333]")
# An operator, a minus sign, `a-b`, `1.5`, `n!` or `f'`: there, every sign counts.
_FORMULA = re.compile(
    r"[<>=+*/^|&~#\\×÷±¬←-⋿]|(?<![\w\s])\s?-\w|\b\w ?- ?\w\b|\d[.,;:] ?-?\d|(?:\b\w|\))(?:!|'$)"
)


def parse_number(text: str) -> float | None:
    """A number as people type it: `0,25`, `1/4` or `25 %`."""
    compact = "".join(unicodedata.normalize("NFKC", text[:_LONGEST_NUMBER]).lower().split())
    match = _TYPED_NUMBER.fullmatch(compact.replace("−", "-").replace("⁄", "/"))
    if not match:
        return None
    top, bottom = (float(part.replace(",", ".")) for part in (match[1], match[2] or "1"))
    return top / bottom / (100 if match[3] else 1) if bottom else None


def simplify(word: object) -> object:
    """Case, accents and spaces do not count. Nor does punctuation, except in a formula."""
    return _simplified(word) if isinstance(word, str) and len(word) < _LONGEST_WORD else word


@lru_cache(maxsize=1024)
def _simplified(word: str) -> object:
    number = parse_number(word)
    if number is not None:
        return number
    letters = _ACCENT.sub("", unicodedata.normalize("NFKD", word)).casefold().replace("−", "-")
    letters = unicodedata.normalize("NFC", letters).strip()
    compact = "".join(letters.split())
    return compact if _FORMULA.search(letters) else re.sub(r"[\W_]", "", letters) or compact
