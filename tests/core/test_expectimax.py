import tracemalloc
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings

from slide2048 import Batch, Board, InputError, arrays
from tests import model
from tests.strategies import boards

WEIGHTS = np.arange(-9, 7).reshape(4, 4)  # Some values are below a lost position's 0.
CROWDED = Board.parse("65536 65536 32 4/4 8 32 2/2 4 8 16/0 2 64 0")
OPEN = Board.parse("2 0 0 0/0 4 0 0/0 0 8 0/0 0 0 0")


def value(afterstates):
    return (afterstates * WEIGHTS).sum(axis=(1, 2))


@cache
def by_the_model(rows, depth):
    rated = [-np.inf] * 4
    for move in model.legal_moves(rows):
        after, rated[move] = model.slide(rows, move)
        if depth == 1:
            rated[move] += value(arrays.from_boards([Board(after)]))[0]
            continue
        cells = model.empty_cells(after)
        for cell in cells:
            for tile, chance in (2, 0.9), (4, 0.1):
                best = max(by_the_model(model.place(after, cell, tile), depth - 1))
                rated[move] += chance / len(cells) * (0 if best == -np.inf else best)
    return rated


@settings(max_examples=40, deadline=None)
@given(boards)
def test_shallow_searches_match_the_model(board):
    for depth in 1, 2:
        rated = arrays.expectimax(board, value, depth)
        assert rated.dtype == np.float32
        assert rated.tolist() == pytest.approx(by_the_model(board.rows, depth), 1e-6, 1e-6)


def test_a_deeper_search_matches_the_model():
    expected = by_the_model(CROWDED.rows, 4)
    assert arrays.expectimax(CROWDED, value, 4).tolist() == pytest.approx(expected, 1e-6)


@pytest.mark.parametrize(("count", "depth"), [(70_000, 1), (3000, 2), (150, 3)])
def test_many_boards_come_in_large_batches_of_distinct_afterstates(count, depth):
    batch, sizes = Batch(count, 1), []
    for _ in range(30):
        batch.step(batch.random_actions())

    def spoiling(afterstates):
        assert len(np.unique(arrays.pack(afterstates))) == len(afterstates)
        sizes.append(len(afterstates))
        values = value(afterstates)
        afterstates[:] = 0
        return values

    rated = arrays.expectimax(batch.boards.reshape(2, -1, 4, 4), spoiling, depth)
    assert rated.shape == (2, count // 2, 4)
    assert len(sizes) > 2
    assert 10_000 < np.mean(sizes) <= max(sizes) <= 32_768
    for at in range(0, count, count // 50):
        alone = arrays.expectimax(batch.boards[at], value, depth)
        assert np.array_equal(rated.reshape(-1, 4)[at], alone)


def test_memory_is_bounded_at_the_greatest_depth():
    def give_up(afterstates):
        raise LookupError

    tracemalloc.start()
    try:
        with pytest.raises(LookupError):
            arrays.expectimax(OPEN, give_up, 12)
        assert tracemalloc.get_traced_memory()[1] < 80e6
    finally:
        tracemalloc.stop()


def test_with_no_move_the_function_is_not_asked():
    over = Board.parse("2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2")
    assert arrays.expectimax(over, pytest.fail, 3).tolist() == [-np.inf] * 4
    assert arrays.expectimax([], pytest.fail, 3).shape == (0, 4)


@pytest.mark.parametrize(
    ("function", "depth", "error", "words"),
    [
        (lambda after: value(after)[:, None], 1, InputError, r"shape \(4,\), not \(4, 1\)"),
        (lambda after: 0.0, 2, InputError, r"one number for each afterstate.* not \(\)"),
        (lambda after: value(after) * np.nan, 2, InputError, r"returned nan for Board\(\[\["),
        (lambda after: [np.inf] * len(after), 1, InputError, "returned inf"),
        (lambda after: None, 1, TypeError, "real numbers, not NoneType"),
        (lambda after: value(after) * 1j, 1, TypeError, "not complex128"),
        (3, 1, TypeError, "function"),
        (value, 0, InputError, "depth must be from 1 to 12"),
    ],
)
def test_faults_are_named(function, depth, error, words):
    with pytest.raises(error, match=words):
        arrays.expectimax(OPEN, function, depth)
