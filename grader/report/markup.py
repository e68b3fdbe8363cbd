"""Turn a `Text` into HTML or plain text. Only its template is Markdown, never its values."""

import re
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.report.highlight import highlight
from grader.report.safety import visible
from grader.text import Language, Text

_FRENCH_SPACE = re.compile(r" (?=[:;?!»%])|(?<=«) ")


def inline(text: Text | str, lang: Language) -> Markup:
    if isinstance(text, str):
        return _escape(text)
    if not text.fields:
        return _inline_html(lang, text.template(lang))
    return Markup(text.render(lang, partial(_inline_html, lang), _escape))


def block(text: Text, lang: Language) -> Markup:
    # A text within a text is part of its sentence, not a paragraph.
    fields = tuple((k, inline(v, lang) if isinstance(v, Text) else v) for k, v in text.fields)
    return Markup(replace(text, fields=fields).render(lang, partial(_block_html, lang), _escape))


def plain(text: Text, lang: Language) -> str:
    """Code keeps its backticks, which read well anywhere. Other markup goes."""
    return text.render(lang, _plain, visible) if text.fields else _plain(text.template(lang))


def _escape(value: str) -> Markup:
    return value if isinstance(value, Markup) else escape(visible(value))


@lru_cache(maxsize=4096)
def _inline_html(lang: Language, template: str) -> Markup:
    return Markup(_parser(lang).renderInline(template))


@lru_cache(maxsize=1024)
def _block_html(lang: Language, template: str) -> str:
    return str(_parser(lang).render(template))


@lru_cache(maxsize=4096)
def _plain(template: str) -> str:
    tokens = _parser("en").parseInline(template)[0].children or []
    forms = {"code_inline": "`{}`", "softbreak": " ", "hardbreak": " "}
    return "".join(forms.get(token.type, "{}").format(token.content) for token in tokens)


@cache
def _parser(lang: Language) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False, "highlight": _fenced_code})
    # An image would be fetched from the network.
    parser.enable("table").disable("image")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True, renderer=_maths)
    if lang == "fr":
        parser.add_render_rule("text", _french_text)
    return parser


def _french_text(_: Any, tokens: Any, index: int, *__: Any) -> str:
    """No line may start with a colon, or end with an opening quote."""
    return _FRENCH_SPACE.sub("\xa0", escapeHtml(tokens[index].content))


def _fenced_code(code: str, language: str, _: str) -> str:
    return str(highlight(code)) if language in ("py", "python") else ""


def _maths(latex: str, options: dict[str, Any]) -> str:
    return _mathml(latex, "block" if options["display_mode"] else "inline")


@lru_cache(maxsize=1024)
def _mathml(latex: str, display: str) -> str:
    # It takes as long to import as all the rest, and messages have no maths.
    from latex2mathml.converter import convert

    try:
        mathml = convert(latex, display=display)
    except Exception:  # Its errors share no base class. An author's typo must not cost the page.
        return f"<code>{escape(latex)}</code>"
    return mathml.replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
