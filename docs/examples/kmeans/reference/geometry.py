"""What the solutions and the mistakes share."""

import numpy as np

from exercises.cases import Points


def distances(A: Points, B: Points) -> Points:
    """The distance from each row of `A` to each row of `B`."""
    return np.linalg.norm(A[:, None] - B, axis=2)
