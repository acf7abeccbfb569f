"""Measures how often good play shows each habit, and which accuracy goes with which loss."""

from statistics import fmean

import numpy as np

from slide2048 import Habit, Solver
from slide2048.coach.accuracy import share_lost
from slide2048.coach.judge import Judge
from slide2048.coach.tendencies import ANY_MERGE, ROOMY, count, temptations

from .players import GOOD_PLAY, LADDER, play
from .trials import JUDGE, boards_of

MASHER, DOUBLING = 50, 5  # A key-masher's accuracy, and what each doubling of its score adds.
CLOSE = 0.7  # Players whose shares lost are within this factor make one point of the curve.
PLAYED, JUDGED = 150_000, 8_000  # Moves by each player. A mean score needs more than a loss does.


def measure(size, dice):
    """The two tables of `coach/norms.py`."""
    judge, greedy = Judge(JUDGE), Solver(1)
    players = LADDER | {"the solver, 1 ahead": lambda board, dice: (greedy.best_move(board), None)}
    points, good_play = [], []
    for name, player in players.items():
        games = _games(player, PLAYED * size, dice)
        judged = [
            list(map(judge.rule, boards_of(game), game.history))
            for game in _first(games, JUDGED * size * (2 if name in GOOD_PLAY else 1))
        ]
        share = fmean(np.log(share_lost(rulings)) for rulings in judged)
        points.append((share, np.log2(fmean(game.score for game in games))))
        if name in GOOD_PLAY:
            good_play += [temptations(ruling, False) for rulings in judged for ruling in rulings]
    return _rates([board for board in good_play if board]), _curve(points)


def _games(player, moves, dice):
    games = []
    while moves > 0:
        games.append(play(player, dice.getrandbits(64)))
        moves -= games[-1].moves
    return games


def _first(games, moves):
    """As many games as it takes to have so many moves."""
    return games[: np.searchsorted(np.cumsum([game.moves for game in games]), moves) + 1]


def _rates(boards):
    rates = {}
    for sign in (*Habit, ANY_MERGE, ROOMY):
        # Good play is as careful on a crowded board at any pace.
        taken, offered = count(boards, Habit.CROWDED_BOARD if sign == Habit.HURRY else sign)
        rates[sign] = (taken + 1) / (offered + 2)
    return rates


def _curve(points):
    """From each player's (log of the share lost, doublings of score), the key-masher's first."""
    groups = [[points[0]]]
    for point in sorted(points[1:], reverse=True):
        share, doublings = np.mean(groups[-1], 0)
        in_line = point[0] < share + np.log(CLOSE) and point[1] > doublings
        if in_line or len(groups) == 1:
            groups.append([])
        groups[-1].append(point)
    shares, doublings = np.transpose([np.mean(group, 0) for group in groups])
    return np.column_stack([np.exp(shares), MASHER + DOUBLING * (doublings - doublings[0])])
