"""Typeset a student's Markdown. It runs nothing, fetches nothing, links nowhere, hides nothing."""

import html
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from grader.model.figures import Image
from grader.model.results import ExerciseResult
from grader.report.highlight import highlight
from grader.report.maths import mathml
from grader.report.safety import visible
from grader.submission.written.pictures import address_of

# As in Jupyter, formulas are set aside first, so that Markdown makes nothing of their `*` and `|`.
# A formula ends with its paragraph. Code is matched only to be passed over.
_WITHIN = r"(?:(?!\n[ \t]*\n)(?:\\.|[^\\$`])){1,3000}?"
_FORMULA = re.compile(
    r"^(?P<fence>`{3,}+)[^`\n]*+\n.*?(?:^(?P=fence)|\Z)|`[^`\n]++`|\\[\\$]"
    rf"|\$\$(?P<display>[^$`]{{1,3000}}+)\$\$|\$(?P<inline>{_WITHIN})\$"
    r"|\\\[(?P<bracket>(?:[^\\$`]|\\[^][]){1,3000}+)\\\]"
    r"|\\\((?P<round>(?:[^\\$`]|\\[^()]){1,3000}+)\\\)"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]{1,12}\*?)\}"
    r"(?:(?!\\begin\{(?P=name)\})[^$`]){1,3000}?\\end\{(?P=name)\})",
    re.DOTALL | re.MULTILINE,
)
# `visible` takes this character out of a student's text, and no entity decodes to it.
_EDGE = "\ufffe"
_SLOT = re.compile(f"{_EDGE}([0-9]+){_EDGE}")
# The HTML that people type by hand. Any other tag shows as text.
_SIMPLE_TAG = re.compile(r"&lt;(b|i|u|em|strong|sub|sup)&gt;([^&]*+)&lt;/\1&gt;")
_LINE_BREAK = re.compile(r"&lt;/?br ?/?&gt;")
_LANGUAGES = ("", "python", "py", "text", "output")


@dataclass
class _Context:
    pictures: dict[str, Image]
    formulas: list[re.Match[str]] = field(default_factory=list)
    shown: set[str] = field(default_factory=set)

    def set_aside(self, match: re.Match[str]) -> str:
        if match.lastgroup in (None, "fence"):
            return match[0]
        self.formulas.append(match)
        return f"{_EDGE}{len(self.formulas) - 1}{_EDGE}"

    def as_typed(self, text: str) -> str:
        return _SLOT.sub(lambda slot: self.formulas[int(slot[1])][0], text)

    def typeset(self, slot: re.Match[str]) -> str:
        formula = self.formulas[int(slot[1])]
        kind = str(formula.lastgroup)
        return mathml(formula[kind], kind not in ("inline", "round"))


def written_html(result: ExerciseResult) -> Markup:
    """A written answer with its pictures. The page's policy must allow `img-src data:`."""
    return typeset(result.written or "", result.drawn)


def typeset(markdown: str, pictures: Sequence[Image] = ()) -> Markup:
    markdown = visible(markdown)
    context = _Context({address_of(picture): picture for picture in pictures})
    source = _FORMULA.sub(context.set_aside, markdown)
    parser, environment = _parser(), {"context": context}
    tokens = parser.parse(source)
    # Markdown drops a table's spare cells, and what is nested too deep.
    if _letters(source) > sum(_letters(token.content + token.info) for token in tokens):
        body = f"<p>{html.escape(markdown)}</p>"
    else:
        body = parser.renderer.render(tokens, parser.options, environment)
        # An entity may spell a character that `visible` had no chance to see.
        body = visible(body).replace("<br />\n", "<br>")
    unplaced = (p for address, p in context.pictures.items() if address not in context.shown)
    return Markup(f'<div class="prose" dir="auto">{body}{"".join(map(image_html, unplaced))}</div>')


def image_html(image: Image, description: str = "", width: int = 0) -> Markup:
    """Within an `<img>`, even an SVG runs no script and loads nothing."""
    source = f"data:{image.media_type};base64,{b64encode(image.content).decode()}"
    size = Markup(f' width="{width}"' if width else "")
    return Markup('<img src="{}" alt="{}"{}>').format(source, description, size)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False})
    # A link shows as it was typed. An indented paragraph is prose more often than code.
    parser.enable(["table", "strikethrough"]).disable(["link", "autolink", "reference", "code"])
    rules = {"text": _text, "code_inline": _code, "fence": _fence, "image": _image}
    for name, rule in (rules | {"heading_open": _heading, "heading_close": _heading}).items():
        parser.add_render_rule(name, rule)
    return parser


def _text(_: Any, tokens: Sequence[Token], index: int, __: Any, environment: Any) -> str:
    text = html.escape(tokens[index].content, quote=False)
    text = _LINE_BREAK.sub("<br>", _SIMPLE_TAG.sub(r"<\1>\2</\1>", text))
    return _SLOT.sub(environment["context"].typeset, text)


def _code(_: Any, tokens: Sequence[Token], index: int, __: Any, environment: Any) -> str:
    return f"<code>{html.escape(environment['context'].as_typed(tokens[index].content))}</code>"


def _fence(_: Any, tokens: Sequence[Token], index: int, __: Any, environment: Any) -> str:
    language, code = tokens[index].info.strip(), tokens[index].content
    code = environment["context"].as_typed(
        code if language in _LANGUAGES else f"{language}\n{code}"
    )
    shown = highlight(code) if language.startswith("py") else html.escape(code)
    return f'<pre class="output">{shown}</pre>' if language == "output" else f"<pre>{shown}</pre>"


def _image(_: Any, tokens: Sequence[Token], index: int, __: Any, environment: Any) -> str:
    context, address = environment["context"], str(tokens[index].attrs["src"])
    description = context.as_typed(tokens[index].content)
    # A picture that is cited again is not sent again.
    if address in context.pictures and address not in context.shown:
        context.shown.add(address)
        return str(image_html(context.pictures[address], description))
    return f"<code>{html.escape(f'![{description}]({address})')}</code>"


def _heading(_: Any, tokens: Sequence[Token], index: int, *__: Any) -> str:
    """Below every heading of the page around it."""
    return "<h5>" if tokens[index].nesting > 0 else "</h5>"
