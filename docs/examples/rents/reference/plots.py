import matplotlib.pyplot as plt

from grader.author import mistake, solution


@solution("plot_rents")
def plot_rents(flats):
    plt.scatter(flats["area"], flats["rent"])
    plt.xlabel("Area (m²)")
    plt.ylabel("Rent (€)")


@mistake("plot_rents", en="The area goes across, and the rent up: `x` comes first.")
def axes_swapped(flats):
    flats.plot.scatter(x="rent", y="area")


@mistake("plot_rents", en="The points are right. Now say what each axis measures.")
def no_labels(flats):
    plt.scatter(flats["area"], flats["rent"])
