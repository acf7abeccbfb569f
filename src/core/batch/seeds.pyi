from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..arguments import MAX_SEED as MAX_SEED

_Seeds: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]

def child_seeds(seed: SupportsIndex | None, count: int) -> NDArray[np.uint64]: ...
def next_seed(seed: int) -> int: ...
def as_seeds(seeds: _Seeds) -> NDArray[np.uint64]: ...
