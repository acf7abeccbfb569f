"""Monte Carlo search: rate each move by random games. `python monte_carlo.py [BOARD]`."""

import sys

from slide2048 import Board, Direction, Game, simulate


def values(board: Board, games: int = 200, seed: int = 0) -> dict[Direction, float]:
    """The points that each legal move brings if random play follows it."""
    rated = {}
    for move in board.legal_moves:
        after, points = board.slide(move)
        rated[move] = points + sum(
            chance * simulate(max(1, round(chance * games)), seed=seed + i, board=start).mean
            for i, (start, chance) in enumerate(after.spawns())
        )
    return rated


if __name__ == "__main__":
    board = Board.parse(" ".join(sys.argv[1:]) or "128 64 32 4/4 8 32 2/2 4 8 0/0 2 0 0")
    print(board)
    for move, value in values(board, games=20_000).items():
        print(f"{move.name.lower():<6}{value:8.0f}")

    game = Game(seed=1, board=board)
    while rated := values(game.board, seed=game.moves):
        game.move(max(rated, key=rated.__getitem__))
    print(f"Playing on this way scores {game.score} and reaches {game.board.max_tile}.")
