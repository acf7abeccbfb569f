"""The weights format and the evaluator as docs/solver.md gives them, in plain Python."""

import math
import struct
import zlib

import numpy as np

from tests import model

PATTERN = "01245 0123 56"
UNIT = 1 / 2048
WEIGHTS = np.random.default_rng(0).integers(-400, 200, 15**5 + 15**4 + 15**2)


def weights_file(pattern=PATTERN, weights=WEIGHTS, unit=UNIT, version=1):
    marks = np.packbits(weights != 0, bitorder="little").tobytes()
    shifted = weights[weights != 0] + 128
    values = bytes((shifted % 256).tolist() + (shifted // 256 % 256).tolist())
    parts = pattern.encode(), zlib.compress(marks), zlib.compress(values)
    body = struct.pack("<dIII", unit, *map(len, parts)) + b"".join(parts)
    return b"slide2048 weights\n" + struct.pack("<II", version, zlib.crc32(body)) + body


def evaluate(board):
    large = sorted({tile for row in board for tile in row if tile >= 512})
    turns = [model.turn(board, times) for times in range(4)]
    total = 0
    for image in turns + [tuple(row[::-1] for row in rows) for rows in turns]:
        symbols = [
            min(9 + large.index(tile), 14) if tile in large else max(tile.bit_length() - 1, 0)
            for tile in sum(image, ())
        ]
        start = 0
        for word in PATTERN.split():
            digits = [symbols[int(cell, 16)] for cell in word]
            index = sum(s % 3 * 3**i + s // 3 * 3 ** len(word) * 5**i for i, s in enumerate(digits))
            total += WEIGHTS[start + index]
            start += 15 ** len(word)
    return 1 / (1 + math.exp(-total * UNIT))


def risks(board, depth, judge=evaluate):
    """Plain expectimax, with no table, batching or pruning."""
    moves = model.legal_moves(board)
    return {d: chance(model.slide(board, d)[0], depth - 1, judge) for d in moves}


def chance(board, depth, judge):
    if depth == 0:
        return judge(board)
    cells, total = model.empty_cells(board), 0
    for cell in cells:
        for tile, odds in (2, 0.9), (4, 0.1):
            replies = risks(model.place(board, cell, tile), depth, judge).values()
            total += odds / len(cells) * (0.995 * min(replies) if replies else 1)
    return total


def value(risk):
    return 1 + (1 - risk) / (0.005 * risk + (1 - risk) / 50_000)
