"""Moves a second through a pipe, start-up included, with saving off."""

import subprocess
import sys
import time

from benchmarks.report import row
from benchmarks.saving import long_game

MOVES = 50_000


def script():
    """The moves of one long game, one to a line: every one is legal, and is told and drawn."""
    return "\n".join(move.name.lower() for move in long_game().history[:MOVES]).encode()


def main():
    """Print the figures."""
    lines, seed = script(), str(long_game().seed)
    for frontend, target in (("--plain", 50_000), ("--json", None)):
        command = [sys.executable, "-m", "slide2048", frontend, "--no-save", "--seed", seed]
        before = time.perf_counter()
        done = subprocess.run(command, input=lines, capture_output=True, check=True)
        taken = time.perf_counter() - before
        assert not done.stderr
        assert done.stdout.count(b"\n") > MOVES
        row(f"{frontend}, piped moves", MOVES / taken, "moves/s", at_least=target)


if __name__ == "__main__":
    main()
