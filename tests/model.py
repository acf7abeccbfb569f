"""The rules and the random stream in plain Python, sharing no code with the package.

A board is a tuple of four tuples of tile values.
"""

from itertools import groupby

UP, RIGHT, DOWN, LEFT = range(4)
EMPTY = ((0,) * 4,) * 4


def slide_left(row):
    tiles, points = [], 0
    for value, run in groupby(value for value in row if value):
        pairs, single = divmod(len(list(run)), 2)
        tiles += [2 * value] * pairs + [value] * single
        points += 2 * value * pairs
    return (*tiles, *[0] * (4 - len(tiles))), points


def turn(board, times):
    """Turn clockwise."""
    for _ in range(times % 4):
        board = tuple(zip(*board[::-1], strict=True))
    return board


def slide(board, direction):
    rows, points = zip(*map(slide_left, turn(board, LEFT - direction)), strict=True)
    return turn(rows, direction - LEFT), sum(points)


def legal_moves(board):
    return tuple(d for d in range(4) if slide(board, d)[0] != board)


def empty_cells(board):
    return [(y, x) for y in range(4) for x in range(4) if not board[y][x]]


def place(board, cell, value):
    return tuple(
        tuple(value if (y, x) == cell else board[y][x] for x in range(4)) for y in range(4)
    )


def mix(x):
    x %= 2**64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


def child_seed(seed, index):
    return mix(mix(seed ^ 0x6A09E667F3BCC908) + (index + 1) * 0x9E3779B97F4A7C15)


def next_seed(seed):
    return mix(seed + 0xBB67AE8584CAA73B)


def draw(seed, n):
    high, low = divmod(mix(seed + 0x9E3779B97F4A7C15), 2**32)
    x = (low + n * 0x9E3779B9) % 2**32
    x = ((x ^ x >> 16) * 0x85EBCA6B + high) % 2**32
    x = (x ^ x >> 15) * 0xC2B2AE35 % 2**32
    return (x ^ x >> 15) * 0x27D4EB2F % 2**32


def spawn(board, x):
    cells = empty_cells(board)
    choice, fraction = divmod((x >> 4) * len(cells), 2**28)
    return place(board, cells[choice], 4 if fraction < round(2**28 / 10) else 2)


class Game:
    def __init__(self, seed, board=None):
        self.seed, self.score, self.moves = seed, 0, 0
        self.board = board or spawn(spawn(EMPTY, draw(seed, 0)), draw(seed, 1))

    def move(self, direction):
        board, points = slide(self.board, direction)
        if board == self.board:
            return False
        self.board = spawn(board, draw(self.seed, self.moves + 2))
        self.score += points
        self.moves += 1
        return True

    def random_move(self):
        """The move that the random policy of `simulate` plays."""
        x = draw(self.seed, self.moves + 2)
        x = (x ^ x >> 15) * 0x165667B1 % 2**32
        moves = legal_moves(self.board)
        return moves[(x >> 4) * len(moves) >> 28]
