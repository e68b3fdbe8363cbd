"""The Jinja environment that every page shares."""

import os
from contextlib import suppress
from functools import cache, partial

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined

from grader import __version__
from grader.paths import bundled_folder, cache_folder
from grader.report import copying, markup, wording
from grader.report.highlight import highlight
from grader.report.safety import visible
from grader.report.written import image_html, written_html
from grader.text import Language, Text, format_number


@cache
def environment(lang: Language) -> Environment:
    def translate(fr: str, en: str, **fields: str | int | float | Text) -> str:
        if not fields:
            return fr if lang == "fr" else en
        return Text(fr, en, tuple(fields.items())).render(lang)

    jinja = Environment(
        loader=FileSystemLoader(bundled_folder() / "templates"),
        bytecode_cache=_bytecode_cache(lang),
        autoescape=True,
        auto_reload=False,
        # Folding constants slows compilation, and these templates have none to fold.
        optimized=False,
        finalize=_without_controls,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.globals.update(
        lang=lang, t=translate, STATUS=wording.STATUS, SIGN=wording.SIGN, COPY=copying
    )
    jinja.filters.update(
        md=partial(markup.block, lang=lang),
        inline=partial(markup.inline, lang=lang),
        plain=partial(markup.plain, lang=lang),
        number=partial(format_number, lang=lang),
        code=highlight,
        written=written_html,
        image=image_html,
    )
    return jinja


def _bytecode_cache(lang: Language) -> FileSystemBytecodeCache | None:
    """Compiling the templates takes longer than rendering thirty pages."""
    folder = cache_folder() / f"templates-{__version__}-{lang}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return FileSystemBytecodeCache(str(folder)) if os.access(folder, os.W_OK) else None


def _without_controls(value: object) -> object:
    # Markup, a subclass, was cleaned when it was built.
    return visible(value) if type(value) is str else value
