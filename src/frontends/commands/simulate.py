"""`slide2048 simulate`."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, TextIO

from ...core.board import Board
from ...core.errors import InputError
from ...simulation import Simulation, simulate
from ..files import bad_path

if TYPE_CHECKING:
    from ...solver import Solver

_RANDOM_GAMES = 10_000
_SOLVER_GAMES = 20
_DEPTH = 2  # Not the solver's own default, a time limit, which no seed could repeat.
_SLICE = 4096


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Declare the command's options."""
    add = parser.add_argument
    games = f"how many to play (default: {_RANDOM_GAMES}, or {_SOLVER_GAMES} for the solver)"
    count = parser.add_mutually_exclusive_group()
    count.add_argument("count", nargs="?", type=int, metavar="GAMES", help=games)
    count.add_argument("--games", type=int, metavar="N", help="the same as GAMES")
    add("--policy", choices=("random", "solver"), help="who plays (default: random)")
    add("--depth", type=int, metavar="N", help=f"the solver plays, N deep (default: {_DEPTH})")
    add("--time-ms", type=int, metavar="N", help="the solver plays, with this long for each move")
    add("--weights", metavar="FILE", help="the solver plays, with weights from `slide2048 train`")
    add("--seed", type=int, metavar="N", help="play the games of this seed")
    add("--board", metavar="TEXT", help="start every game from a board, like '2 2 0 0/0 0 0 0/...'")
    add("--threads", type=int, metavar="N", help="use this many threads (default: all cores)")
    add("--json", action="store_true", help="print JSON, with the summary and every game")
    add("--csv", metavar="FILE", help="write a row for each game to a file, or to stdout with -")


def run(args: argparse.Namespace) -> int:
    """Play the games, and report them."""
    if args.csv == "-" and args.json:
        raise InputError("--json and --csv - cannot share standard output: give --csv a file")
    if args.csv not in (None, "-"):
        _check_writable(args.csv)
    solver = _solver(args)
    usual = _RANDOM_GAMES if solver is None else _SOLVER_GAMES
    result = simulate(
        next(count for count in (args.count, args.games, usual) if count is not None),
        "random" if solver is None else solver,
        seed=args.seed,
        board=None if args.board is None else Board.parse(args.board),
        threads=args.threads,
        progress=sys.stderr.isatty(),
    )
    if args.csv == "-":
        _write_csv(result, sys.stdout)
        return 0
    try:
        if args.csv is not None:
            with open(args.csv, "w", encoding="ascii") as file:
                _write_csv(result, file)
    finally:  # A full disk must not cost the summary of a long run too.
        if args.json:
            _print_json(result, "random" if solver is None else "solver")
        else:
            print(result)
    return 0


def _solver(args: argparse.Namespace) -> Solver | None:
    tuned = any(option is not None for option in (args.depth, args.time_ms, args.weights))
    if tuned and args.policy == "random":
        raise InputError("--depth, --time-ms and --weights are for the solver, not --policy random")
    if not tuned and args.policy != "solver":
        return None
    from ...solver import Solver

    depth = _DEPTH if args.depth is None and args.time_ms is None else args.depth
    return Solver(depth, args.time_ms, weights=args.weights)


def _check_writable(path: str) -> None:
    """Find a bad path before the games are played, and leave what is there as it is."""
    existed = os.path.lexists(path)
    if existed and not os.path.isfile(path) and not os.path.isdir(path):
        return  # A pipe's reader would take the trial for the end of its input.
    try:
        open(path, "ab").close()
    except OSError as error:
        raise bad_path("write", path, error) from None
    if not existed:
        os.remove(path)


def _rows(result: Simulation) -> Iterator[tuple[int, tuple[int, ...]]]:
    columns = result.seeds, result.scores, result.max_tiles, result.moves
    for first in range(0, len(result), _SLICE):
        parts = [column[first : first + _SLICE].tolist() for column in columns]
        yield from enumerate(zip(*parts, strict=True), first)


def _write_csv(result: Simulation, file: TextIO) -> None:
    file.write("game,seed,score,max_tile,moves\n")
    for game, (seed, score, tile, moves) in _rows(result):
        file.write(f"{game},{seed},{score},{tile},{moves}\n")


def _print_json(result: Simulation, policy: str) -> None:
    summary = {
        "policy": policy,
        "seed": str(result.seed),
        "count": len(result),
        "mean": result.mean,
        "standard_error": result.standard_error if len(result) > 1 else None,
        "tile_rates": result.tile_rates,
    }
    # The games are streamed: a million dicts would take many times the memory of the results.
    sys.stdout.write(f'{json.dumps(summary)[:-1]}, "games": [')
    for game, (seed, score, tile, moves) in _rows(result):
        fields = f'"seed": "{seed}", "score": {score}, "max_tile": {tile}, "moves": {moves}'
        sys.stdout.write(f"{', ' if game else ''}{{{fields}}}")
    sys.stdout.write("]}\n")
