"""Whether reasons are specific and habits are named truly: `python -m benchmarks.coach.lessons`.

The habits are written from the rule book's words, and do not call the coach's tests for them.
"""

import argparse
import random
from collections import Counter

from slide2048 import Game, Habit, review
from slide2048.coach.reasons import Fact
from slide2048.core.record import note_time

from ..report import row
from .bots import BOTS, SNAKE, TIDY, liking, packed, play

_BESIDE = [
    [b for b in range(16) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1] for a in range(16)
]
_ORDINARY = list(BOTS)[:7]


def cornered(board):
    return max(board.exponents[cell] for cell in (0, 3, 12, 15)) == max(board.exponents)


def shut_in(board):
    cells = board.exponents
    return sum(
        cells[a] > 0 and all(cells[b] >= max(cells[a] + 3, 4) for b in beside)
        for a, beside in enumerate(_BESIDE)
    )


def temptations(habit, board, dice):
    """The moves that a player with `habit` chooses among, if it gives in on this board."""
    slid = {move: board.slide(move) for move in board.legal_moves}
    leaving = [move for move in slid if cornered(board) and not cornered(slid[move][0])]
    staying = [move for move in slid if move not in leaving]
    if habit is Habit.LEFT_CORNER and dice.random() < 0.15:
        return leaving
    if habit is Habit.GREEDY_MERGE:
        most = max((slid[move][1] for move in staying), default=0)
        return [move for move in staying if slid[move][1] == most > 0]
    if habit is Habit.WALLED_IN and dice.random() < 0.7:
        return [move for move in staying if shut_in(slid[move][0]) > shut_in(board)]
    return []


def play_with(habit, tables, seed):
    """A game by a player who looks two moves ahead, and takes its time, but for `habit`."""
    game, dice = Game(seed), random.Random(seed)
    while not game.over:
        board = game.board
        if habit is Habit.HURRY and board.exponents.count(0) <= 3 and dice.random() < 0.5:
            move, milliseconds = dice.choice(board.legal_moves), dice.randrange(150, 500)
        else:
            moves = temptations(habit, board, dice) or board.legal_moves
            move = max(moves, key=lambda move: liking(packed(board.slide(move)[0]), 2, tables, 0.0))
            milliseconds = dice.randrange(1000, 3000)
        game.move(move)
        note_time(game, milliseconds)
    return game


def others_named(found, given):
    others = Counter(habit for each in found for habit in each.habits if habit != given)
    habit, games = others.most_common(1)[0] if others else ("none", 0)
    row(f"  most named without being given: {habit}", 100 * games / len(found), "%", at_most=20)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10, help="by each player")
    seeds = range(9000, 9000 + parser.parse_args().games)
    facts = Counter()
    for name in _ORDINARY:
        found = [review(play(BOTS[name], seed)) for seed in seeds]
        own = Counter(mistake.reason.fact for each in found for mistake in each.highlights)
        specific = 100 * (1 - own[Fact.OTHER] / own.total())
        row(f"{name}: of {own.total()} highlights, specific", specific, "%", at_least=90)
        others_named(found, Habit.GREEDY_MERGE if name == "most points" else None)
        facts += own
    print(", ".join(f"{fact} {count}" for fact, count in facts.most_common()))
    for style, tables in {"tidy": TIDY, "snake": SNAKE}.items():
        for habit in (Habit.LEFT_CORNER, Habit.GREEDY_MERGE, Habit.WALLED_IN, Habit.HURRY):
            found = [review(play_with(habit, tables, seed)) for seed in seeds]
            named = 100 * sum(habit in each.habits for each in found) / len(found)
            row(f"{style} with {habit}: named, in {len(found)} games", named, "%", at_least=80)
            others_named(found, habit)


if __name__ == "__main__":
    main()
