"""Games to review, and a judge whose every value is known."""

import random

from slide2048 import Game, Solver


def play(policy, seed, moves):
    """A game of at most `moves` moves, each from `policy(board)`."""
    game = Game(seed)
    while game.moves < moves and not game.over:
        assert game.move(policy(game.board))
    return game


def random_game(seed, moves=1000):
    chance = random.Random(seed)
    return play(lambda board: chance.choice(board.legal_moves), seed, moves)


def boards_of(game):
    """The board before each move."""
    replay, boards = game.copy(), []
    while replay.undo():
        boards.append(replay.board)
    return boards[::-1]


class Judge(Solver):
    """Gives the moves of `game` these losses. Every move that was not played is worth `best`."""

    def __init__(self, game, losses, best=1000.0):
        self.best = best
        self.rulings = dict(
            zip(boards_of(game), zip(game.history, losses, strict=True), strict=True)
        )

    def analyze(self, board):
        played, loss = self.rulings[board]
        return dict.fromkeys(board.legal_moves, self.best) | {played: self.best * (1 - loss)}
