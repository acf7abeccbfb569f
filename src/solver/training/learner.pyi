from typing import final

import numpy as np
from numpy.typing import NDArray

from ..evaluator.network import Network

WEIGHT_COUNT: int

def first_weights(seed: int) -> NDArray[np.float32]: ...
def network_of(weights: NDArray[np.float32], common: NDArray[np.float32]) -> Network: ...
def common_risks(network: Network | None = None) -> NDArray[np.float32]: ...

@final
class Learner:
    def __new__(cls, network: Network, weights: NDArray[np.float32], seed: int) -> Learner: ...
    def play(self, moves: int, rate: float) -> None: ...
