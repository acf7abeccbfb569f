from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .aliases import BoardsLike

def rollouts(
    boards: BoardsLike, n: SupportsIndex, seed: SupportsIndex | np.random.Generator | None = None
) -> NDArray[np.float32]: ...
