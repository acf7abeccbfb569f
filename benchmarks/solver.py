"""The solver's strength and speed on one core, its start-up, its memory and its clock."""

import resource
import subprocess
import sys
import time

from .report import row
from .timing import on_one_core

SEED = 20481225  # Kept for this report: no training or tuning used its games.
BOARD = "4096 2048 512 64/8 16 32 4/4 2 0 0/2 0 0 0"
# Depth: games, and the targets for the mean score, moves a second and per cent with a 32768.
RUNS = {
    1: (1000, None, None, None),
    2: (1000, 300_000, 80_000, None),
    3: (300, 400_000, 8_000, 25),
    4: (30, None, None, None),
}


def play(depth, games):
    from slide2048 import Solver, simulate

    solver, start = Solver(depth), time.perf_counter()
    result = simulate(games, solver, seed=SEED, threads=1)
    speed = int(result.moves.sum()) / (time.perf_counter() - start)
    rates = [100 * (result.max_tiles >= 1 << exponent).mean() for exponent in range(13, 17)]
    return result.mean, result.standard_error, speed, rates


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


def strength(depth):
    games, score, pace, share = RUNS[depth]
    mean, error, speed, rates = on_one_core("solver", "play", depth, games)
    row(f"depth {depth}, {games:,} games: mean score", mean, "points", at_least=score)
    row("  standard error", error, "points")
    for tile, rate in zip((8192, 16384, 32768, 65536), rates, strict=True):
        row(f"  reached {tile}", rate, "%", at_least=share if tile == 32768 else None)
    row("  speed", speed, "moves/s", at_least=pace)


def main():
    costs()
    for depth in RUNS:
        strength(depth)


if __name__ == "__main__":
    main()
