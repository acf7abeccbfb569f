"""The solver's start-up, memory, clock and speed. strength.py has its scores."""

import resource
import subprocess
import sys
import time

from .report import row
from .timing import on_one_core

BOARD = "4096 2048 512 64/8 16 32 4/4 2 0 0/2 0 0 0"
TIMED_MOVES = {1: 400_000, 2: 400_000, 3: 80_000, 4: 20_000, 5: 5_000}
SPEED = {2: 80_000, 4: 2_000, 5: 100}
RUN = 100


def moves_a_second(depth):
    """Crowded boards take longest, so take short runs of boards from all through many games."""
    from slide2048 import Solver, simulate

    played, solver = simulate(20, Solver(2), seed=2, threads=1), Solver(depth)
    boards = played.positions().boards
    runs = TIMED_MOVES[depth] // RUN
    firsts = [run * (len(boards) - RUN) // runs for run in range(runs)]
    chosen = boards[[first + move for first in firsts for move in range(RUN)]]
    start = time.perf_counter()
    solver.best_moves(chosen)
    return len(chosen) / (time.perf_counter() - start)


def longest_search_ms():
    from slide2048 import Game, Solver

    solver, game, times = Solver(), Game(0), []
    for _ in range(100):
        start = time.perf_counter()
        move = solver.best_move(game.board)
        times.append(time.perf_counter() - start)
        game.move(move)
    return 1000 * max(times)


def main():
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.check_output([sys.executable, "-m", "slide2048", "hint", BOARD])
        times.append(time.perf_counter() - start)
    row("`slide2048 hint`, start to exit, median", sorted(times)[2], "s", at_most=0.5)
    subprocess.check_output([sys.executable, "-m", "slide2048", "hint", BOARD, "--depth", "12"])
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    row("peak memory of the deepest search", megabytes, "MB", at_most=400)
    longest = on_one_core("solver", "longest_search_ms")
    row("longest of 100 searches of 50 ms", longest, "ms", at_most=55)
    for depth in TIMED_MOVES:
        pace = on_one_core("solver", "moves_a_second", depth)
        row(f"depth {depth}, on one core", pace, "moves/s", at_least=SPEED.get(depth))


if __name__ == "__main__":
    main()
