import numpy as np
from numpy.typing import NDArray

from .exponents import _Boards

def afterstates(
    boards: _Boards,
) -> tuple[NDArray[np.uint8], NDArray[np.int32], NDArray[np.bool_]]: ...
def spawns(boards: _Boards) -> tuple[NDArray[np.uint8], NDArray[np.float64]]: ...
def one_hot(boards: _Boards) -> NDArray[np.uint8]: ...
