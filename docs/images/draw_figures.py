"""Draw the tutorial's Figures 1 to 3 into `exercises/figures/`. They hold no word to translate.

This is not under `exercises/`, which students receive, because it holds a SMOTE.
"""

from pathlib import Path

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from PIL import Image
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

FOLDER = Path(__file__).parents[2] / "exercises" / "figures"
BLUE, RED, GOLD = "#1f5fa8", "#c62f2f", "#f2b134"
REGIONS = ListedColormap(["#dce9f7", "#fadcd9"])
PER_CLASS, RARE = 150, 10
# The notebook embeds each picture, so a small palette keeps it light.
COLOURS = 32


def two_panels():
    figure = Figure(figsize=(7.6, 3.1), dpi=100, layout="constrained")
    return figure, figure.subplots(1, 2, subplot_kw={"xticks": [], "yticks": []})


def scatter(axes, negatives, positives, size):
    axes.scatter(*negatives.T, s=size, c=BLUE, linewidths=0)
    axes.scatter(*positives.T, s=1.8 * size, c=RED, marker="^", linewidths=0, zorder=3)


def save(figure, name):
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    picture.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        FOLDER / name, optimize=True
    )


def draw_boundaries(negatives, positives, name):
    X, y = np.vstack([negatives, positives]), np.repeat([0, 1], [len(negatives), len(positives)])
    grid = np.meshgrid(np.linspace(-3.6, 5, 700), np.linspace(-3.2, 4, 500))
    figure, panels = two_panels()
    models = {"SVM": SVC(kernel="linear"), "1-NN": KNeighborsClassifier(1)}
    for axes, (title, model) in zip(panels, models.items(), strict=True):
        predicted = model.fit(X, y).predict(np.column_stack([axis.ravel() for axis in grid]))
        axes.pcolormesh(*grid, predicted.reshape(grid[0].shape), cmap=REGIONS, vmin=0, vmax=1)
        scatter(axes, negatives, positives, size=13)
        axes.set(title=title, xlim=(-3.6, 5), ylim=(-3.2, 4))
    save(figure, name)


def draw_smote(rng):
    start = np.array([0, 0])
    neighbours = np.array([[2.2, 1.2], [-1.7, 1.0], [1.1, -1.4]])
    positives = np.vstack([start, neighbours, [[3.5, -0.9], [-3.0, -1.2]]])
    negatives = rng.uniform([-3.6, 1.65], [4, 2.4], (22, 2))
    figure, panels = two_panels()
    for axes, name in zip(panels, "uv", strict=True):
        scatter(axes, negatives, positives, size=40)
        alphas = np.array([[0.3, 0.75], [0.65, 0.3], [0.4, 0.7]])
        for neighbour in neighbours:
            if name == "u":
                axes.add_patch(Rectangle(start, *neighbour, fc=(RED, 0.1), ec=RED, lw=0.6))
            else:
                axes.plot(*np.column_stack([start, neighbour]), color=RED, linewidth=1)
        alphas = alphas if name == "u" else alphas[:, :1]
        made = alphas * start + (1 - alphas) * neighbours
        axes.scatter(*made.T, s=45, c=GOLD, marker="D", edgecolors="black", zorder=4)
        labels = [("x", start, (-16, -14)), ("z", neighbours[0], (8, -4)), (name, made[0], (8, -8))]
        for label, point, offset in labels:
            axes.annotate(f"${label}$", point, offset, textcoords="offset points", fontsize=14)
        axes.set(xlim=(-3.8, 4.2), ylim=(-1.9, 2.6))
    save(figure, "smote.png")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    rng = np.random.default_rng(7)
    negatives = rng.normal(0, 1, (PER_CLASS, 2))
    positives = rng.normal([1.3, 0.8], 1, (PER_CLASS, 2))
    draw_boundaries(negatives, positives, "balanced.png")
    draw_boundaries(negatives, positives[:RARE], "imbalanced.png")
    draw_smote(rng)
