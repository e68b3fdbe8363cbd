from grader import author
from reference.parts import scales
from reference.parts.scales import sum as same


@author.solution(
    "double",
)
def twice(x):
    scale = scales.scale(x)
    return same(scale)


@author.mistake("double", fr="C'est le carré.", en="That is the square.")
def squared(x):
    return x * x
