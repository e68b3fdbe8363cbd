"""Wrong formulas for the number of new rows."""

from collections.abc import Callable
from math import ceil
from typing import TypeAlias

# From the minority count, the majority count and the ratio.
Formula: TypeAlias = Callable[[int, int, float], float]

MISREAD_RATIOS: tuple[tuple[str, Formula], ...] = (
    ("ratio-as-share", lambda p, n, ratio: ratio * n / (1 - ratio) - p),
    ("ratio-as-share", lambda p, n, ratio: ratio * (p + n) - p),
    ("ratio-per-minority-point", lambda p, n, ratio: ratio * p),
    ("ratio-inverted", lambda p, n, ratio: n / ratio - p),
    ("ratio-ignored", lambda p, n, ratio: n - p),
    ("ratio-of-the-gap", lambda p, n, ratio: ratio * (n - p)),
    ("existing-rows-not-counted", lambda p, n, ratio: ratio * n),
)

WHOLE_ROUNDS: tuple[tuple[str, Formula], ...] = (
    ("whole-rounds-only", lambda p, n, ratio: (ratio * n - p) // p * p),
    ("whole-rounds-only", lambda p, n, ratio: max((ratio * n - p) // p, 1) * p),
    ("whole-rounds-only", lambda p, n, ratio: round((ratio * n - p) / p) * p),
    ("whole-rounds-only", lambda p, n, ratio: ceil((ratio * n - p) / p) * p),
)
