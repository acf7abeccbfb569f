"""Games to review."""

import random

from slide2048 import Game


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
