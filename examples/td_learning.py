"""TD(0) learning of afterstate values, in NumPy alone: `python td_learning.py [ROUNDS]`.

An afterstate is the board after a move and before its spawn. Its value is a sum of weights, one
for the tiles in each row, column and 2x2 square.
"""

import sys

import numpy as np

from slide2048 import Batch
from slide2048.arrays import afterstates

GAMES, STEPS, RATE = 256, 1000, 0.1

cells = np.arange(16).reshape(4, 4)
squares = [cells[y : y + 2, x : x + 2].ravel() for y in range(3) for x in range(3)]
TUPLES = np.array([*cells, *cells.T, *squares])


def features(boards: np.ndarray) -> np.ndarray:
    """For boards of shape (..., 4, 4), the index of each tuple's weight: (..., 17)."""
    exponents = boards.reshape(*boards.shape[:-2], 16)
    index = np.arange(len(TUPLES))
    for column in TUPLES.T:
        index = 18 * index + exponents[..., column]
    return index


def train(rounds: int) -> None:
    """Play greedily in many games at once, and learn from every move."""
    weights = np.zeros(len(TUPLES) * 18**4)
    batch, lanes = Batch(GAMES, seed=1), np.arange(GAMES)
    last, done = features(batch.boards), np.ones(GAMES, bool)
    for number in range(1, rounds + 1):
        scores = []
        for _ in range(STEPS):
            after, points, legal = afterstates(batch.boards)
            seen = features(after)
            values = np.where(legal, points + weights[seen].sum(-1), -np.inf)
            actions = values.argmax(-1)

            # The last afterstate is worth what the best move now is, or 0 if its game ended.
            errors = np.where(done, 0, values[lanes, actions]) - weights[last].sum(-1)
            # Where games share a weight, one of them moves it. Their sum would overshoot.
            weights[last] += RATE / len(TUPLES) * errors[:, None]

            last, done = seen[lanes, actions], batch.step(actions).done
            scores += batch.final_scores[done].tolist()
        print(f"round {number:2}: mean score {np.mean(scores):6.0f} in {len(scores)} games")


if __name__ == "__main__":
    train(int(sys.argv[1]) if len(sys.argv) > 1 else 15)
