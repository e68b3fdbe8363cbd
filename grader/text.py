"""Texts in French and English. The language is chosen only when a text is rendered."""

import locale
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Language: TypeAlias = Literal["fr", "en"]
LANGUAGES: tuple[Language, ...] = ("fr", "en")

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Text:
    """Trusted Markdown with `{name}` placeholders, whose values are untrusted plain text."""

    fr: str = ""
    en: str = ""
    fields: tuple[tuple[str, "str | int | float | Text"], ...] = ()

    def fill(self, **fields: "str | int | float | Text") -> "Text":
        # A numpy scalar's item() is the Python number, which can be stored.
        filled = ((name, getattr(v, "item", lambda v=v: v)()) for name, v in fields.items())
        return replace(self, fields=(*self.fields, *filled))

    def template(self, lang: Language) -> str:
        return (self.fr if lang == "fr" else self.en) or self.en or self.fr

    def render(
        self,
        lang: Language,
        markup: Callable[[str], str] = str,
        escape: Callable[[str], str] = str,
    ) -> str:
        """Apply `markup` to the template and `escape` to each value, then put them together."""
        fields = dict(self.fields)

        def substitute(match: re.Match[str]) -> str:
            # Other braces stay as they are, so that \frac{a}{b} needs no escaping.
            value = fields.get(match[1])
            if value is None:
                return match[0]
            if isinstance(value, Text):
                return value.render(lang, markup, escape)
            return escape(value if isinstance(value, str) else format_number(value, lang))

        rendered = markup(self.template(lang))
        return _PLACEHOLDER.sub(substitute, rendered) if fields else rendered


def verbatim(value: str) -> Text:
    """A text that reads the same in both languages and is never taken for Markdown."""
    return Text(fr="{value}", en="{value}").fill(value=value)


def labelled(label: Text | str, value: Text | str) -> Text:
    return Text(fr="{label} : {value}", en="{label}: {value}").fill(label=label, value=value)


def joined(first: Text, second: Text) -> Text:
    return Text(fr="{first} {second}", en="{first} {second}").fill(first=first, second=second)


def at_line(file: str, line: int) -> Text:
    return Text(fr="{file}, ligne {line}", en="{file}, line {line}").fill(file=file, line=line)


def format_number(number: float, lang: Language) -> str:
    digits = f"{number:.0f}" if abs(number) >= 1000 else f"{number:.4g}"
    return digits.replace(".", ",") if lang == "fr" else digits


def locale_language() -> Language:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"
