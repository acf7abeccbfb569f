"""Learn afterstate values by TD(0), then search with them: `python td_learning.py [ROUNDS]`.

An afterstate is the board after a move and before its spawn. Its value is a sum of weights, one
for the tiles in each row, column and 2x2 square.
"""

import sys

import numpy as np

from slide2048 import Batch, simulate
from slide2048.arrays import afterstates, expectimax

GAMES, STEPS, RATE = 256, 1000, 0.1

cells = np.arange(16).reshape(4, 4)
squares = [cells[y : y + 2, x : x + 2].ravel() for y in range(3) for x in range(3)]
TUPLES = np.array([*cells, *cells.T, *squares])
weights = np.zeros(len(TUPLES) * 18**4)


def features(boards: np.ndarray) -> np.ndarray:
    """For boards of shape (n, 4, 4), the index of each tuple's weight: (n, 17)."""
    exponents = boards.reshape(-1, 16)
    index = np.arange(len(TUPLES))
    for column in TUPLES.T:
        index = 18 * index + exponents[:, column]
    return index


def value(after: np.ndarray) -> np.ndarray:
    """The points to expect from each afterstate on."""
    return weights[features(after)].sum(-1)


def train(batch: Batch) -> None:
    """Play greedily in many games at once, and learn from every move."""
    rated = expectimax(batch.boards, value, 1)
    for _ in range(STEPS):
        actions = rated.argmax(-1)
        seen = features(afterstates(batch.boards)[0][np.arange(GAMES), actions])
        boards, _, done, _ = batch.step(actions)
        rated = expectimax(boards, value, 1)

        # An afterstate is worth what the best move after it is, or 0 if its game ended.
        errors = np.where(done, 0, rated.max(-1)) - weights[seen].sum(-1)
        # Where games share a weight, one of them moves it. Their sum would overshoot.
        weights[seen] += RATE / len(TUPLES) * errors[:, None]


def report(label: str, depth: int) -> None:
    def policy(boards: np.ndarray, legal: np.ndarray) -> np.ndarray:
        return expectimax(boards, value, depth).argmax(-1)

    result = simulate(60, policy, batched=True, seed=2)
    print(f"{label}, depth {depth}: mean score {result.mean:6.0f} +- {result.standard_error:4.0f}")


if __name__ == "__main__":
    batch = Batch(GAMES, seed=1)
    report("untrained", 1)
    for _ in range(int(sys.argv[1]) if len(sys.argv) > 1 else 15):
        train(batch)
    report("  trained", 1)
    report("  trained", 2)
