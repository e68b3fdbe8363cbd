"""An assignment with no known mistake. Each function is asked for several times over."""

import pandas as pd

from grader.author import Assignment, Function, Text, Value

ABOUT = {"title": Text(en="A question"), "statement": Text(en="See the course."), "points": 1}
COPIES = "abcdefghijklmnopqrst"


def lists(rng):
    return [(rng.integers(-5, 6, size).tolist(),) for size in (0, 1, 2, 3, 4, 6, 8, 9)]


def grids(rng):
    return [(rng.normal(size=shape),) for shape in ((2, 3), (3, 3), (5, 2), (4, 6))]


def tables(rng):
    for size in (3, 5, 8):
        columns = {"price": rng.permutation(size) * 1.5, "stock": rng.permutation(size)}
        yield (pd.DataFrame(columns, index=rng.permutation(size) + 10),)


QUESTIONS = {"gains{}(values)": lists, "lowest{}(grid)": grids, "cheapest{}(table)": tables}
FUNCTIONS = [
    Function(signature.format(f"_{copy}"), cases=cases, **ABOUT)
    for signature, cases in QUESTIONS.items()
    for copy in COPIES
]
ASSIGNMENT = Assignment(
    title=Text(en="Loops and tables"),
    sections={Text(en="All"): [*FUNCTIONS, Value("dozen", **ABOUT)]},
)
