"""Named once, so that the printed solutions define each of these once."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Sample = tuple[Floats, Ints]
