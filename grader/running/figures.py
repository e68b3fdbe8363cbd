"""Give each call a clean pyplot, and keep the figures that it draws."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from grader.running.messages import MAX_FIGURE_BYTES, MAX_FIGURE_PIXELS, MAX_FIGURES

_SCREEN_DPI = 90


@contextmanager
def own_figures(answer: object) -> Iterator[Callable[[], list[Any]]]:
    """Yields a function that lists the figures drawn so far, and the answer's if it has one.

    Those that were open before are set aside, and `show` leaves the new ones open to be read.
    """
    pyplot = sys.modules.get("matplotlib.pyplot")
    show, earlier = getattr(pyplot, "show", None), dict(_open_figures())
    _open_figures().clear()
    if pyplot:
        vars(pyplot)["show"] = lambda *args, **kwargs: None

    def drawn() -> list[Any]:
        figures = [manager.canvas.figure for manager in _open_figures().values()]
        artists = sys.modules.get("matplotlib.artist")
        if artists and isinstance(answer, artists.Artist) and answer.figure not in figures:
            figures.insert(0, answer.figure)
        return figures

    try:
        yield drawn
    finally:
        _close_all()
        _open_figures().update(earlier)
        if pyplot:
            vars(pyplot)["show"] = show


def as_png(figures: Sequence[Any]) -> tuple[bytes, ...]:
    pictures = []
    for figure in figures[:MAX_FIGURES]:
        with suppress(Exception), io.BytesIO() as file:
            dpi = min(_SCREEN_DPI, MAX_FIGURE_PIXELS / max(figure.get_size_inches()))
            figure.savefig(
                file, format="png", dpi=dpi, facecolor="white", metadata={"Software": None}
            )
            pictures.append(file.getvalue())
    return tuple(picture for picture in pictures if len(picture) <= MAX_FIGURE_BYTES)


def _open_figures() -> dict[int, Any]:
    """pyplot's own register, which has no public way to be set aside."""
    helpers = sys.modules.get("matplotlib._pylab_helpers")
    return helpers.Gcf.figs if helpers else {}


class Sketchbook:
    """The figures of one cell of a written answer, kept as a notebook would show them."""

    def __init__(self) -> None:
        self.count, self.pictures = 0, tuple[bytes, ...]()
        _close_all()

    @contextmanager
    def showing(self) -> Iterator[None]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        names = vars(pyplot) if pyplot else {}
        # pyplot sets an attribute on its `show`, which a method would refuse.
        show, names["show"] = names.get("show"), lambda *args, **kwargs: self.show()
        try:
            yield
        finally:
            names["show"] = show

    def show(self) -> None:
        figures = [manager.canvas.figure for manager in _open_figures().values()]
        self.count += len(figures)
        self.pictures += as_png(figures[: MAX_FIGURES - len(self.pictures)])
        _close_all()


def _close_all() -> None:
    if _open_figures():
        sys.modules["matplotlib.pyplot"].close("all")
