"""The solver's start-up, memory, clock, speed and strength. Arguments pick among the parts."""

import resource
import subprocess
import sys
import time

from .report import row
from .timing import on_one_core

SEED = 20481225  # Kept for this report: no training or tuning used its games.
BOARD = "4096 2048 512 64/8 16 32 4/4 2 0 0/2 0 0 0"
# By depth: the games played, how many of them are timed, and the targets.
GAMES = {1: 1000, 2: 1000, 3: 300, 4: 30}
TIMED = {1: 200, 2: 40, 3: 4, 4: 1}
SCORE = {2: 300_000, 3: 400_000}
SPEED = {2: 80_000, 3: 8_000}
RATE = {(3, 32768): 25}


def moves_a_second(depth):
    from slide2048 import Solver, simulate

    solver, start = Solver(depth), time.perf_counter()
    result = simulate(TIMED[depth], solver, seed=SEED, threads=1)
    return int(result.moves.sum()) / (time.perf_counter() - start)


def longest_search_ms():
    from slide2048 import Game, Solver

    solver, game, times = Solver(), Game(SEED), []
    for _ in range(100):
        start = time.perf_counter()
        move = solver.best_move(game.board)
        times.append(time.perf_counter() - start)
        game.move(move)
    return 1000 * max(times)


def costs():
    times = []
    for _ in range(5):
        start = time.perf_counter()
        subprocess.check_output([sys.executable, "-m", "slide2048", "hint", BOARD])
        times.append(time.perf_counter() - start)
    row("`slide2048 hint`, start to exit, median", sorted(times)[2], "s", at_most=0.5)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    row(
        "  peak memory", peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), "MB", at_most=300
    )
    longest = on_one_core("solver", "longest_search_ms")
    row("longest of 100 searches of 50 ms", longest, "ms", at_most=55)


def speed():
    for depth in TIMED:
        pace = on_one_core("solver", "moves_a_second", depth)
        row(f"depth {depth}, on one core", pace, "moves/s", at_least=SPEED.get(depth))


def strength():
    from slide2048 import Solver, simulate

    for depth, games in GAMES.items():
        result = simulate(games, Solver(depth), seed=SEED)
        row(f"depth {depth}, {games:,} games", result.mean, "points", at_least=SCORE.get(depth))
        row("  standard error", result.standard_error, "points")
        for tile in 8192, 16384, 32768, 65536:
            share = 100 * (result.max_tiles >= tile).mean()
            row(f"  reached {tile}", share, "%", at_least=RATE.get((depth, tile)))


def main():
    parts = {"costs": costs, "speed": speed, "strength": strength}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
