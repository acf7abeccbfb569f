"""What saving costs: a move, resuming a long game, and starting beside many stored games."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.report import row
from slide2048 import Game
from slide2048.save import Store, loads
from slide2048.session import Session

LONG = 50_000
TIMED = 200


def long_game():
    """A game of over 50,000 moves, found by a search that could see the coming spawns."""
    return loads(Path(__file__).with_name("long-game.json").read_bytes())


def move_times(game, at, *, save):
    """The times that a session takes over the moves of `game` from move `at` on."""
    line, start = game.history, Game(game.seed)
    for direction in line[:at]:
        start.move(direction)
    times = []
    with Session(start, save=save) as session:
        for direction in line[at : at + TIMED]:
            session.clock.run()  # As in play, where each move's time is stored too.
            before = time.perf_counter()
            session.move(direction)
            times.append(time.perf_counter() - before)
        assert session.not_saving is None
        assert session.game.moves == at + TIMED
    return times


def resume_time(moves):
    """The time to open the store and rebuild its current game."""
    before = time.perf_counter()
    with Session() as session:
        taken = time.perf_counter() - before
        assert session.game.moves == moves
    return taken


def start_time(home):
    """The time from starting the program to its first line."""
    before = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "slide2048"],
        env={**os.environ, "SLIDE2048_HOME": home},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        assert process.stdout.readline().startswith(b"Resumed")
        taken = time.perf_counter() - before
        process.communicate()
    return taken


def fill(home, count):
    """Store `count` games of a hundred moves or so."""
    with Store(home) as store:
        for seed in range(count):
            game = Game(seed)
            for turn in range(120):
                game.move(turn % 4)
            store.save(game)
    return home


def main():
    """Print the figures."""
    game = long_game()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SLIDE2048_HOME"] = os.path.join(folder, "long")
        for at in (10, LONG):
            saved, unsaved = (move_times(game, at, save=save) for save in (True, False))
            added = statistics.median(saved) - statistics.median(unsaved)
            row(f"saving adds to a move, at move {at:,} (median)", added * 1e3, "ms", at_most=1)
        resume = statistics.median(resume_time(LONG + TIMED) for _ in range(9))
        row(f"resuming a game of {LONG:,} moves", resume * 1e3, "ms", at_most=50)

        homes = [fill(os.path.join(folder, str(count)), count) for count in (10, 10_000)]
        rounds = [[start_time(home) for home in homes] for _ in range(15)]
        few, many = map(statistics.median, zip(*rounds, strict=True))
        row("start-up with 10 stored games", few * 1e3, "ms")
        row("start-up with 10,000 stored games, over that with 10", many / few, "x", at_most=1.2)


if __name__ == "__main__":
    main()
