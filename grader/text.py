"""Texts in French and English. The language is chosen only when a text is rendered."""

import locale
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias

Language: TypeAlias = Literal["fr", "en"]
LANGUAGES: tuple[Language, ...] = ("fr", "en")

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# A letter that no name holds. It tells the placeholders from LaTeX's braces after the markup ran.
_MARK = "ǂ"
_MARKED = re.compile(rf"\{{{_MARK}(\w+)\}}")
_CODE_OR_MATHS = re.compile(
    r"(?P<ticks>`+).*?(?P=ticks)"
    r"|(?P<maths>\\begin\{(?P<environment>[a-z]+\*?)\}.*?\\end\{(?P=environment)\}"
    r"|\$\$.+?\$\$|\$(?:\\.|(?!\n\s*\n)[^$\\])+\$)"
    r"|\\.",
    re.DOTALL,
)
_TOKEN = re.compile(r"\\[a-zA-Z]+\*?(?:\[[^\]]*\])?|\\.|.", re.DOTALL)
_UNSAFE_IN_MATHS = re.compile(r"[^\w\s.,+\-−/=%()']|_")


@dataclass(frozen=True)
class Text:
    r"""Trusted Markdown with `{name}` placeholders, whose values are untrusted plain text.

    Braces that touch a LaTeX command, or `^` or `_` in maths, are LaTeX's own. Double them to fill:

    Text(en=r"$\frac{n}{2} = \frac{{n}}{2} < {n}$").fill(n=6)  # $\frac{n}{2} = \frac{6}{2} < 6$
    """

    fr: str = ""
    en: str = ""
    fields: tuple[tuple[str, "str | int | float | Text"], ...] = ()

    def fill(self, **fields: "str | int | float | Text") -> "Text":
        # A numpy scalar's item() is the Python number, which can be stored.
        filled = [(name, v.item() if hasattr(v, "item") else v) for name, v in fields.items()]
        return Text(self.fr, self.en, (*self.fields, *filled))

    def template(self, lang: Language) -> str:
        return (self.fr if lang == "fr" else self.en) or self.en or self.fr

    def unfilled(self) -> list[str]:
        """The words in braces that no field fills, outside code and maths."""
        prose = _CODE_OR_MATHS.sub("", f"{self.fr}\n\n{self.en}")
        names = _PLACEHOLDER.findall(prose)
        return [name for name in names if name.isidentifier() and name not in dict(self.fields)]

    def render(
        self,
        lang: Language,
        markup: Callable[[str], str] = str,
        escape: Callable[[str], str] = str,
    ) -> str:
        """Apply `markup` to the template and `escape` to each value, then put them together."""
        if not self.fields:
            return markup(self.template(lang))
        fields = dict(self.fields)

        def shown(name: str, markup: Callable[[str], str], escape: Callable[[str], str]) -> str:
            value = fields[name]
            if isinstance(value, Text):
                return value.render(lang, markup, escape)
            return escape(value if isinstance(value, str) else format_number(value, lang))

        # Maths is filled before the markup, which rewrites it. The rest is filled after.
        template = self.template(lang)
        for start, end, name, in_maths in reversed(_placeholders(template)):
            if fields.get(name) is not None:
                filled = shown(name, str, _as_latex) if in_maths else f"{{{_MARK}{name}}}"
                template = template[:start] + filled + template[end:]
        return _MARKED.sub(lambda match: shown(match[1], markup, escape), markup(template))


@lru_cache(maxsize=4096)
def _placeholders(template: str) -> tuple[tuple[int, int, str, bool], ...]:
    """Each one's start, end and name, and whether it stands in maths."""
    maths = [range(*m.span()) for m in _CODE_OR_MATHS.finditer(template) if m["maths"]]
    arguments = _latex_arguments(template, maths) if maths or "\\" in template else set()
    return tuple(
        (*match.span(), match[1], any(match.start() in span for span in maths))
        for match in _PLACEHOLDER.finditer(template)
        if match.start() not in arguments
    )


def _latex_arguments(template: str, maths: list[range]) -> set[int]:
    """Where a brace opens the argument of a command, an exponent or a subscript."""
    starts = set()
    # For each open brace, whether it follows a command, which may then take another argument.
    commands: list[bool] = []
    after_command = after_script = False
    for token in _TOKEN.finditer(template):
        if token[0] == "{":
            commands.append(after_command)
            if after_command or after_script:
                starts.add(token.start())
        after_command = commands.pop() if token[0] == "}" and commands else token[0][1:2].isalpha()
        after_script = token[0] in "^_" and any(token.start() in span for span in maths)
    return starts


def _as_latex(value: str) -> str:
    """A value can neither leave the maths nor run a command. A decimal comma takes no space."""
    harmless = _UNSAFE_IN_MATHS.sub("?", " ".join(value.split())).replace("%", r"\%")
    return re.sub(r"(?<=\d),(?=\d)", "{,}", harmless)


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


def with_every_digit(text: Text) -> Text:
    """A question's 1234.56 is data, which must not be rounded. A computed 1 / 3 still is."""

    def whole(value: "str | int | float | Text") -> "str | int | float | Text":
        if not isinstance(value, float) or float(format_number(value, "en")) == value:
            return value
        digits = f"{value:.12g}"
        if digits != f"{value:.9g}":
            return value
        return Text(fr="{fr}", en="{en}").fill(fr=digits.replace(".", ","), en=digits)

    return replace(text, fields=tuple((name, whole(value)) for name, value in text.fields))


def locale_language() -> Language:
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"
