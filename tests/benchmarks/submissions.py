"""A made-up class whose files differ, import scikit-learn and imbalanced-learn, and hold mistakes.

The answers are model-written, in the styles that students use: loops, numpy, or the libraries.
"""

import random

TEN = (
    "ba_all_negative,f_measure,h1_scores,h2_scores,best_hypothesis,"
    "ratio_balanced,ratio_20_80,weights_10_90,tomek_links,smote"
)

IMPORTS = """\
import random
import numpy as np
from imblearn.over_sampling import SMOTE
from imblearn.under_sampling import TomekLinks
from sklearn.neighbors import NearestNeighbors
"""

F_MEASURES = [
    """\
def f_measure(tp, fn, fp, beta):
    VAR = beta**2
    return (1 + VAR) * tp / ((1 + VAR) * tp + VAR * fn + fp)
""",
    """\
def f_measure(tp, fn, fp, beta):
    if tp == 0:
        return 0.0
    VAR, recall = tp / (tp + fp), tp / (tp + fn)
    return (1 + beta**POWER) * VAR * recall / (beta**POWER * VAR + recall)
""",
]

TOMEKS = [
    """\
def tomek_links(X, y):
    VAR = TomekLinks()
    return VAR.fit_resample(X, y)
""",
    """\
def tomek_links(X, y):
    VAR = NearestNeighbors(n_neighbors=2).fit(X).kneighbors(X)[1][:, SKIP]
    keep = [i for i, j in enumerate(VAR) if not (y[i] == 0 and y[j] == 1 and VAR[j] == i)]
    return X[keep], y[keep]
""",
    """\
def tomek_links(X, y):
    VAR = []
    for i in range(len(X)):
        VAR.append(np.argsort(np.linalg.norm(X - X[i], axis=1))[SKIP])
    keep = np.ones(len(X), dtype=bool)
    for i, j in enumerate(VAR):
        if y[i] == 0 and y[j] == 1 and VAR[j] == i:
            keep[i] = False
    return X[keep], y[keep]
""",
]

SMOTES = [
    """\
def smote(X, y, ratio, k, seed):
    VAR = SMOTE(sampling_strategy=ratio, k_neighbors=k, random_state=seed)
    return VAR.fit_resample(X, y)
""",
    """\
def smote(X, y, ratio, k, seed):
    rng = np.random.default_rng(seed)
    VAR = X[y == 1]
    count = int(ratio * (y == 0).sum()) - len(VAR)
    near = NearestNeighbors(n_neighbors=k + SKIP).fit(VAR).kneighbors(VAR)[1][:, SKIP:]
    new = []
    for _ in range(count):
        i = rng.integers(len(VAR))
        j = near[i, rng.integers(k)]
        new.append(VAR[i] + rng.random() * (VAR[j] - VAR[i]))
    return np.vstack([X, new]), np.concatenate([y, np.ones(count, dtype=int)])
""",
    """\
def smote(X, y, ratio, k, seed):
    random.seed(seed)
    VAR = X[y == 1]
    new = []
    for _ in range(round(ratio * np.sum(y == 0)) - len(VAR)):
        x = VAR[random.randrange(len(VAR))]
        near = np.argsort(np.linalg.norm(VAR - x, axis=1))[SKIP : k + SKIP]
        z = VAR[random.choice(near)]
        alpha = np.random.rand(X.shape[1])
        new.append(alpha * x + (1 - alpha) * z)
    return np.vstack([X, np.array(new)]), np.append(y, [1] * len(new))
""",
]

# The right answer, then a usual wrong one.
TYPED = {
    "ba_all_negative": ("0.5", "0.65"),
    "h1_scores": (
        '{"accuracy": 0.993, "balanced_accuracy": 0.65, "f_measure": 6 / 13}',
        '{"accuracy": 0.993, "balanced_accuracy": 0.3, "f_measure": 6 / 13}',
    ),
    "h2_scores": (
        '{"accuracy": 0.996, "balanced_accuracy": 0.9485, "f_measure": 9 / 11}',
        '{"accuracy": 0.996, "balanced_accuracy": 0.9485, "f_measure": 0.825}',
    ),
    "best_hypothesis": ('"h2"', '"h1"'),
    "ratio_balanced": ("1.0", "0.5"),
    "ratio_20_80": ("20 / 80", "0.2"),
    "weights_10_90": ("{1: 9, 0: 1}", "{1: 0.1, 0: 0.9}"),
}


def cells(number):
    """One student's ten answers, after the imports. About one answer in five is wrong."""
    rng = random.Random(number)

    def function(styles):
        wrong = rng.random() < 0.3
        source = rng.choice(styles).replace("VAR", f"v{rng.getrandbits(40):x}")
        return source.replace("POWER", "1" if wrong else "2").replace("SKIP", "0" if wrong else "1")

    typed = [f"{name} = {values[rng.random() < 0.2]}\n" for name, values in TYPED.items()]
    return [IMPORTS, *map(function, (F_MEASURES, TOMEKS, SMOTES)), *typed]


def write_class(folder, size, before=""):
    """`before` is code that comes first in every file: the answers to the other exercises."""
    folder.mkdir(parents=True)
    for number in range(size):
        source = "\n\n".join([before, *cells(number)])
        (folder / f"student{number:04}.py").write_text(source, encoding="utf-8")
    return folder
