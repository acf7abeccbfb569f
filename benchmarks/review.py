"""How long a review takes, and whether it finds a planted move. `coach` has the longer proof."""

import random
from functools import partial
from itertools import count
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


def long_game(slips):
    """A game that lasts, though this share of its moves are made at random."""
    solver, dice = Solver(2), random.Random(0)

    def policy(board):
        return dice.choice(board.legal_moves) if dice.random() < slips else solver.best_move(board)

    games = (play(Game(seed), policy) for seed in count())
    return next(game for game in games if game.moves == MOVES)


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
    for slips in 0, 0.2:  # A review searches again at each slip.
        seconds = nanoseconds(partial(review, long_game(slips)), 1e9)
        row(f"review of {MOVES:,} moves, {slips:.0%} at random", seconds, "s", at_most=2)

    # Neither is the judge, which searches to depth 3 and would agree with itself.
    player, planter = Solver(2), Solver(4)
    found = fmean(planted_move_is_found(seed, player, planter) for seed in range(PLANTINGS))
    row(f"planted move among the top three, of {PLANTINGS} games", 100 * found, "%", at_least=90)


if __name__ == "__main__":
    main()
