"""Do once, before any fork, the set-up that libraries put off until their first use."""

import sys


def warm_up() -> None:
    if "matplotlib" in sys.modules:
        import matplotlib.font_manager  # noqa: F401
    if "sklearn.neighbors" in sys.modules:
        _use_estimators()


def _use_estimators() -> None:
    """This finds the thread pools, and fills the caches behind the checks of their arguments."""
    import numpy as np
    from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors

    points, labels = np.eye(20), (np.arange(20) < 8).astype(int)
    for algorithm in ("brute", "kd_tree"):
        KNeighborsClassifier(algorithm=algorithm).fit(points, labels).predict(points)
        NearestNeighbors(algorithm=algorithm).fit(points).kneighbors(points)
    if imblearn := sys.modules.get("imblearn"):
        imblearn.over_sampling.SMOTE(sampling_strategy=1.0, random_state=0).fit_resample(
            points, labels
        )
        imblearn.under_sampling.TomekLinks().fit_resample(points, labels)
