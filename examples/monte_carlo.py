"""Monte Carlo search: rate each move by random games. `python monte_carlo.py [BOARD]`."""

import sys

import numpy as np

from slide2048 import Board, simulate
from slide2048.arrays import rollouts

rng = np.random.default_rng(1)


def policy(board: Board) -> int:
    """The move after which 100 random games score most."""
    return int(rollouts(board, 100, rng).argmax())


if __name__ == "__main__":
    board = Board.parse(" ".join(sys.argv[1:]) or "128 64 32 4/4 8 32 2/2 4 8 0/0 2 0 0")
    print(board)
    values = rollouts(board, 20_000, rng)
    for move in board.legal_moves:
        print(f"{move.name.lower():<6}{values[move]:8.0f}")

    result = simulate(10, policy, seed=1, board=board)
    print(f"Playing on this way scores {result.mean:.0f}, on average over {len(result)} games.")
