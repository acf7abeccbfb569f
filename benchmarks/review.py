"""How long a review takes, and whether it finds a planted move. `coach` has the longer proof."""

import random
from statistics import fmean

from slide2048 import Game, Solver, review

from .report import row
from .timing import nanoseconds

MOVES = 1000
PLANTINGS = 100


def play(game, policy, until=MOVES):
    while game.moves < until and not game.over:
        game.move(policy(game.board))
    return game


def planted_move_is_found(seed, player, planter):
    """Good play, but for the planter's worst move at a random point, however little it costs."""
    game = play(Game(seed), player.best_move, random.Random(seed).randrange(100, MOVES - 100))
    while len(rated := planter.analyze(game.board)) < 2:
        game.undo()
    game.move(min(rated, key=rated.get))
    planted = game.moves
    worst = review(play(game, player.best_move)).mistakes[:3]
    return planted in [mistake.move for mistake in worst]


def main():
    game = play(Game(0), Solver(2).best_move)
    seconds = nanoseconds(lambda: review(game), 1e9)
    row(f"review of {game.moves:,} moves", seconds, "s", at_most=2)

    # Neither is the judge, which searches to depth 3 and would agree with itself.
    player, planter = Solver(2), Solver(4)
    found = fmean(planted_move_is_found(seed, player, planter) for seed in range(PLANTINGS))
    row(f"planted move among the top three, of {PLANTINGS} games", 100 * found, "%", at_least=90)


if __name__ == "__main__":
    main()
