"""Array types. Per-arm state is shaped (arms, runs), so a maximum over arms is a few long vector steps."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
