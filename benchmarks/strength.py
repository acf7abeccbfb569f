"""The solver's whole games: `python -m benchmarks.strength [DEPTH ...]`.

Deep games take an hour, so each is logged as it ends, and a run that was cut off goes on from its
log. Remove the logs when the solver changes.
"""

import argparse
import json
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import fmean, stdev

from slide2048 import Game, Solver
from slide2048._util.threads import usable_cores
from slide2048.solver.solver import engine_of

from .report import row
from .stages import STAGES, made_512s

FIRST_SEED = 20481225  # Kept for this report: no training or tuning used these games.
GAMES = {1: 1000, 2: 1000, 4: 300, 5: 100}
SCORE = {1: 450_000, 2: 600_000, 4: 670_000, 5: 720_000}
RATE = {(2, 32768): 65, (4, 32768): 76, (5, 32768): 80, (5, 65536): 1}


def play(solver, seed, log):
    game = Game(seed)
    engine_of(solver).play(game)
    result = {"seed": seed, "score": game.score, "moves": game.moves, "tile": game.board.max_tile}
    result["made"] = made_512s(game.board)
    with log.open("a") as file:
        file.write(json.dumps(result) + "\n")


def logged(log):
    lines = log.read_text().splitlines() if log.exists() else []
    return {game["seed"]: game for game in map(json.loads, lines)}


def share(label, passed, tried, at_least=None):
    if tried:
        rate = passed / tried
        error = 100 * math.sqrt(rate * (1 - rate) / tried)
        row(f"  {label}: {passed:,} of {tried:,}, ± {error:.1f}", 100 * rate, "%", at_least)


def report(depth, games):
    scores = [game["score"] for game in games]
    label = f"depth {depth}, {len(games):,} games, ± {stdev(scores) / math.sqrt(len(games)):,.0f}"
    row(label, fmean(scores), "points", SCORE.get(depth))
    for tile in 16384, 32768, 65536:
        reached = sum(game["tile"] >= tile for game in games)
        share(f"reached {tile}", reached, len(games), RATE.get((depth, tile)))
    for name, stages in STAGES.items():
        made = [(game["made"], first, last) for game in games for first, last in stages]
        tried = sum(count >= first for count, first, _ in made)
        share(f"passed {name}", sum(count >= last for count, _, last in made), tried)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("depths", type=int, nargs="*", default=list(GAMES))
    parser.add_argument("--logs", type=Path, default=Path("build", "games"))
    args = parser.parse_args()
    args.logs.mkdir(parents=True, exist_ok=True)
    for depth in args.depths:
        solver, log = Solver(depth), args.logs / f"depth-{depth}.jsonl"
        seeds, done = range(FIRST_SEED, FIRST_SEED + GAMES.get(depth, 10)), logged(log)
        with ThreadPoolExecutor(usable_cores()) as pool:
            for game in [pool.submit(play, solver, s, log) for s in seeds if s not in done]:
                game.result()
        report(depth, [game for seed, game in logged(log).items() if seed in seeds])


if __name__ == "__main__":
    main()
