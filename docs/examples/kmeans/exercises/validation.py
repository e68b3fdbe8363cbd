"""How good is a clustering, and how many clusters are there?"""

from exercises.cases import with_centres, with_labels
from grader.author import Choice, Function, Text, Written

INERTIA = Function(
    "inertia(X, centres)",
    title=Text(en="Inertia"),
    statement=Text(en=r"Return $\sum_i \min_j \|x_i - c_j\|^2$, which k-means tries to minimise."),
    points=2,
    cases=with_centres,
)

SILHOUETTE = Function(
    "silhouette(X, labels)",
    title=Text(en="Silhouette"),
    statement=Text(
        en=r"Return the mean over all points of $(b - a) / \max(a, b)$. Here $a$ is the point's "
        "mean distance to the other points of its cluster, and $b$ is the smallest of its mean "
        "distances to each other cluster. Every cluster has at least two points."
    ),
    points=4,
    cases=with_labels,
    libraries=("sklearn.metrics",),
)

CHOOSING_K = Choice(
    "choosing_k",
    title=Text(en="Choosing k"),
    statement=Text(en="Which of these statements are true?"),
    points=2,
    options={
        "a": Text(en="The best $k$ is the one with the lowest inertia."),
        "b": Text(en="Two runs with the same $k$ can end with different inertias."),
        "c": Text(en="Inertia on held-out points reliably rises once $k$ is too large."),
        "d": Text(en="Changing one column's unit can change which $k$ has the best silhouette."),
    },
)

TWO_RINGS = Written(
    "two_rings",
    title=Text(en="Two rings"),
    statement=Text(
        en="The data form two concentric rings. Can k-means with $k = 2$ separate them? "
        "Would the silhouette be a good judge of a method that does?"
    ),
    points=2,
)
