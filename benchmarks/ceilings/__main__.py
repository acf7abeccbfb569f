"""Each crowded stage's ceiling, and the solver beside it: `python -m benchmarks.ceilings`.

A ceiling is the pass rate of perfect play within a table. A stage is passed when its smallest large
tile is doubled. It starts from the boards on which the solver's games come to it: as they are, and
with the large tiles laid out in each formation. This needs Numba, 4 GB and about 40 minutes.

words.py has the boards, fillings.py numbers them, regions.py chooses which a table holds, table.py
solves them, and tries.py plays the solver.
"""

import argparse
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from slide2048 import Solver, arrays, simulate

from ..report import row
from ..stages import made_512s
from .regions import explore, most_visited, spread
from .table import Table
from .tries import pass_rate, play, rearranged


class Stage(NamedTuple):
    counts: list[int]
    """The 512s that a game has made when it comes to the stage."""
    goal: int
    """The exponent of the smallest large tile."""
    boards: float
    """In the table."""

    @property
    def large(self):
        """How many large tiles it has."""
        return self.counts[0].bit_count()


STAGES = {
    "five-stage": Stage([n for n in range(1, 126, 2) if n.bit_count() == 5], 9, 12e9),
    "six-stage": Stage([n for n in range(1, 126, 2) if n.bit_count() == 6], 9, 3e9),
    "last-1024": Stage([126], 10, 8e9),
}
# The cells of the large tiles, from the largest.
FORMATIONS = {"row": (3, 2, 1, 0, 4, 5), "block": (0, 1, 4, 5, 2, 6)}
ARRIVAL_GAMES = 300
EXPLORING_TRIES = 8000  # For each formation and each noise.
TRIES = {1: 4000, 2: 2000}  # By depth.


def arrivals(played, counts):
    """Each game's first board that has made so many 512s, and has merged its large tiles."""
    for index, length in enumerate(played.moves):
        game = played.game(index)

        def progress(moves, game=game):
            game.seek(moves)
            large = sum(exponent >= 9 for exponent in game.board.exponents)
            return made_512s(game.board), -large

        for count in counts:
            merged = count, -count.bit_count()
            if progress(bisect_left(range(length), merged, key=progress)) == merged:
                yield game.board


def starts_of(boards, stage):
    """The boards as they arrived, and in each formation."""
    laid_out = {name: rearranged(boards, path[: stage.large]) for name, path in FORMATIONS.items()}
    return {"as games arrive": boards, **laid_out}


def candidates(starts, stage):
    """The regions that a table may hold, with their visits."""
    rng, explored = np.random.default_rng(0), []
    for boards in starts.values():
        explored += explore(np.resize(boards, (EXPLORING_TRIES, 4, 4)), stage.goal, rng)
    paths = [path[: stage.large] for path in FORMATIONS.values()]
    return explored + [each for path in paths for each in spread(explored, path, stage.goal)]


def report(table, starts):
    rng = np.random.default_rng(1)
    tried = {
        (name, depth): play(
            Solver(depth).best_moves, np.resize(boards, (count, 4, 4)), table.goal, rng
        )
        for name, boards in starts.items()
        for depth, count in TRIES.items()
    }
    parts = [words for t in tried.values() for words in (t.starts, t.afterstates, t.spawned)]
    ends = np.cumsum([len(words) for words in parts])[:-1]
    chances = iter(np.split(np.array(table.chances(np.concatenate(parts))), ends, axis=1))
    for (name, depth), tries in tried.items():
        (_, ceilings), (after, _), (_, spawned) = next(chances), next(chances), next(chances)
        if depth == min(TRIES):
            row(f"  {name}: ceiling", 100 * np.nan_to_num(ceilings).mean(), "% passed")
        rate, error = pass_rate(tries, after, spawned)
        label = f"    depth {depth}, {len(ceilings):,} tries, ± {100 * error:.2f}"
        row(label, 100 * rate, "% passed")
        row("      its moves that are not in the table", 100 * np.isnan(after).mean(), "%")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=list(STAGES))
    parser.add_argument("--scale", type=float, default=1, help="multiplies each table's size")
    args = parser.parse_args()
    played = simulate(ARRIVAL_GAMES, Solver(2), seed=1)
    for name in args.stages:
        stage = STAGES[name]
        boards = arrays.from_boards(list(arrivals(played, stage.counts)))
        starts = starts_of(np.random.default_rng(0).permutation(boards), stage)
        regions = most_visited(candidates(starts, stage), args.scale * stage.boards)
        row(f"{name}, from {len(boards):,} arrivals", regions.size, "boards")
        report(Table(regions, stage.goal), starts)


if __name__ == "__main__":
    main()
