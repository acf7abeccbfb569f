from collections.abc import Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..board import Board

_Boards: TypeAlias = ArrayLike | Board | Sequence[Board]

def from_boards(boards: Board | Iterable[Board]) -> NDArray[np.uint8]: ...
def to_boards(boards: _Boards) -> list[Board]: ...
def as_exponents(boards: _Boards) -> NDArray[np.uint8]: ...
