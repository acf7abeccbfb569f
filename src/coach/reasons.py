"""Why one move was worse than another: a fact that a player can see on the two boards.

A fact holds after the move played and not after the better one. The evaluator says *that* a move
cost something; the fact is the weightiest difference that we can name, and is found without it.
Tiles are exponents here, except in a `Reason`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, pairwise

from ..core.board import Board
from ..core.direction import Direction
from ..core.game import Game
from ..core.trace import trace

BIG = 5
"""Tiles below 32 are soon made again, so where they stand matters little."""
CROWDED = 3
"""A board is nearly full with this many cells free, or fewer."""

_MUCH_LARGER = 3  # A tile must double three times to merge with such a neighbour.
_CORNERS = (0, 3, 12, 15)
_MIDDLE = (5, 6, 9, 10)
_LINES = [range(row, row + 4) for row in range(0, 16, 4)] + [range(x, 16, 4) for x in range(4)]
_BESIDE = [
    [b for b in range(16) if abs(a // 4 - b // 4) + abs(a % 4 - b % 4) == 1] for a in range(16)
]


class Fact(StrEnum):
    """What the move played did, and the better move does not. Each is equal to its name in JSON."""

    RISKED_END = "risked_end"
    """It left one free cell, where a new tile of `tiles` ends the game."""
    LEFT_CORNER = "left_corner"
    """It pulled the largest tile out of its corner."""
    RISKED_CORNER = "risked_corner"
    """After it, a new tile can block every move that keeps the largest tile in its corner."""
    MISSED_CORNER = "missed_corner"
    """It left the largest tile outside the corners, and the better move puts it in one."""
    WALLED_IN = "walled_in"
    """It shut in a small tile with much larger ones. `tiles` has it and the smallest of those."""
    WEDGED = "wedged"
    """It put the first of `tiles` between the other two, which are larger."""
    BURIED = "buried"
    """It put the first of `tiles` between the second, which is much larger, and the wall."""
    LEFT_WALL = "left_wall"
    """It pulled a big tile into the middle."""
    PARTED = "parted"
    """It parted two neighbours that are equal or nearly so."""
    MISSED_MERGE = "missed_merge"
    """It passed up the merge of two equal tiles."""
    MISSED_PAIR = "missed_pair"
    """The better move lines up two equal tiles for the next."""
    MISSED_ORDER = "missed_order"
    """The better move brings a tile next to the one that it is to grow into."""
    LESS_ROOM = "less_room"
    """It left fewer cells free. The cells are the free ones."""
    OTHER = "other"
    """No one feature tells the two boards apart."""


@dataclass(frozen=True)
class Reason:
    """A fact, and what it concerns. Cells are numbered row by row from 0, before the new tile."""

    fact: Fact
    tiles: tuple[int, ...] = ()
    """The values of the tiles that it is about."""
    cells: tuple[int, ...] = ()
    """Where to look on the board that the move played leaves."""
    best_cells: tuple[int, ...] = ()
    """Where to look on the board that the better move leaves."""


def explain(board: Board, played: Direction, best: Direction) -> Reason:
    """The weightiest thing that `played` does to `board` and `best` does not. Both are legal."""
    return next(iter(reasons(board, played, best)), Reason(Fact.OTHER))


def reasons(board: Board, played: Direction, best: Direction) -> list[Reason]:
    """Everything that can be held against `played` and not against `best`, weightiest first."""
    before, worse, better = board.exponents, _Result(board, played), _Result(board, best)
    found = [reason for find in _FINDERS for reason in find(before, worse, better)]
    return sorted(found, key=lambda reason: -_weight(reason))


class _Result:
    """A board as a move leaves it, before the new tile."""

    def __init__(self, board: Board, move: Direction) -> None:
        game = Game(0, board=board)
        game.move(move)
        step = trace(game)
        assert step is not None
        self.board = board.slide(move)[0]
        self.tiles = tiles = self.board.exponents
        self.place = {start: end for start, end, _ in step.slides}
        """Where each tile went, by the cell that it came from."""
        self.merged = [cell for cell, _ in step.merges]
        self.free = tuple(cell for cell in range(16) if not tiles[cell])
        self.pairs = _pairs(tiles)

    def follow(self, cells: tuple[int, ...], other: "_Result") -> tuple[int, ...]:
        """Where the tiles in these `cells` of the `other` result are in this one."""
        return tuple(sorted({self.place[a] for a, b in other.place.items() if b in cells}))


def _about(fact: Fact, cells: tuple[int, ...], worse: _Result, better: _Result) -> Reason:
    """A reason about the tiles in `cells` after the move played."""
    tiles = tuple(2 ** worse.tiles[cell] for cell in cells)
    return Reason(fact, tiles, tuple(sorted(cells)), better.follow(cells, worse))


def _missed(fact: Fact, cells: tuple[int, ...], worse: _Result, better: _Result) -> Reason:
    """A reason about the tiles in `cells` after the better move."""
    tiles = tuple(2 ** better.tiles[cell] for cell in cells)
    return Reason(fact, tiles, worse.follow(cells, better), tuple(sorted(cells)))


# Finders. Each takes the tiles before the move and the two results.


def _end(before: bytes, worse: _Result, better: _Result) -> Iterator[Reason]:
    def fatal(result: _Result) -> dict[int, float]:
        spawns = result.board.spawns() if len(result.free) == 1 else ()
        return {2 ** end.exponents[result.free[0]]: odds for end, odds in spawns if end.over}

    if sum((tiles := fatal(worse)).values()) > sum(fatal(better).values()):
        yield Reason(Fact.RISKED_END, tuple(sorted(tiles)), worse.free, better.free)


def _corner(before: bytes, worse: _Result, better: _Result) -> Iterator[Reason]:
    top = max(before)
    if top < BIG or not _cornered(better.tiles):
        return
    if _in_corner(worse.tiles) < top <= _in_corner(before):
        home = next(cell for cell in _CORNERS if before[cell] == top)
        yield _about(Fact.LEFT_CORNER, (worse.place[home],), worse, better)
    elif not _cornered(worse.tiles):
        if not _cornered(before) and max(worse.tiles) == max(better.tiles):
            home = max(_CORNERS, key=better.tiles.__getitem__)
            yield _missed(Fact.MISSED_CORNER, (home,), worse, better)
    elif (blocks := _blocking(worse)) and not _blocking(better):
        yield Reason(Fact.RISKED_CORNER, (worse.board.max_tile,), blocks)


def _blocking(result: _Result) -> tuple[int, ...]:
    """The cells where a new tile can leave only moves that give up the corner."""
    return tuple(
        cell
        for cell in result.free
        if any(
            board.exponents[cell]
            and not board.over
            and not any(_cornered(board.slide(move)[0].exponents) for move in board.legal_moves)
            for board, _ in result.board.spawns()
        )
    )


def _traps(before: bytes, worse: _Result, better: _Result) -> Iterator[Reason]:
    for start, end in worse.place.items():
        spared = {*_trapped(before, start), *_trapped(better.tiles, better.place[start])}
        for fact, others in _trapped(worse.tiles, end).items():
            if fact not in spared and Fact.WALLED_IN not in spared:
                yield _about(fact, (end, *others), worse, better)


def _trapped(tiles: bytes, cell: int) -> dict[Fact, tuple[int, ...]]:
    """Each way in which larger tiles hem in the one in `cell`, and their cells, largest first."""
    tile, found = tiles[cell], {}
    beside = sorted(_BESIDE[cell], key=lambda other: -tiles[other])
    walls = [other for other in beside if tiles[other] >= max(BIG, tile + _MUCH_LARGER)]
    if tile < BIG and walls == beside:
        found[Fact.WALLED_IN] = tuple(walls)
    for a, b in combinations(beside, 2):
        if a + b == 2 * cell and tiles[b] >= tile + 2:
            found.setdefault(Fact.WEDGED, (a, b))
    for wall in walls:
        if 2 * cell - wall not in beside:
            found.setdefault(Fact.BURIED, (wall,))
    return found


def _wall(before: bytes, worse: _Result, better: _Result) -> Iterator[Reason]:
    for start, end in worse.place.items():
        kept = start not in _MIDDLE and better.place[start] not in _MIDDLE
        if kept and end in _MIDDLE and before[start] == worse.tiles[end] >= BIG:
            yield _about(Fact.LEFT_WALL, (end,), worse, better)


def _order(before: bytes, worse: _Result, better: _Result) -> Iterator[Reason]:
    for a, b in combinations(sorted(worse.place, key=lambda cell: -before[cell]), 2):
        ends, others = (worse.place[a], worse.place[b]), (better.place[a], better.place[b])
        unmerged = not {*ends} & {*worse.merged} and not {*others} & {*better.merged}
        apart = ends[0] not in _BESIDE[ends[1]] and tuple(sorted(ends)) not in worse.pairs
        if unmerged and apart and others[0] in _BESIDE[others[1]]:
            if a in _BESIDE[b] and before[a] - before[b] <= 2:
                yield _about(Fact.PARTED, ends, worse, better)
            elif before[a] - before[b] == 1:
                yield _missed(Fact.MISSED_ORDER, others, worse, better)


def _merges(before: bytes, worse: _Result, better: _Result) -> Iterator[Reason]:
    made = {worse.tiles[cell] for cell in worse.merged}
    for cell in better.merged:
        if (tile := better.tiles[cell]) not in made:
            yield Reason(Fact.MISSED_MERGE, (2**tile // 2,), worse.follow((cell,), better), (cell,))
    ready = {worse.tiles[a] for a, _ in worse.pairs}
    for pair in better.pairs:
        if (tile := better.tiles[pair[0]]) not in ready and tile + 1 not in made:
            yield _missed(Fact.MISSED_PAIR, pair, worse, better)


def _room(before: bytes, worse: _Result, better: _Result) -> Iterator[Reason]:
    if len(worse.free) < len(better.free):
        yield Reason(Fact.LESS_ROOM, (), worse.free, better.free)


def _pairs(tiles: bytes) -> list[tuple[int, int]]:
    """The equal tiles that a move would push together."""
    pairs = []
    for line in _LINES:
        filled = [cell for cell in line if tiles[cell]]
        pairs += [(a, b) for a, b in pairwise(filled) if tiles[a] == tiles[b]]
    return pairs


def _in_corner(tiles: bytes) -> int:
    """The largest tile in any corner."""
    return max(tiles[corner] for corner in _CORNERS)


def _cornered(tiles: bytes) -> bool:
    return _in_corner(tiles) == max(tiles)


_FINDERS = (_end, _corner, _traps, _wall, _order, _merges, _room)


def _weight(reason: Reason) -> float:
    """Roughly the exponent of the tile that is at stake."""
    size = [tile.bit_length() - 1 for tile in reason.tiles]
    match reason.fact:
        case Fact.RISKED_END:
            return 100
        case Fact.LEFT_CORNER | Fact.MISSED_CORNER:
            return size[0] + 3
        case Fact.WALLED_IN:
            return size[-1] + 2
        case Fact.WEDGED | Fact.BURIED:
            return size[-1] - 1
        case Fact.LESS_ROOM:
            return 4 + len(reason.best_cells) - 1.5 * len(reason.cells)
    return size[-1]
