"""Turn a `Text` into HTML or plain text. Only its template is Markdown, never its values."""

import re
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.normalize_url import validateLink
from markdown_it.common.utils import escapeHtml
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from grader.report.highlight import highlight
from grader.report.maths import mathml
from grader.report.safety import visible
from grader.text import Language, Text

_FRENCH_SPACE = re.compile(r" (?=[:;?!»%])|(?<=«) ")
_EMBEDDED_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp|svg\+xml);base64,")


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
    parser.enable("table").add_render_rule("image", _embedded_image)
    setattr(parser, "validateLink", _is_safe_address)  # noqa: B010
    parser.use(amsmath_plugin, renderer=_environment)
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
    return mathml(latex, options["display_mode"])


def _environment(latex: str) -> str:
    return mathml(latex, True)


def _embedded_image(_: Any, tokens: Any, index: int, *__: Any) -> str:
    """Any other image would be fetched from the network, so its description stands for it."""
    address, description = tokens[index].attrs["src"], escapeHtml(tokens[index].content)
    if not _EMBEDDED_IMAGE.match(address):
        return str(description)
    return f'<img src="{escapeHtml(address)}" alt="{description}">'


def _is_safe_address(address: str) -> bool:
    return bool(_EMBEDDED_IMAGE.match(address)) or validateLink(address)
