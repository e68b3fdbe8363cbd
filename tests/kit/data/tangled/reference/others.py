from __future__ import annotations

import os.path
from fractions import Fraction
from functools import cache
from math import sqrt

import numpy as np

from exercises.limits import *
from grader.author import Rubric, Text, mistake, solution

from .doubles import twice

FACTORS, OFFSET = [1], 0


@cache
def scale(x: Undefined, offset: int = OFFSET) -> (
    Undefined
):
    total: float = sum(x * factor for factor in FACTORS)
    return total + offset * len(os.path.sep)


@solution("half")
def half():
    return Fraction(1, 2)


@solution("root_of_double")
def root_of_double(x):
    return sqrt(scale(twice(x))) * half() * 2


@solution("capped")
def _(x):
    double = min(x, LARGEST)
    return double


@solution("shares")
def shares():
    return {"low": np.float32(0.25), "high": np.array(0.75)}


@solution("even")
def even():
    return "a"


@mistake("even", fr="3 est impair.", en="3 is odd.")
def three():
    return "b"


RUBRIC = Rubric(
    "even_text",
    criteria=[Text(fr="Parle de divisibilité.", en="Speaks of divisibility.")],
    model=Text(fr='$\\beta$ divise """deux"""', en='$\\beta$ divides """two"""'),
)
