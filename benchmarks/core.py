"""Batch.step, Game.move and the import, beside the fastest packages on PyPI that were run."""

import random
import subprocess
import sys
import tracemalloc
from functools import partial

from . import glue
from .report import row
from .timing import in_turns, nanoseconds, on_one_core

TARGETS = {"avx512": 400, "avx2": 250, "baseline": 30}


def copy_outputs(lanes):
    """Copying as many bytes as a step returns: the floor for any kernel."""
    source, target = (memoryview(bytearray(b"x" * 25 * lanes)) for _ in range(2))

    def work():
        for _ in range(256):
            target[:] = source

    return nanoseconds(work, 256 * lanes, seconds=0.3)


def batch_bytes(lanes):
    from slide2048 import Batch

    tracemalloc.start()
    batch = Batch(lanes)
    return tracemalloc.get_traced_memory()[1] / len(batch)


def game_move():
    """A move, and whether it ended the game."""
    from slide2048 import Game

    moves = random.Random(0).choices(range(4), k=10_000)

    def work():
        game = Game()
        for direction in moves:
            game.move(direction)
            if game.over:
                game = Game()

    return nanoseconds(work, len(moves))


def game_move_and_rows():
    """The same and the board's tiles, which is what a move of akioi-2048 returns."""
    from slide2048 import Game

    moves = random.Random(0).choices(range(4), k=10_000)

    def work():
        game = Game()
        for direction in moves:
            game.move(direction)
            _ = game.board.rows
            if game.over:
                game = Game()

    return nanoseconds(work, len(moves))


def import_ms(module):
    program = (
        f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    )
    runs = [float(subprocess.check_output([sys.executable, "-c", program])) for _ in range(15)]
    return 1000 * min(runs)


def main():
    from slide2048 import cpu_paths

    peers = {name: partial(on_one_core, "peers", f"{name}_step") for name in ("jumanji", "pgx")}
    for name in "Game2048-v1", "Play2048-v1":
        peers[f"EnvPool's {name}"] = partial(on_one_core, "peers", "envpool_step", name)
    step = partial(on_one_core, "yardstick", "batch_step", 4096)
    times = in_turns(peers | {path: partial(step, SLIDE2048_CPU=path) for path in cpu_paths()})
    for name in peers:
        row(f"{name}, 4,096 games", times[name], "ns/step")
    floor = on_one_core("core", "copy_outputs", 4096)
    for path in cpu_paths():
        row(f"Batch(4096).step, {path}", times[path], "ns/step")
        row("  against jumanji", times["jumanji"] / times[path], "x", at_least=TARGETS[path])
        envpool = min(time for name, time in times.items() if name.startswith("EnvPool"))
        row("  against EnvPool", envpool / times[path], "x")
        row("  against copying its output", times[path] / floor, "x")
        glue.rows(path)
    row("Batch(4096).step, an eighth from 131072", step(True), "ns/step")
    for lanes in (16, 256, 65_536, 1_048_576):
        row(f"Batch({lanes}).step", on_one_core("yardstick", "batch_step", lanes), "ns/step")
    row("Batch memory", on_one_core("core", "batch_bytes", 65_536), "B/game", at_most=128)

    theirs = partial(on_one_core, "peers", "akioi_move")
    ours = partial(on_one_core, "core", "game_move_and_rows")
    peer, time = in_turns({"theirs": theirs, "ours": ours}).values()
    row("akioi-2048", peer, "ns/move")
    row("Game.move and board.rows", time, "ns/move")
    row("  against akioi-2048", peer / time, "x", at_least=25)
    row("Game.move alone", on_one_core("core", "game_move"), "ns/move")
    row("import akioi_2048", import_ms("akioi_2048"), "ms")
    row("import slide2048", import_ms("slide2048"), "ms", at_most=20)


if __name__ == "__main__":
    main()
