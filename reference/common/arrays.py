"""Named once, so that the printed solutions define each of these once."""

import numpy as np
from numpy.typing import NDArray

Labels = NDArray[np.int64]
Reals = NDArray[np.float64]
DataSet = tuple[Reals, Labels]
