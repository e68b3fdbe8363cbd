"""Lay a `Plot` out for its SVG template: a frame, ticks, and one path per series."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from grader.model.figures import Plot, Series, Style
from grader.text import Language, Text

# Whole numbers keep the paths short. There are about three units to a pixel.
WIDTH, LEFT, RIGHT, TOP = 1200, 130, 1170, 20
_MOST_POINTS = 5000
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
}
_LAYERS = ("background", "dashed", "line", "secondary", "added", "removed", "primary", "faulty")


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
    bottom: int
    x_ticks: list[tuple[int, str]]
    y_ticks: list[tuple[int, str]]
    # Style and path, from the bottom layer up.
    paths: list[tuple[Style, str]]
    grid: str
    legend: list[tuple[Style, Text, str]]
    crowded: bool


def draw(plot: Plot, lang: Language) -> Drawing:
    x_low, x_high = _extent([series.x for series in plot.series])
    y_low, y_high = _extent([series.y for series in plot.series])
    width, height = RIGHT - LEFT, 720
    if plot.equal_axes:
        height = round(min(max(width * (y_high - y_low) / (x_high - x_low), 520), 860))
        unit = max((x_high - x_low) / width, (y_high - y_low) / height)
        x_low, x_high = _centred(x_low, x_high, unit * width)
        y_low, y_high = _centred(y_low, y_high, unit * height)
    x, y = _Axis(x_low, x_high, LEFT, RIGHT), _Axis(y_low, y_high, TOP + height, TOP)
    layers = sorted(plot.series, key=lambda series: _LAYERS.index(series.style))
    x_ticks, y_ticks = _ticks(x, lang), _ticks(y, lang)
    # Several curves may share one label.
    labels = dict.fromkeys((series.style, series.label) for series in plot.series)
    return Drawing(
        bottom=TOP + height,
        x_ticks=x_ticks,
        y_ticks=y_ticks,
        paths=[(series.style, _path(series, x, y)) for series in layers],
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


def _ticks(axis: _Axis, lang: Language) -> list[tuple[int, str]]:
    least = 115 / abs(axis.scale)
    power = 10.0 ** math.floor(math.log10(least))
    step = next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least)
    values = [n * step for n in range(math.ceil(axis.low / step), math.floor(axis.high / step) + 1)]
    signs = str.maketrans("-.", "−," if lang == "fr" else "−.")
    return [
        (round(axis.start + (value - axis.low) * axis.scale), f"{value:g}".translate(signs))
        for value in values
    ]


# A class shares its input points.
@lru_cache(maxsize=128)
def _path(series: Series, x: _Axis, y: _Axis) -> str:
    stride = math.ceil(len(series.x) / _MOST_POINTS) or 1
    points = np.array([series.x[::stride], series.y[::stride]]).T.clip(-_FARTHEST, _FARTHEST)
    placed = (points - (x.low, y.low)) * (x.scale, y.scale) + (x.start, y.start)
    numbers = tuple(placed.round().astype(int).ravel().tolist())
    if series.style in _MARKERS:
        return f"M%d %d{_MARKERS[series.style]}" * len(points) % numbers
    return "M" + "%d %d " * len(points) % numbers
