import numpy as np
from numpy.typing import NDArray

from ..board import Board
from ..game import Game

def play_random(
    seeds: NDArray[np.uint64], board: Board | None, outcomes: NDArray[np.int32]
) -> None: ...
def random_move(game: Game) -> int: ...
