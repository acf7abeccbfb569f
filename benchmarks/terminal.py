"""The full-screen game on a real pseudo-terminal: start-up, key latency, idle CPU and memory."""

import re
import statistics
import subprocess
import sys
import tempfile
import time

from benchmarks.report import row
from slide2048 import Game
from slide2048.frontends import i18n
from tests.frontends.terminal.emulator import GAME, Terminal

STARTS = 15
KEYS = 40
IDLE = 2.0


def at(home):
    """An environment in which the game finds its folder the usual way, but under `home`."""
    return {"SLIDE2048_HOME": "", "XDG_DATA_HOME": home, "HOME": home}


def time_to_frame(command, home, code):
    """Milliseconds from starting `command` in a language until it has written a footer."""
    waiting = ["sh", "-c", 'read go; exec "$@"', "sh", *command]
    with Terminal(waiting, SLIDE2048_LANG=code, **at(home)) as shell:
        time.sleep(0.02)  # The shell is only there to keep our own fork out of the figure.
        start, output = time.perf_counter(), b""
        shell.send("\n")
        while not re.search(rb"m\?", output):  # The help key, in bold, on the last row.
            data = shell.receive(10)
            assert data, output
            output += data
        return 1000 * (time.perf_counter() - start)


def settle(terminal):
    """Read until the screen is at rest."""
    while terminal.receive(0.06):
        pass


def latencies(terminal, count):
    """Milliseconds from each of `count` keys to the first output. Every key is a legal move."""
    game, times = Game(1), []
    for _ in range(count):
        settle(terminal)
        direction = game.board.legal_moves[-1]
        game.move(direction)
        start = time.perf_counter()
        terminal.send("wdsa"[direction])
        assert terminal.receive(10)
        times.append(1000 * (time.perf_counter() - start))
    return times


def usage(terminal):
    """The CPU milliseconds that the program has used, and its resident megabytes."""
    pid = terminal.process.pid
    if sys.platform == "linux":
        with open(f"/proc/{pid}/schedstat") as file:
            cpu = int(file.read().split()[0]) / 1e6
        with open(f"/proc/{pid}/status") as file:
            return cpu, next(int(line.split()[1]) for line in file if "VmRSS" in line) / 1000
    clock, rss = subprocess.check_output(["ps", "-o", "time=,rss=", "-p", str(pid)]).split()
    minutes, seconds = clock.split(b":")[-2:]
    return 1000 * (60 * int(minutes) + float(seconds)), int(rss) / 1000


def main():
    """Print the figures. Saving is on, and each start resumes a game."""
    with tempfile.TemporaryDirectory() as home:
        for size, count in (((80, 24), KEYS), ((200, 60), KEYS // 2)):
            with Terminal([*GAME, "--seed", "1"], size, **at(home)) as terminal:
                terminal.see("help")
                times = latencies(terminal, count)
                label = f"key to first output, {size[0]}x{size[1]}"
                row(f"{label}, median", statistics.median(times), "ms", at_most=10)
                row(f"{label}, slowest", max(times), "ms")
                if count == KEYS:
                    time.sleep(0.3)
                    before, _ = usage(terminal)
                    time.sleep(IDLE)
                    after, memory = usage(terminal)
                    row("CPU while idle", (after - before) / IDLE, "ms/s", at_most=0)
                    row("resident memory", memory, "MB", at_most=30)
        first_frames(home)


def first_frames(home):
    """Print how long the game takes to appear in each language. Python's own start is taken off."""
    bare = [sys.executable, "-c", "print('m?')"]
    codes = i18n.available()
    # Taking turns, so that a slow spell of the machine falls on all alike.
    turns = [(bare, i18n.ENGLISH), *((GAME, code) for code in codes)]
    starts = [[time_to_frame(run, home, code) for run, code in turns] for _ in range(STARTS)]
    python, *games = (statistics.median(times) for times in zip(*starts, strict=True))
    for code, game in zip(codes, games, strict=True):
        row(f"first frame in {code}, beyond a bare Python's", game - python, "ms", at_most=100)


if __name__ == "__main__":
    main()
