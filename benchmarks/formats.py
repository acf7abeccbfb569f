"""How long a record of 60,000 moves takes to load, in each format."""

from itertools import pairwise

from benchmarks.report import row
from benchmarks.saving import long_game
from benchmarks.timing import nanoseconds
from slide2048.save import dumps, loads
from tests.save import elsewhere

MOVES = 60_000


def main():
    """Print the figures. The longest game at hand is a little shorter, so they are scaled up."""
    game = long_game()
    rows = elsewhere.rows(game)
    replay = elsewhere.verse_new(game)
    files = {
        "2048verse, new": replay.encode("latin-1"),
        "2048verse, old": elsewhere.verse_old(game).encode("cp850"),
        "table": elsewhere.table(rows).encode(),
        "table with next positions": elsewhere.table(
            (now + after[2:18] for now, after in pairwise(rows)), " "
        ).encode(),
        "Android": elsewhere.android(game).encode(),
        "ours, recorded and timed": dumps(loads(replay)).encode(),
    }
    for name, data in files.items():
        assert loads(data).board == game.board
        taken = nanoseconds(lambda data=data: loads(data), game.moves) * MOVES / 1e6
        size = len(data) * MOVES / game.moves / 1e6
        row(f"{MOVES:,} moves: {name} ({size:.1f} MB)", taken, "ms", at_most=500)


if __name__ == "__main__":
    main()
