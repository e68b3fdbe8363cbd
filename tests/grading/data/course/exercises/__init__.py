"""One exercise for each thing that is not a plain function."""

import io
from contextlib import contextmanager, redirect_stdout

import matplotlib.pyplot as plt
import numpy as np

from grader.author import Assignment, Edge, Fault, Function, Rules, Text, Value

PROBES = np.array([[0.0], [2.5]])


def question(title):
    return {"title": Text(en=title), "statement": Text(en=f"{title}."), "points": 2}


def lists(rng):
    for size in (3, 4, 9):
        yield (rng.permutation(100)[:size].tolist(),)


def lists_or_empty(rng):
    yield Edge(([],), Text(en="the list is empty"))
    yield from lists(rng)


def fit_and_predict(answer, values):
    return answer().fit(values).predict(len(PROBES))


def error_of(answer, values):
    try:
        return answer([v - 50 for v in values]), answer([])
    except ValueError:
        return answer([v - 50 for v in values]), "ValueError"


def printed_by(answer, values):
    with redirect_stdout(io.StringIO()) as screen:
        answer(values)
    return screen.getvalue().split()


def heights(answer, values):
    answer(values)
    return [line.get_ydata() for line in plt.gca().lines]


@contextmanager
def noting_sizes(values):
    sizes = [len(values)]
    yield sizes
    sizes.append(len(values))


def leaves_its_argument(trials):
    for trial in trials:
        if trial.observed[0] != trial.observed[1]:
            raise Fault(Text(en="The list shrank."), "pops", trial)


def takes_two(trials):
    for trial in trials:
        if len(trial.given) != 2:
            raise Fault(Text(en="Not two items."), "three-items", trial)


def takes_from_the_list(trials):
    for trial in trials:
        if not set(trial.given) <= set(trial.args[0]):
            raise Fault(Text(en="A stranger."), trial=trial, possible=["positions", "negated"])


EXERCISES = [
    Function("Mean", cases=lists, drive=fit_and_predict, starter="class Mean:\n    def fit(self, values):\n        ...", **question("A class")),
    Function("twice(f, x)", cases=lambda rng: [(int(n),) for n in rng.integers(3, 999, 3)], drive=lambda answer, x: answer(lambda v: 3 * v, x), **question("A callable")),
    Function("largest(values)", cases=lists, drive=error_of, forbidden=["max", "sort", "sorted"], **question("An exception")),
    Function("show(values)", cases=lists, drive=printed_by, **question("A print")),
    Function("draw(values)", cases=lists, drive=heights, **question("A figure")),
    Value("model", drive=lambda model: model(PROBES), **question("An object")),
    Function("mean(values)", cases=lists_or_empty, **question("An edge")),
    Function("centred(values)", cases=lists, **question("A helper")),
    Function("first_large(values)", cases=lambda rng: [([1, 2],), *lists(rng), ([int(rng.integers(100, 999))],)], **question("None")),
    Function("pick(values)", cases=lists, observe=noting_sizes, judge=Rules([leaves_its_argument, takes_two, takes_from_the_list]), **question("Rules")),
    Function("is_list(values)", cases=lists, **question("A constant")),
]
ASSIGNMENT = Assignment(title=Text(en="Course"), sections={Text(en="All"): EXERCISES}, preload=["matplotlib.pyplot"])
