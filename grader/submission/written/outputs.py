"""What a notebook saved below a code cell."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

from grader.submission.written.pictures import content_of_bundle, text_of

# `other` is what only a browser's scripts could show: a widget, an interactive plot, a web page.
Output: TypeAlias = tuple[Literal["printed", "markdown", "other"], str] | bytes

_MOST_OUTPUTS = 1000
_PLOT_OBJECT = re.compile(r"[\[(]?<(?:matplotlib|seaborn|sklearn|Axes|BarContainer|Figure)|Text\(")
_STANDS_FOR_MORE = re.compile(r"<IPython|\w+\((?:children|value)=|\Z")


def saved_outputs(outputs: Sequence[object]) -> Iterator[Output]:
    for output in outputs[:_MOST_OUTPUTS]:
        match output:
            case {"text": text}:
                yield "printed", text_of(text)
            case {"ename": kind, "evalue": message}:
                yield "printed", f"{text_of(kind)}: {text_of(message)}"
            case {"data": dict(bundle)}:
                yield from _displayed(bundle)
    if len(outputs) > _MOST_OUTPUTS:
        yield "other", ""


def _displayed(bundle: dict[str, object]) -> Iterator[Output]:
    plain = text_of(bundle.get("text/plain"))
    if (picture := content_of_bundle(bundle)) is not None:
        yield picture
    elif markdown := text_of(bundle.get("text/markdown") or bundle.get("text/latex")):
        yield "markdown", markdown
    elif "grader-feedback" in text_of(bundle.get("text/html")) or _PLOT_OBJECT.match(plain):
        return
    elif _STANDS_FOR_MORE.match(plain) or any(
        "/vnd." in kind and "colab" not in kind for kind in bundle
    ):
        yield "other", ""
    else:
        yield "printed", plain
