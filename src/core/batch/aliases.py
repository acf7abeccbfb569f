"""Names for what the functions on arrays take."""

from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..board import Board

BoardsLike: TypeAlias = ArrayLike | Board | Sequence[Board]
Seeds: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]
