"""Colour Python code. One pass of one pattern: a full lexer would take most of a page's time."""

import html
import keyword
import re

from markupsafe import Markup

from grader.report.safety import visible

# Each group's name is a CSS class. An unclosed string matches too, so no text is scanned twice.
_TOKEN = re.compile(
    r"(?P<comment>#.*)"
    r'|(?P<string>"""[\s\S]*?(?:"""|\Z)' + r"|'''[\s\S]*?(?:'''|\Z)"
    r'|"(?:[^"\\\n]|\\.)*"?' + r"|'(?:[^'\\\n]|\\.)*'?)"
    r"|\b(?:(?P<numeral>\d[\w.]*)"
    rf"|(?P<keyword>{'|'.join(keyword.kwlist)})\b)"
)


def highlight(code: str) -> Markup:
    """HTML for the inside of a `<pre>`. No tag spans two lines."""
    return Markup(_TOKEN.sub(_span, html.escape(visible(code), quote=False)))


def listing(code: str, first_line: int, marked: frozenset[int] = frozenset()) -> Markup:
    """The same with line numbers, which are not copied with the text."""
    lines = enumerate(str(highlight(code)).split("\n"), first_line)
    return Markup(
        "".join(
            f'<span class="line{" marked" * (n in marked)}" data-line="{n}">{line}\n</span>'
            for n, line in lines
        )
    )


def _span(match: re.Match[str]) -> str:
    start = f'<span class="py-{match.lastgroup}">'
    return start + match[0].replace("\n", f"</span>\n{start}") + "</span>"
