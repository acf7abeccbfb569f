"""The solver's start-up, memory, clock and speed. strength.py has its scores."""

import resource
import subprocess
import sys
import time

from .report import row
from .timing import on_one_core

BOARD = "4096 2048 512 64/8 16 32 4/4 2 0 0/2 0 0 0"
TIMED_MOVES = {1: 400_000, 2: 400_000, 3: 80_000, 4: 20_000, 5: 5_000}
SPEED = {1: 1_000_000, 2: 50_000, 4: 2_000, 5: 100}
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


def seconds(*arguments):
    """The median time of a Python process, from start to exit."""
    times = []
    for _ in range(9):
        start = time.perf_counter()
        subprocess.check_output([sys.executable, *arguments])
        times.append(time.perf_counter() - start)
    return sorted(times)[4]


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main():
    python = seconds("-c", "pass")
    first_move = f"import slide2048 as s; s.Solver().best_move(s.Board.parse({BOARD!r}))"
    hint = "-m", "slide2048", "hint", BOARD
    for label, arguments in {
        "`Solver().best_move`": ("-c", first_move),
        "`slide2048 hint`": hint,
        "`slide2048 hint --time-ms 50`": (*hint, "--time-ms", "50"),
    }.items():
        row(f"{label}, after Python's start", seconds(*arguments) - python, "s", at_most=0.15)
    row("peak memory of those", peak_megabytes(), "MB", at_most=60)
    subprocess.check_output([sys.executable, *hint, "--depth", "12"])
    row("peak memory of the deepest search", peak_megabytes(), "MB")
    longest = on_one_core("solver", "longest_search_ms")
    row("longest of 100 searches of 50 ms", longest, "ms", at_most=55)
    for depth in TIMED_MOVES:
        pace = on_one_core("solver", "moves_a_second", depth)
        row(f"depth {depth}, on one core", pace, "moves/s", at_least=SPEED.get(depth))


if __name__ == "__main__":
    main()
