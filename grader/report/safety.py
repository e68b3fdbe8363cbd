"""Make a student's text harmless to whatever displays it."""

import re

# Colour sequences go whole, since people do print them. The rest: control characters, marks that
# reorder or hide text, and what XML forbids.
_UNSEEN = re.compile(
    r"\x1b\[[0-9;?]{0,32}[A-Za-z]"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\ufeff\ufffe\uffff]"
)
_SURROGATE = re.compile(r"[\ud800-\udfff]")
# Names and emoji need these, but a CI runner may read a command through them.
_JOINER = re.compile(r"[\xad\u034f\u200c\u200d\ufe00-\ufe0f]")
_LOG_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|##(?=(?:vso)?\[)", re.MULTILINE)


def visible(text: str) -> str:
    """The text without the characters that act instead of showing. Tabs and newlines stay."""
    if text.isprintable():
        return text
    return _SURROGATE.sub("\ufffd", _UNSEEN.sub("", text))


def printable(text: str) -> str:
    """Visible text that no terminal obeys, and no CI runner reading the log."""
    return _LOG_COMMAND.sub(r"\g<0> ", _JOINER.sub("", visible(text)))


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
