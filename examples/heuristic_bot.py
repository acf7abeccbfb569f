"""A bot of a few lines, compared with random play: `python heuristic_bot.py [GAMES]`."""

import sys

from slide2048 import Board, Direction, simulate

# Big tiles are worth most along a snake that starts in the top left corner.
SNAKE = ((15, 14, 13, 12), (8, 9, 10, 11), (7, 6, 5, 4), (0, 1, 2, 3))
WEIGHTS = [1.5**rank for row in SNAKE for rank in row]


def worth(board: Board) -> float:
    """How closely the tiles follow the snake."""
    tiles = (tile for row in board.rows for tile in row)
    return sum(weight * tile for weight, tile in zip(WEIGHTS, tiles, strict=True))


def snake(board: Board) -> Direction:
    """The legal move that leaves the best board."""
    return max(board.legal_moves, key=lambda move: worth(board.slide(move)[0]))


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    for name, result in (
        ("random", simulate(games, "random", seed=1)),
        ("snake", simulate(games, snake, seed=1)),
    ):
        print(
            f"{name:<7} mean score {result.mean:5.0f} +- {result.standard_error:3.0f},"
            f" reached 256 in {(result.max_tiles >= 256).mean():.0%}"
        )
