"""LaTeX to MathML that only draws a formula, whoever wrote it."""

import html
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from grader.report.safety import visible

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_LONGEST_FORMULA = 3000
# A macro that calls itself twice grows without bound.
_DEFINES_MACRO = re.compile(r"\\(?:[gex]?def|let|(?:re)?new(?:command|environment)|Declare)")
# latex2mathml lines up the rows of `align` alone.
_ROWS = re.compile(r"(?<=\{)(?:aligned|split|gather(?:ed)?|eqnarray|multline)\*?(?=\})")
_EQUATION = re.compile(r"\\(?:begin|end)\{equation\*?\}")

# Any other element becomes a plain row, so what it holds still shows.
_ELEMENT = re.compile(
    "m(?:ath|row|i|n|o|text|space|frac|sqrt|root|style|enclose|sub|sup|subsup|under|over"
    "|underover|table|tr|td)"
)
# No address, style or class, and no length that would reach beyond the formula.
_ATTRIBUTE = re.compile(
    "(?:display|displaystyle|mathvariant|mathcolor|stretchy|fence|form|accent|accentunder|largeop"
    "|movablelimits|columnalign|notation|linebreak)=[a-z-]{1,30}"
    r"|(?:width|minsize|maxsize|linethickness|[lr]space)=[0-4](?:\.[0-9]{1,4})?(?:em|px|pt)?"
)


@lru_cache(maxsize=1024)
def mathml(latex: str, is_block: bool) -> str:
    """A formula that cannot be typeset is shown as it was typed."""
    # It takes as long to import as all the rest, and messages have no maths.
    from latex2mathml.converter import convert_to_element

    as_typed = f"<code>{html.escape(latex)}</code>"
    if len(latex) > _LONGEST_FORMULA or _DEFINES_MACRO.search(latex):
        return as_typed
    # Here a percent sign is a percentage, and not the start of a comment.
    latex = re.sub(r"(?<!\\)%", r"\\%", _ROWS.sub("align*", _EQUATION.sub("", latex)))
    try:
        return _written(convert_to_element(latex, display="block" if is_block else "inline"))
    except Exception:  # Its errors share no base class. A typo must not cost the page.
        return as_typed


def _written(element: "Element") -> str:
    # The library leaves `\text{<b>}` as it is, and writes its own symbols as entities.
    text = html.escape(visible(html.unescape(element.text or "")))
    tag = element.tag if _ELEMENT.fullmatch(element.tag) else "mrow"
    attributes = "".join(
        f' {name}="{value}"'
        for name, value in element.items()
        if _ATTRIBUTE.fullmatch(f"{name}={value}")
    )
    return f"<{tag}{attributes}>{text}{''.join(map(_written, element))}</{tag}>"
