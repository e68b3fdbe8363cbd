"""What the ten samplers' statements share, and the cell that plots any of them."""

from string import Template

from grader.author import Note, Text

_TO_PLOT = Text(fr="Pour voir votre résultat : ", en="To see your result: ")
_CHECKED = Text(
    fr="""\
Les lignes peuvent revenir dans n'importe quel ordre, en tableaux numpy, en listes ou en objets
pandas. Celles de `X` doivent être intactes, à la précision de `float32` ou à six décimales près.
Aucun voisinage ne dépend d'une égalité de distances. Si sa seule faute porte sur le nombre de
lignes, un cas limite, la forme du résultat ou un réglage par défaut, une fonction garde la moitié
des points, sauf en notation stricte.
""",
    en="""\
Rows may come back in any order, as numpy arrays, lists or pandas objects. Those of `X` must be
intact, to the precision of `float32` or to six decimals. No neighbourhood rests on a tie between
distances. If its only fault is in the number of rows, an edge case, the form of the result or a
default setting, a function keeps half of the points, unless marking is strict.
""",
)
_CELL = Template("""\
def plot_sampler(sampler, **settings):
    import matplotlib.pyplot as plt
    import numpy as np

    y = np.repeat([0, 1], [80, 16])
    X = np.random.default_rng(1).normal(size=(96, 2)) + 1.3 * y[:, None]
    X_res, y_res = map(np.asarray, sampler(X.copy(), y.copy(), **settings))
    y_res = y_res.ravel()
    same = np.isclose(X_res[:, None], X, atol=1e-6).all(axis=2)
    copies, new = same.sum(axis=0), ~same.any(axis=1)
    _, axes = plt.subplots()
    for label, marker in enumerate("o^"):
        counts = f"y = {label}: {(y == label).sum()} → {(y_res == label).sum()}"
        axes.scatter(*X[(y == label) & (copies > 0)].T, marker=marker, label=counts)
    changes = {"$dropped": X[copies == 0], "$new": X_res[new], "$copied": X[copies > 1]}
    for (name, rows), marker, colour in zip(changes.items(), "x+.", ["grey", "green", "black"]):
        if len(rows):
            axes.scatter(*rows.T, marker=marker, color=colour, label=f"{name} ({len(rows)})")
    axes.set(title=sampler.__name__, aspect="equal")
    axes.legend()
    plt.show()""")

PLOT_SAMPLER = Note(
    Text(
        fr="Exécutez cette cellule une fois. `plot_sampler` applique un de vos échantillonneurs à "
        "un petit jeu, et montre ce qu'il retire ou ajoute.",
        en="Run this cell once. `plot_sampler` applies one of your samplers to a small data set, "
        "and shows what it drops or adds.",
    ),
    code=Text(
        fr=_CELL.substitute(dropped="retirés", new="nouveaux", copied="copiés"),
        en=_CELL.substitute(dropped="dropped", new="new", copied="copied"),
    ),
    about=(
        *("random_under_sample", "condensed_nn", "tomek_links", "edited_nn", "one_sided_selection"),
        *("random_over_sample", "smote", "borderline_smote", "safe_level_smote", "adasyn"),
    ),
)


def statement(*, fr: str, en: str, plot: str) -> Text:
    """The task, then the call of `plot_sampler` that has `plot` for arguments."""
    call = f"`plot_sampler({plot})`.\n"
    return Text(fr=f"{fr}\n{_TO_PLOT.fr}{call}", en=f"{en}\n{_TO_PLOT.en}{call}")


def details(*, fr: str, en: str) -> Text:
    """A sampler's own variants and controls, then those of them all."""
    return Text(fr=f"{fr}\n{_CHECKED.fr}", en=f"{en}\n{_CHECKED.en}")
