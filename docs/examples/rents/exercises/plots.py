"""A figure, judged by what it shows and not by its pixels."""

import matplotlib.pyplot as plt

from exercises.flats import tidy_tables
from grader.author import Function, Text


def what_is_drawn(plot_rents, flats):
    plot_rents(flats)
    ax = plt.gca()
    dots = [xy for drawn in ax.collections for xy in drawn.get_offsets().tolist()]
    dots += [
        xy for line in ax.lines if line.get_ls() == "None" for xy in line.get_xydata().tolist()
    ]
    return {"points": sorted(dots), "axes labelled": bool(ax.get_xlabel() and ax.get_ylabel())}


PLOT_RENTS = Function(
    "plot_rents(flats)",
    title=Text(en="Rent against area"),
    statement=Text(
        en="From a clean table, draw one point for each flat, with its area across and its rent "
        "up. Do not join the points. Label both axes."
    ),
    points=3,
    cases=tidy_tables,
    drive=what_is_drawn,
)
