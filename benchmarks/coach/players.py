"""Fallible players that do not use the solver, and some with a bad habit added.

A player takes a board and a `random.Random`, and gives a move and the milliseconds that it took.
The habits are written from the rule book's words, and do not call the review's tests for them.
"""

import random

from slide2048 import Direction, Game
from slide2048.core.record import note_time

from .lookahead import SNAKE, TIDY, best_move

UP, RIGHT, DOWN, LEFT = Direction
CORNERS = (0, 3, 12, 15)


def play(player, seed):
    """A whole game."""
    game, dice = Game(seed), random.Random(seed)
    while not game.over:
        move, milliseconds = player(game.board, dice)
        if not game.move(move):
            raise ValueError(f"{move.name} is not legal on {game.board!r}")
        if milliseconds is not None:
            note_time(game, milliseconds)
    return game


def masher(board, dice):
    return dice.choice(board.legal_moves), None


def two_keys(board, dice):
    order = (*dice.sample((DOWN, LEFT), 2), RIGHT, UP)
    return min(board.legal_moves, key=order.index), None


def grabber(board, dice):
    return max(board.legal_moves, key=lambda move: board.slide(move)[1]), None


def thinker(tables, depth, slips=0.0):
    """Looks `depth` moves ahead, but in a share `slips` of its moves looks only at the next."""

    def player(board, dice):
        return best_move(board, 1 if dice.random() < slips else depth, tables), None

    return player


LADDER = {
    "key-masher": masher,
    "two keys": two_keys,
    "most points": grabber,
    "snake, 1 ahead": thinker(SNAKE, 1),
    "tidy, 1 ahead": thinker(TIDY, 1),
    "snake, 2 ahead half the time": thinker(SNAKE, 2, slips=0.5),
    "tidy, 2 ahead half the time": thinker(TIDY, 2, slips=0.5),
    "snake, 2 ahead": thinker(SNAKE, 2),
    "tidy, 2 ahead": thinker(TIDY, 2),
    "tidy, 3 ahead": thinker(TIDY, 3),
}
GOOD_PLAY = ("tidy, 2 ahead", "tidy, 3 ahead", "snake, 2 ahead")
"""The players that a habit is measured against. They win most of their games."""


def tempted(tables, temptations, share):
    """Looks two moves ahead, but `share` of the time only at `temptations(board)`, if any."""

    def player(board, dice):
        moves = temptations(board) if dice.random() < share else ()
        return best_move(board, 2, tables, moves or Direction), None

    return player


def out_of_the_corner(board):
    def cornered(board):
        return max(board.exponents[cell] for cell in CORNERS) == max(board.exponents)

    moves = board.legal_moves if cornered(board) else ()
    return [move for move in moves if not cornered(board.slide(move)[0])]


def richest_merges(board):
    points = {move: board.slide(move)[1] for move in _in_the_corner(board)}
    return [move for move in points if points[move] == max(points.values()) > 0]


def walling_in(board):
    def shut_in(board):
        cells = board.exponents
        return sum(
            cells[a] > 0 and all(cells[b] >= max(cells[a] + 3, 4) for b in beside)
            for a, beside in enumerate(_NEIGHBOURS)
        )

    before = shut_in(board)
    return [move for move in _in_the_corner(board) if shut_in(board.slide(move)[0]) > before]


def _in_the_corner(board):
    """The moves left to a player that is to have another habit, and not that one as well."""
    leaving = out_of_the_corner(board)
    return [move for move in board.legal_moves if move not in leaving]


_NEIGHBOURS = [
    [b for b in range(16) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1] for a in range(16)
]


def timed(player, *, rushes=0.0, careless=True):
    """Takes a second or three, but dashes off a share of its moves on a nearly full board."""

    def clocked(board, dice):
        if board.exponents.count(0) <= 3 and dice.random() < rushes:
            return (masher if careless else player)(board, dice)[0], dice.randrange(150, 500)
        return player(board, dice)[0], dice.randrange(1000, 3000)

    return clocked


def with_habits(tables):
    """A good player with each of the rule book's habits, by the review's name for it."""
    return {
        "left_corner": tempted(tables, out_of_the_corner, 0.15),
        "greedy_merge": tempted(tables, richest_merges, 1),
        "walled_in": tempted(tables, walling_in, 0.7),
        "hurry": timed(thinker(tables, 2), rushes=0.5),
    }
