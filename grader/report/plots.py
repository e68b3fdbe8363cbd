"""Lay a `Plot` out for its SVG template: a frame, ticks, and one path per series."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from grader.model.figures import Plot, PointName, Series, Style
from grader.text import Language, Text

# Whole numbers keep the paths short. There are about three units to a pixel.
WIDTH, LEFT, RIGHT, TOP = 1200, 130, 1170, 20
_MOST_POINTS = 5000
_MOST_NAMES = 40
_TICK_SPACING = 115
# A character's size in the style sheet's font, on the generous side.
_LETTER_WIDTH, _LETTER_HEIGHT = 24, 32
# The room between a point and its name, and between two labels.
_GAP = 20
# The room that the title of the vertical axis takes.
_AXIS_TITLE = 50
# Differences between coordinates stay finite.
_FARTHEST = 1e150

# Each style has its own shape, so colour is never the only clue. A zero-length stroke is a dot.
_MARKERS: dict[Style, str] = {
    "background": "h0",
    "secondary": "h0",
    "primary": "m0-17 16 28h-32z",
    "added": "m0-12 12 12-12 12-12-12z",
    "removed": "m-14 0a14 14 0 1 0 28 0a14 14 0 1 0-28 0",
    "faulty": "m-15-15 30 30m0-30-30 30",
    "missing": "m-22-22h44v44h-44z",
}
_LAYERS = (
    *("background", "dashed", "line", "secondary", "added", "removed", "primary"),
    *("missing", "faulty"),
)


@dataclass(frozen=True)
class _Axis:
    low: float
    high: float
    start: int
    end: int

    @property
    def scale(self) -> float:
        return (self.end - self.start) / (self.high - self.low)


@dataclass(frozen=True)
class Drawing:
    # The drawing's two sides, which move out to make room for long tick labels.
    left: int
    right: int
    bottom: int
    x_ticks: list[tuple[int, str]]
    y_ticks: list[tuple[int, str]]
    # Style and path, from the bottom layer up.
    paths: list[tuple[Style, str]]
    # The middle of each name's baseline, and its text.
    names: list[tuple[int, int, str]]
    grid: str
    legend: list[tuple[Style, Text, str]]
    crowded: bool


def draw(plot: Plot, lang: Language) -> Drawing:
    names = plot.names[:_MOST_NAMES]
    x_low, x_high = _extent([*(s.x for s in plot.series), tuple(name.x for name in names)])
    y_low, y_high = _extent([*(s.y for s in plot.series), tuple(name.y for name in names)])
    width, height = RIGHT - LEFT, 720
    if plot.equal_axes:
        height = round(min(max(width * (y_high - y_low) / (x_high - x_low), 520), 860))
        unit = max((x_high - x_low) / width, (y_high - y_low) / height)
        x_low, x_high = _centred(x_low, x_high, unit * width)
        y_low, y_high = _centred(y_low, y_high, unit * height)
    x, y = _Axis(x_low, x_high, LEFT, RIGHT), _Axis(y_low, y_high, TOP + height, TOP)
    layers = sorted(plot.series, key=lambda series: _LAYERS.index(series.style))
    x_ticks, y_ticks = _side_by_side(x, lang), _ticks(y, lang)
    y_room = _widest(y_ticks) + _GAP + (_AXIS_TITLE if plot.y_label else 0)
    # Several curves may share one label.
    labels = dict.fromkeys((series.style, series.label) for series in plot.series)
    return Drawing(
        left=min(0, LEFT - y_room),
        right=max([WIDTH, *(at + _width(label) // 2 for at, label in x_ticks)]),
        bottom=TOP + height,
        x_ticks=x_ticks,
        y_ticks=y_ticks,
        paths=[(series.style, _path(series, x, y)) for series in layers],
        names=_placed(names, x, y),
        grid="".join(f"M{at} {TOP}v{height}" for at, _ in x_ticks)
        + "".join(f"M{LEFT} {at}H{RIGHT}" for at, _ in y_ticks),
        legend=[(style, label, _legend_path(style)) for style, label in labels],
        crowded=sum(len(series.x) for series in plot.series) > 400,
    )


def _legend_path(style: Style) -> str:
    return f"M30 22{_MARKERS[style]}" if style in _MARKERS else "M0 22h60"


def _extent(columns: list[tuple[float, ...]]) -> tuple[float, float]:
    low = min((min(column) for column in columns if column), default=0.0)
    high = max((max(column) for column in columns if column), default=1.0)
    low, high = (min(max(end, -_FARTHEST), _FARTHEST) for end in (low, high))
    span = max(high - low or 1.0, abs(high) * 1e-6, 1 / _FARTHEST)
    return _centred(low, high, span * 1.1)


def _centred(low: float, high: float, span: float) -> tuple[float, float]:
    middle = (low + high) / 2
    return middle - span / 2, middle + span / 2


def _width(text: str) -> int:
    return _LETTER_WIDTH * len(text)


def _widest(ticks: list[tuple[int, str]]) -> int:
    return max((_width(label) for _, label in ticks), default=0)


def _side_by_side(axis: _Axis, lang: Language) -> list[tuple[int, str]]:
    """Ticks far enough apart that no label runs into the next one's sign."""
    return _ticks(axis, lang, max(_TICK_SPACING, _widest(_ticks(axis, lang)) + _GAP))


