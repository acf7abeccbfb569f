"""The stretches in which the solver loses its games: `python -m benchmarks.stages [DEPTH [TRIES]]`.

A game is a count, in binary, of the 512s that it has made: each 1 is a large tile on the board.
A stage with five or six of them leaves few cells in which to make the next. Each stage is played
with fresh spawns, from the boards that the solver arrives in. Steer by this, not by whole games.
"""

import random
import sys
from bisect import bisect_left
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from slide2048 import Board, Game, Solver, simulate
from slide2048._util.threads import usable_cores

from .report import row

# For each kind of stage: the counts at which one begins and ends.
STAGES = {
    "a five-stage": [(made, made + 1) for made in range(126) if made.bit_count() == 5],
    "a six-stage": [(made, made + 1) for made in range(126) if made.bit_count() == 6],
    "the last 1024": [(126, 128)],
}
ARRIVAL_GAMES = 100
TIDY_LAST_1024 = Board.parse("32768 16384 8192 4096/0 0 1024 2048/0 0 0 0/2 0 0 2")


def made_512s(board):
    """How many 512s have gone into the board's large tiles."""
    return sum(tile for line in board.rows for tile in line if tile >= 512) // 512


def arrivals(games, first):
    """The board on which each game that got so far had first made this many 512s."""
    for game, length in games:

        def made_after(moves, game=game):
            game.seek(moves)
            return made_512s(game.board)

        moves = bisect_left(range(length), first, key=made_after)
        if moves < length:
            game.seek(moves)
            yield game.board


def passes(solver, board, last, seed):
    game = Game(seed, board=board)
    while not game.over and made_512s(game.board) < last:
        game.move(solver.best_move(game.board))
    return not game.over


def pass_rate(label, solver, starts, tries, at_least=None):
    if not starts:
        print(f"{label}: no game got so far")
        return
    with ThreadPoolExecutor(usable_cores()) as pool:
        jobs = zip(range(tries), cycle(starts))
        passed = sum(pool.map(lambda job: passes(solver, *job[1], seed=job[0]), jobs))
    label = f"{label}: {tries:,} tries from {min(len(starts), tries):,} boards"
    row(label, 100 * passed / tries, "% passed", at_least)


def main(depth=2, tries=1000):
    solver = Solver(depth)
    played = simulate(ARRIVAL_GAMES if depth <= 2 else 10, solver, seed=1)
    games = [(played.game(index), int(length)) for index, length in enumerate(played.moves)]
    for name, stages in STAGES.items():
        starts = [(board, last) for first, last in stages for board in arrivals(games, first)]
        random.Random(0).shuffle(starts)
        pass_rate(name, solver, starts, tries)
    tidy = [(TIDY_LAST_1024, 128)]
    pass_rate("the last 1024, tidy", solver, tidy, tries, 11 if depth == 4 else None)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
