"""Which habits a player has: those that a game shows more often than good play would.

Anybody's costly moves fall mostly on crowded boards, so counting them names the same habit every
time. Instead, each habit is counted only on the boards that *tempt* it, where a costly move that
shows it was on offer, and set against how often good play gives in on such boards.
"""

from collections.abc import Sequence
from math import log
from statistics import median
from typing import NamedTuple

from .habits import Habit, harms_done, is_crowded
from .judge import COSTLY, Ruling
from .norms import GOOD_PLAY

ANY_MERGE = "any_merge"
"""A second sign of greed: scoring more than the best move, where all the richest are costly."""

ROOMY = "roomy"
"""The sign of any costly move with room to spare. It is no habit, but tells a player's level."""

_QUICK = 1000  # Milliseconds.
_FEWEST = 3  # Moves that make a habit.
_MARGIN = 2  # Good players differ, so the odds of giving in must be this many times theirs.
_EVIDENCE = 2.5  # The log of how much better a habit must explain the moves than chance does.
_BORROWED = 10
_ON_CROWDED_BOARDS = (Habit.HURRY, Habit.CROWDED_BOARD)
_CAUSES_FIRST = (
    (Habit.HURRY,),
    (Habit.LEFT_CORNER, Habit.GREEDY_MERGE, ANY_MERGE, Habit.WALLED_IN),
    (Habit.CROWDED_BOARD,),
)


class Temptations(NamedTuple):
    """The signs of habits that a board had on offer, and those that the move played showed."""

    offered: frozenset[str]
    taken: frozenset[str]
    room: str
    """The sign that any costly move on this board shows, were it not hurried."""
    loss: float


def quick_moves(times: Sequence[int | None]) -> list[bool]:
    """For each move, whether it took under a second, or under half the player's usual time."""
    known = [time for time in times if time is not None]
    limit = max(_QUICK, median(known) / 2) if known else 0
    return [time is not None and time < limit for time in times]


def temptations(ruling: Ruling, quick: bool) -> Temptations | None:
    """What a board had on offer, or None if no move there was costly."""
    board, best = ruling.analysis.board, ruling.rating.best
    costly = [move for move, loss in ruling.losses.items() if loss >= COSTLY]
    if not costly:
        return None
    room = Habit.CROWDED_BOARD if is_crowded(board) else ROOMY
    pace = Habit.HURRY if quick and room != ROOMY else room
    points = {move: board.slide(move)[1] for move in ruling.losses}
    greed_costs = all(move in costly for move in points if points[move] == max(points.values()))
    signs = {}
    for move in costly:
        harms = harms_done(board, move, best)
        greedy = greed_costs and points[move] > points[best] and Habit.LEFT_CORNER not in harms
        signs[move] = frozenset((*harms, pace, *[ANY_MERGE] * greedy))
    taken = signs.get(ruling.played, frozenset())
    return Temptations(frozenset().union(*signs.values()), taken, room, ruling.loss)


def count(boards: Sequence[Temptations], sign: str) -> tuple[int, int]:
    """On how many boards the player gave in to `sign`, and how many offered it."""
    taken = [sign in board.taken for board in boards if sign in board.offered]
    return sum(taken), len(taken)


def named_habits(moves: Sequence[Temptations | None]) -> dict[Habit, int]:
    """The player's habits, costliest first, and how many moves showed each."""
    everything = unexplained = [board for board in moves if board]
    losses: dict[Habit, list[float]] = {}
    for signs in _CAUSES_FIRST:
        while True:
            evidence, sign = max((_evidence(unexplained, sign), sign) for sign in signs)
            if evidence < _EVIDENCE:
                break
            habit = Habit.GREEDY_MERGE if sign == ANY_MERGE else Habit(sign)
            shown = [board.loss for board in everything if sign in board.taken]
            losses[habit] = max(losses.get(habit, []), shown, key=len)
            # A hurried move may well leave the corner too. Another habit must show by itself.
            unexplained = [board for board in unexplained if sign not in board.taken]
    costliest_first = sorted(losses, key=lambda habit: -sum(losses[habit]))
    return {habit: len(losses[habit]) for habit in costliest_first}


def _evidence(boards: Sequence[Temptations], sign: str) -> float:
    """How surely the player gives in to `sign` more than good play: a log-likelihood ratio."""
    taken, offered = count(boards, sign)
    if taken < _FEWEST:
        return 0.0
    others = [board for board in boards if sign not in board.offered]
    if sign in _ON_CROWDED_BOARDS:  # The other crowded ones are mostly what these moves left.
        others = [board for board in others if board.room == ROOMY]
    odds = _MARGIN * _odds(GOOD_PLAY[sign]) * _weakness(others)
    expected, seen = odds / (1 + odds), taken / offered
    if seen <= expected:
        return 0.0
    resisting = (offered - taken) * log((1 - seen) / (1 - expected)) if seen < 1 else 0
    return taken * log(seen / expected) + resisting


def _weakness(boards: Sequence[Temptations]) -> float:
    """How many times good play's odds of a costly move the player has, and at least 1.

    A weak player errs more on every kind of board, and that is no habit.
    """
    # Some boards of good play are counted in, so that a few of the player's say little.
    total, borrowed = len(boards) + _BORROWED, _BORROWED * GOOD_PLAY[ROOMY]
    own = borrowed + sum(board.loss >= COSTLY for board in boards)
    good = borrowed + sum(GOOD_PLAY[board.room] for board in boards)
    return max(1, _odds(own / total) / _odds(good / total))


def _odds(share: float) -> float:
    return share / (1 - share)
