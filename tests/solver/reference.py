"""The weights formats and their evaluators as the docs give them, in plain Python."""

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
    return sealed(body, version)


def sealed(body, version):
    return b"slide2048 weights\n" + struct.pack("<II", version, zlib.crc32(body)) + body


def random_layers(seed):
    """Large enough for sums to wrap and units to reach their limit now and then."""
    draw = np.random.default_rng(seed).integers
    return {
        "rows": draw(-9000, 9000, (24 * 256 + 2304 + 8192, 128)).astype("<i2"),
        "second": draw(-900, 900, (64, 32, 2)).astype("<i2"),
        "third": draw(-900, 900, (16, 32, 2)).astype("<i2"),
        "last": draw(-40, 40, 32).astype("<i2"),
        "second_bias": draw(-(2**24), 2**24, 32).astype("<i4"),
        "third_bias": draw(-(2**24), 2**24, 32).astype("<i4"),
        "last_bias": np.array(-(2**20), "<i4"),
        "padding": np.zeros(15, "<i4"),
        "common": np.full(2304, 0.01, "<f4"),
    }


EXPERTS = [random_layers(seed) for seed in range(4)]


def network_file(experts=EXPERTS, **changes):
    parts = [part.tobytes() for layers in experts for part in (layers | changes).values()]
    return sealed(bytes(38) + b"".join(parts), 2)


def turned(cells):
    """The heavier halves go to the top and left, and the heavier other quarter to the top right."""

    def quarters(image):
        return np.where(image, 2**image, 0).reshape(2, 2, 2, 2).sum((1, 3))

    def turn(image):
        weights = quarters(image)
        left, right, top, bottom = *weights.sum(0), *weights.sum(1)
        image = image[:: -1 if bottom > top else 1, :: -1 if right > left else 1]
        (_, top_right), (bottom_left, _) = quarters(image)
        tied = left == right or top == bottom or top_right == bottom_left
        return image.T if bottom_left > top_right else image, tied

    image, tied = turn(cells)
    images = [np.rot90(side, times) for side in (cells, cells.T) for times in range(4)]
    return turn(max(images, key=lambda each: each.ravel()[::-1].tolist()))[0] if tied else image


def features(board):
    cells = turned(np.log2(np.maximum(board, 1)).astype(int))
    large = sorted(set(cells[cells >= 10]))
    cells = np.array([[10 + large.index(e) if e >= 10 else e for e in row] for row in cells])
    pairs = [line[i] + 16 * line[i + 1] for line in (*cells, *cells.T) for i in range(3)]
    total = max(sum(map(sum, board)) - 64, 0)
    held, left = f"{total // 1024:b}".count("1"), f"{total // 1024:b}".rstrip("1").count("1")
    phase = 64 * (sum(range(held + 1)) + left) + total % 1024 // 16
    across, down = (
        bool(((c[:, 1:] == c[:, :-1]) & (c[:, 1:] > 0)).any()) for c in (cells, cells.T)
    )
    empty = sum(16**cell for cell in range(16) if not cells.flat[cell])
    shape = (empty + 2 * across + 4 * down) * 0x9E3779B97F4A7C15 % 2**64 >> 51
    return [*(256 * n + pair for n, pair in enumerate(pairs)), 6144 + phase, 8448 + shape]


def evaluate_network(board, experts=EXPERTS):
    stage = max(sum(map(sum, board)) - 128, 0) // 512
    expert = 3 if (stage // 2).bit_count() >= 6 else max(stage.bit_count() - 4, 0)
    layers = experts[min(expert, len(experts) - 1)]
    units = layers["rows"][features(board)].sum(0, np.int16).clip(0).astype(np.int64)
    for name in "second", "third":
        weights = layers[name].transpose(0, 2, 1).reshape(-1, 32)
        units = ((units @ weights + layers[f"{name}_bias"]) >> 11).clip(0, 32767)
    return 1 / (1 + math.exp(-(units @ layers["last"] + layers["last_bias"]) / 2**20))


def evaluate_tuples(board):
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


def risks(board, depth, judge):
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
