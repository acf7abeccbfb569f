"""The solver beside an exact table: `python -m benchmarks.exact [POSITIONS]`.

The table is of the end of a six-stage. Six large tiles must stay in their cells, and the game is
won when a new 512 joins the old one. It holds every board that can follow from the start, with its
exact chance. A move of the large tiles counts as a loss, though it may not be one: where the
solver plays one, the table cannot judge it.
"""

import sys

import numpy as np

from slide2048 import Board, Solver, arrays

from .report import row

START = "16384 8192 4096 2048/128 256 512 1024/64 16 2 0/2 4 0 0"
LARGE = 9  # The exponent of 512.
DEPTHS = (1, 2, 4)
COSTLY = 0.05


def replies(boards, start):
    """Each move's afterstate, whether it stays in the table, and whether it wins."""
    after, points, legal = arrays.afterstates(boards)
    stays = legal & (after[..., start >= LARGE] == start[start >= LARGE]).all(-1)
    return arrays.pack(after), stays, legal & (points >= 1024)


def spawned(words):
    """The boards that can follow these afterstates: which each came from, and its odds."""
    empty = (words[:, None] >> np.arange(0, 64, 4, dtype=np.uint64)) & np.uint64(15) == 0
    source, cell = np.nonzero(empty)
    for exponent, odds in (1, 0.9), (2, 0.1):
        placed = words[source] | np.uint64(exponent) << (4 * cell).astype(np.uint64)
        yield exponent, placed, source, odds / empty.sum(1)[source]


def build(start):
    """For each step of 2 in the tiles' sum: its boards, sorted, and their moves' chances."""
    layers, links, coming = [], [], {0: [arrays.pack(start[None])]}
    while coming:
        step = len(layers)
        boards = np.unique(np.concatenate(coming.pop(step)))
        words, stays, wins = replies(arrays.unpack(boards), start)
        goes_on = stays & ~wins.any(1)[:, None]
        afterstates, places = np.unique(words[goes_on], return_inverse=True)
        layers.append((boards, wins.astype(np.float32)))
        links.append((afterstates, places, goes_on))
        for exponent, placed, _, _ in spawned(afterstates) if len(afterstates) else ():
            coming.setdefault(step + exponent, []).append(placed)
    for step in reversed(range(len(layers))):
        afterstates, places, goes_on = links.pop()
        chances = np.zeros(len(afterstates))
        for exponent, placed, source, odds in spawned(afterstates) if len(afterstates) else ():
            boards, moves = layers[step + exponent]
            best = moves.max(1)[np.searchsorted(boards, placed)]
            chances += np.bincount(source, odds * best, len(afterstates))
        layers[step][1][goes_on] = chances[places]
    return layers


def positions(start, layers, rng):
    """Without end: the boards of perfect play, each with its moves' chances."""
    while True:
        board, step = start, 0
        while True:
            boards, moves = layers[step]
            chances = moves[np.searchsorted(boards, arrays.pack(board))]
            if not chances.any() or replies(board, start)[2].any():
                break
            yield board, chances
            after = arrays.afterstates(board)[0][chances.argmax()]
            board = arrays.spawn(after, rng)
            step += int(board[after == 0].max())


def main(count=3000):
    start = arrays.from_boards(Board.parse(START))
    layers = build(start)
    found = positions(start, layers, np.random.default_rng(0))
    boards, chances = map(np.array, zip(*(next(found) for _ in range(count)), strict=True))
    size = sum(len(boards) for boards, _ in layers)
    row(f"a table of {size:,} boards", 100 * layers[0][1].max(), "% at best")
    _, stays, _ = replies(boards, start)
    for depth in DEPTHS:
        played = np.arange(count), Solver(depth).best_moves(boards)
        losses = (chances.max(1) - chances[played])[stays[played]]
        label = f"  depth {depth}: of {len(losses):,} moves in the table, costly"
        row(label, 100 * np.mean(losses > COSTLY), "%")
        row("    mean loss", 100 * losses.mean(), "points")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
