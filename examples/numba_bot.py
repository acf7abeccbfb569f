"""An expectimax bot that Numba compiles: `python numba_bot.py [GAMES]`.

To see it play, run `slide2048 watch numba_bot:policy` in this folder.
"""

import sys

from numba import njit
from slide2048 import simulate
from slide2048.arrays import from_boards
from slide2048.numba import exponent, pack, place, slide

RANKS = (15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3)
DEPTH = 3


@njit
def evaluate(board):
    """Reward large tiles that wind down from the top left corner."""
    value = 0.0
    for cell in range(16):
        value += 1 << (exponent(board, cell) + RANKS[cell])
    return value


@njit("Tuple((float64, int64))(UniTuple(int64, 2), int64)")
def search(board, depth):
    """Return the best move's value and the move. A game that is over is worth 0."""
    top, best = 0.0, -1
    for direction in range(4):
        after, _ = slide(board, direction)
        if after == board:
            continue
        if depth == 1:
            value = evaluate(after)
        else:
            total, empty = 0.0, 0
            for cell in range(16):
                if exponent(after, cell) == 0:
                    total += 0.9 * search(place(after, cell, 1), depth - 1)[0]
                    total += 0.1 * search(place(after, cell, 2), depth - 1)[0]
                    empty += 1
            value = total / empty
        if best < 0 or value > top:
            top, best = value, direction
    return top, best


@njit
def choose(exponents):
    return search(pack(exponents), DEPTH)[1]


def policy(board):
    return choose(from_boards(board))


if __name__ == "__main__":
    result = simulate(int(sys.argv[1]) if sys.argv[1:] else 10, policy, seed=1)
    print(f"mean score {result.mean:.0f}")
