from typing import final

import numpy as np
from numpy.typing import NDArray

from ..evaluator.tuples import Tuples

@final
class Learner:
    def __new__(
        cls,
        tuples: Tuples,
        weights: NDArray[np.float32],
        errors: NDArray[np.float32],
        seed: int,
        rate: float,
        drills: int,
    ) -> Learner: ...
    def play(self, moves: int) -> tuple[int, float]: ...
    def trial(self, games: int) -> float: ...