def _ticks(axis: _Axis, lang: Language, spacing: int = _TICK_SPACING) -> list[tuple[int, str]]:
    least = spacing / abs(axis.scale)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least)
    values = [n * step for n in range(math.ceil(axis.low / step), math.floor(axis.high / step) + 1)]
    signs = str.maketrans("-.", "−," if lang == "fr" else "−.")
    return [
        (round(axis.start + (value - axis.low) * axis.scale), f"{value:.8g}".translate(signs))
        for value in values
    ]


def _placed(names: tuple[PointName, ...], x: _Axis, y: _Axis) -> list[tuple[int, int, str]]:
    """Put each name at the corner of its point that stays in the frame and covers the least."""
    points = _on_page(np.array([(name.x, name.y) for name in names]).reshape(-1, 2), x, y)
    taken = [(at, np.array([_GAP, _GAP])) for at in points]
    placed = []
    for name, point in zip(names, points, strict=True):
        half = np.array([_width(name.text), _LETTER_HEIGHT]) / 2
        corners = point + (half + _GAP) * np.array([(1, -1), (-1, -1), (1, 1), (-1, 1)])
        outside = (corners - half < (x.start, y.end)) | (corners + half > (x.end, y.start))
        covered = sum((np.abs(corners - at) < half + size).all(axis=1) for at, size in taken)
        centre = corners[np.argmin(covered + len(taken) * outside.any(axis=1))]
        taken.append((centre, half))
        placed.append((round(centre[0]), round(centre[1] + half[1]), name.text))
    return placed


def _on_page(points: NDArray[np.float64], x: _Axis, y: _Axis) -> NDArray[np.int64]:
    offsets = points.clip(-_FARTHEST, _FARTHEST) - (x.low, y.low)
    return np.asarray((offsets * (x.scale, y.scale) + (x.start, y.start)).round(), dtype=np.int64)


# A class shares its input points.
@lru_cache(maxsize=128)
def _path(series: Series, x: _Axis, y: _Axis) -> str:
    stride = math.ceil(len(series.x) / _MOST_POINTS) or 1
    points = np.array([series.x[::stride], series.y[::stride]]).T
    numbers = tuple(_on_page(points, x, y).ravel().tolist())
    if series.style in _MARKERS:
        return f"M%d %d{_MARKERS[series.style]}" * len(points) % numbers
    return "M" + "%d %d " * len(points) % numbers
