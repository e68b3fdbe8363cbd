"""Do once, before any fork, the set-up that libraries put off until their first use."""

import sys


def warm_up() -> None:
    if "matplotlib" in sys.modules:
        import matplotlib.font_manager  # noqa: F401
    if "sklearn.neighbors" in sys.modules:
        import numpy as np
        from sklearn.neighbors import KNeighborsClassifier

        # This finds the thread pools, and imports what checking an array needs.
        points = np.eye(20)
        for algorithm in ("brute", "kd_tree"):
            KNeighborsClassifier(algorithm=algorithm).fit(points, np.arange(20) % 2).predict(points)
