from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .aliases import BoardsLike, Randomness

def rollouts(
    boards: BoardsLike, n: SupportsIndex, seed: Randomness = None
) -> NDArray[np.float32]: ...
