from numpy import sqrt

FACTORS = {}
FACTORS["été"] = 2


def scale(x):
    # A comment that is kept.
    return FACTORS["été"] * sqrt([x * x])[0]


def sum(x):
    return x
