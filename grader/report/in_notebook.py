"""Fit a card into a notebook, which has its own theme and may strip styles and inline SVG."""

import re
from functools import cache

from markupsafe import Markup

from grader.model.figures import Image
from grader.report.templating import environment
from grader.report.written import image_html
from grader.text import Language

# Three times the class, to outweigh the notebook's own rules for what a cell displays.
_SCOPE = ".grader-feedback" * 3
# A student's text is escaped, so these can only be our own plots and their legends' swatches.
_DRAWING = re.compile(r"<svg (?P<attributes>[^>]*)>(?P<content>.*?)</svg>", re.DOTALL)
_TITLE = re.compile(r"<title>(.*?)</title>", re.DOTALL)
_PLOT_WIDTH, _SWATCH_WIDTH = 420, 22


def fragment(card: str, lang: Language) -> str:
    """Its styles reach nothing outside it, and MathJax leaves it alone."""
    return (
        f'<div class="grader-feedback tex2jax_ignore mathjax_ignore" lang="{lang}">'
        f"<style>{_scoped_styles()}</style>{_DRAWING.sub(_as_picture, card)}</div>"
    )


def _as_picture(drawing: re.Match[str]) -> str:
    """An untrusted notebook keeps an `<img>`, but only the loose text of an `<svg>`."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {drawing["attributes"]}>'
        f'<style>{_plot_styles()}</style><g class="plot">{drawing["content"]}</g></svg>'
    )
    title = _TITLE.search(drawing["content"])
    picture = Image("image/svg+xml", document.encode())
    if title:
        return str(image_html(picture, Markup(title[1]), _PLOT_WIDTH))
    return str(image_html(picture, width=_SWATCH_WIDTH))


@cache
def _plot_styles() -> str:
    """A picture cannot see the theme around it, so it has the light one, on its own white."""
    light_palette, rules = _sheet("style.css").partition("}")[0], _sheet("feedback/plot.css")
    return f"{light_palette} background: #fff; font-family: sans-serif; }} {rules}"


@cache
def _scoped_styles() -> str:
    css = "".join(map(_sheet, ("style.css", "feedback/feedback.css", "feedback/notebook.css")))
    # Nested in one rule, where the page's root becomes the fragment's.
    return _SCOPE + "{" + re.sub(r"(?::root|\bbody) \{", "& {", css) + "}"


def _sheet(name: str) -> str:
    return environment("en").get_template(name).render()
