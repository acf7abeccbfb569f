import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from ..evaluator.network import Network

WEIGHT_COUNT: int

def first_weights(seed: int) -> NDArray[np.float32]: ...
def network_of(weights: NDArray[np.float32], common: NDArray[np.float32]) -> Network: ...
def common_risks(network: Network | None = None) -> NDArray[np.float32]: ...

@disjoint_base
class Learner:
    def __init__(
        self, network: Network, weights: NDArray[np.float32], seed: int, memory: int
    ) -> None: ...
